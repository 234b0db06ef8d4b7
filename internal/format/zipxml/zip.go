// Package zipxml reads and writes the zip archives and XML inside Word, Excel and ReqIF files, within fixed limits.
package zipxml

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"time"

	"github.com/earsmith/earsmith/internal/source"
)

// MaxUnpacked is the most that an archive may unpack to.
const MaxUnpacked = 256 << 20

// Archive is a zip file whose parts fit within MaxUnpacked.
type Archive struct{ files []*zip.File }

// Open reads an archive's directory. kind names what was expected, such as "a Word file".
func Open(data []byte, kind string) (*Archive, error) {
	if err := Unsupported(data); err != nil {
		return nil, err
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty; copy or download it again")
	case err != nil && IsZip(data):
		return nil, errors.New("the file is cut off or damaged; copy or download it again")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New(`this is a Git LFS pointer, not the file itself; run "git lfs pull"`)
	case err != nil:
		return nil, fmt.Errorf("this is not %s, whatever its name says; open it and save it as one", kind)
	}
	var total uint64
	for _, file := range reader.File {
		if file.Flags&1 != 0 {
			return nil, errPassword
		}
		// archive/zip refuses a part that is longer than its stated size, so that size can be trusted.
		if total += min(file.UncompressedSize64, MaxUnpacked+1); total > MaxUnpacked {
			return nil, fmt.Errorf("the file unpacks to more than the limit of %d MiB; split it, or remove its pictures", MaxUnpacked>>20)
		}
	}
	return &Archive{reader.File}, nil
}

// IsZip reports whether data starts as a zip archive does.
func IsZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// Names lists the parts in their stored order.
func (a *Archive) Names() []string {
	names := make([]string, len(a.files))
	for i, file := range a.files {
		names[i] = partName(file)
	}
	return names
}

func partName(file *zip.File) string { return strings.ReplaceAll(file.Name, `\`, "/") }

func (a *Archive) find(name string) *zip.File {
	for _, file := range a.files {
		if strings.EqualFold(partName(file), name) {
			return file
		}
	}
	return nil
}

// Has reports whether there is a part of this name.
func (a *Archive) Has(name string) bool { return a.find(name) != nil }

func errMissing(name string) error {
	return fmt.Errorf("the file is damaged: it has no part %q; open it and save it again", name)
}

func errPacking(file *zip.File) error {
	return fmt.Errorf("the file is damaged: its part %q cannot be unpacked; copy or download it again", partName(file))
}

// Read unpacks a part.
func (a *Archive) Read(name string) (string, error) {
	file := a.find(name)
	if file == nil {
		return "", errMissing(name)
	}
	if file.UncompressedSize64 > source.MaxSize {
		return "", fmt.Errorf("in its part %q, %w", name, source.ErrTooLarge)
	}
	var data strings.Builder
	data.Grow(int(file.UncompressedSize64))
	err := unpack(file, &data)
	return data.String(), err
}

func unpack(file *zip.File, to io.Writer) error {
	part, err := file.Open()
	if err == nil {
		_, err = io.Copy(to, part)
	}
	if err != nil {
		return errPacking(file)
	}
	return nil
}

// Holds reports whether a part has some text in its XML.
func (a *Archive) Holds(name, text string) bool {
	data, _ := a.Read(name) // a part that cannot be read holds nothing
	return strings.Contains(data, text)
}

// Scan has read go through a part as it is unpacked. read must go to the end of the document, unless it fails.
func (a *Archive) Scan(name string, read func(*Scanner) error) error {
	file := a.find(name)
	if file == nil {
		return errMissing(name)
	}
	part, err := file.Open()
	if err != nil {
		return errPacking(file)
	}
	scanner := NewScanner(part)
	err = read(scanner)
	if scanner.Err() == nil {
		return err
	}
	if unpack(file, io.Discard) != nil {
		return errPacking(file)
	}
	return fmt.Errorf("in its part %q, %w", name, scanner.Err())
}

// Parse reads a small part as XML.
func (a *Archive) Parse(name string) (*Tree, error) {
	data, err := a.Read(name)
	if err != nil {
		return nil, err
	}
	tree, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("in its part %q, %w", name, err)
	}
	return tree, nil
}

// Relation is a link from one part of an Office file to another.
type Relation struct {
	ID string
	// Kind is the last word of the relation's type, such as "styles".
	Kind string
	// Target is the name of a part, or an address outside the file.
	Target string
}

// RelationsPart names the part that lists a part's relations. The package's own are those of "".
func RelationsPart(part string) string {
	dir, base := path.Split(part)
	return dir + "_rels/" + base + ".rels"
}

// Relations lists what a part links to.
func (a *Archive) Relations(part string) ([]Relation, error) {
	if !a.Has(RelationsPart(part)) {
		return nil, nil
	}
	tree, err := a.Parse(RelationsPart(part))
	if err != nil {
		return nil, err
	}
	var relations []Relation
	for node := range tree.Root.All("Relationship") {
		target := node.Attr("Target")
		switch {
		case node.Attr("TargetMode") == "External":
		case strings.HasPrefix(target, "/"):
			target = target[1:]
		default:
			target = path.Join(path.Dir(part), target)
		}
		relations = append(relations, Relation{node.Attr("Id"), path.Base(node.Attr("Type")), target})
	}
	return relations, nil
}

// Related returns the first part of a kind that a part links to, or "" when there is none.
func (a *Archive) Related(part, kind string) (string, error) {
	relations, err := a.Relations(part)
	for _, relation := range relations {
		if relation.Kind == kind && a.Has(relation.Target) {
			return relation.Target, nil
		}
	}
	return "", err
}

// ParseRelated returns the root of the part that Related names, or nil when there is none.
func (a *Archive) ParseRelated(part, kind string) (*Node, error) {
	related, err := a.Related(part, kind)
	if related == "" {
		return nil, err
	}
	tree, err := a.Parse(related)
	if err != nil {
		return nil, err
	}
	return tree.Root, nil
}

// Part is a named file to be put in an archive.
type Part struct{ Name, Content string }

// Pack returns an archive of the parts. The same parts give the same bytes.
func Pack(parts ...Part) ([]byte, error) { return new(Archive).With(parts...) }

// With returns a copy of the archive with parts replaced or added. The other parts keep their packed bytes.
func (a *Archive) With(parts ...Part) ([]byte, error) {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	replaced := map[*zip.File]Part{}
	var added []Part
	for _, part := range parts {
		if file := a.find(part.Name); file != nil {
			replaced[file] = part
		} else {
			added = append(added, part)
		}
	}
	var err error
	for _, file := range a.files {
		if part, ok := replaced[file]; ok {
			err = errors.Join(err, writePart(writer, part))
		} else if !strings.HasSuffix(file.Name, "/") {
			err = errors.Join(err, writer.Copy(file))
		}
	}
	for _, part := range added {
		err = errors.Join(err, writePart(writer, part))
	}
	if err = errors.Join(err, writer.Close()); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func packingDate() time.Time { return time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) }

// PackedHere reports a part that no other program has saved since this package wrote it.
// Word gives the same date, but not the extra field that repeats it.
func (a *Archive) PackedHere(name string) bool {
	file := a.find(name)
	return file != nil && file.Modified.Equal(packingDate()) && bytes.HasPrefix(file.Extra, []byte("UT"))
}

func writePart(writer *zip.Writer, part Part) error {
	w, err := writer.CreateHeader(&zip.FileHeader{Name: part.Name, Method: zip.Deflate, Modified: packingDate()})
	if err == nil {
		// In pieces, as WriteString would copy all of it first.
		_, err = io.CopyN(w, strings.NewReader(part.Content), int64(len(part.Content)))
	}
	return err
}
