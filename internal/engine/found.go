package engine

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/pdf"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// A file that a walk finds ends in one of four ways. It is checked. It is an error: plainly meant as a specification,
// and unreadable. It is unchecked: it may be one, so every report names it. Or it is skipped, and only counted.

// loadFound returns no document and no error for a file that is unchecked or skipped. readErr is that of reading data.
func (e *Engine) loadFound(name string, data []byte, readErr error) (target lint.Target, err error) {
	if err = readErr; err == nil {
		target, err = e.parseFound(name, data)
	}
	if err != nil && e.excuses(name, data, err) {
		err = nil
	}
	if target.Doc == nil && err == nil {
		e.files.Unuse(name)
	}
	return target, err
}

func (e *Engine) parseFound(name string, data []byte) (lint.Target, error) {
	if path.Base(name) == "proposal.md" {
		e.noteEmptyChange(path.Dir(name))
	}
	if isStockFile(name, data) {
		return lint.Target{}, nil
	}
	if may, err := mayHoldRequirements(name, data); err != nil {
		return lint.Target{}, source.ErrorIn(name, &closedError{err})
	} else if !may && !e.isMeant(name) {
		return lint.Target{}, nil
	}
	if _, err := format.Of(name, data); err != nil && format.Marker(name) != "" || isFormat(name, format.HTML) && report.IsEarlier(data) {
		return lint.Target{}, nil
	}
	target, err := e.Parse(name, data)
	if err == nil && target.Doc.IsSpec && isProse(target.Doc) {
		e.noteUnchecked(name, errors.New(`its numbered requirements are prose with no "shall"; "earsmith convert" rewrites them`))
		return lint.Target{}, nil
	}
	if err == nil && target.Doc.Layout == spec.SpecKit && len(target.Doc.Requirements) == 0 && !e.isSlot(name) && !namesSpec(stem(name)) {
		return lint.Target{}, nil // a note beside the specification, which repeats its headings
	}
	if err != nil || target.Doc.IsSpec {
		return target, err
	}
	doc := target.Doc
	if e.isSlot(name) && isBlank(doc) {
		return target, nil
	}
	isSheet := e.isMeant(name) && doc.Layout == spec.Table && doc.File.Composed() && len(doc.Requirements) > 0
	doubt := e.doubtAbout(name, doc)
	switch {
	case !isSheet && doubt == "" || report.IsEarlier(data):
	case isSheet:
		return target, nil
	default:
		e.noteUnchecked(name, errors.New(doubt))
	}
	return lint.Target{}, nil
}

// doubtAbout says why a document that does not read as a specification is to be named all the same, if it is.
func (e *Engine) doubtAbout(name string, doc *spec.Document) string {
	switch {
	case !e.isMeant(name) && !listsRequirements(doc):
	case isOpenSpecFile(e.files.Key(name)):
		return `this has no "### Requirement:", so OpenSpec rejects it`
	case e.isSlot(name) || isSpecWord(stem(name)) && mayBeMisjudged(doc):
		return "this is named like a specification, but does not read as one" + remedy
	case isBlank(doc) && !layout.IsOtherName(name) && extension(name) != ".txt" && isSpecFolder(path.Base(path.Dir(name))):
		return "this stands among specifications, and is empty"
	case listsRequirements(doc) && !isStockName(stem(name)):
		return "this lists requirements, but looks like another kind of document" + remedy
	}
	return ""
}

// isStockFile spares a walk the parsing of most READMEs, plans and lists of tasks. Such a file is a specification only if
// its title says so, or it has OpenSpec's requirements or a directive.
func isStockFile(name string, data []byte) bool {
	if extension(name) != ".md" || !isStockName(stem(name)) || !bytes.HasPrefix(data, []byte("# ")) {
		return false
	}
	title, _, _ := bytes.Cut(data, []byte("\n"))
	has := func(text string) bool { return bytes.Contains(data, []byte(text)) }
	return !layout.CallsSpec(string(title)) && !has("Scenario:") && !has("```{") && !has(":::{") && !has("\x00")
}

// listsRequirements reports a document with a heading for its requirements, most of which have an ID such as "REQ-1".
func listsRequirements(doc *spec.Document) bool {
	identified := 0
	for _, r := range doc.Requirements {
		if id, _ := spec.ParseID(r.ID.Plain); id.Prefix != "" && r.Statement != nil && !strings.ContainsAny(r.Statement.Text.Plain, "[{<") {
			identified++
		}
	}
	return identified > 1 && 2*identified > len(doc.Requirements) && slices.ContainsFunc(doc.Sections, func(s spec.Section) bool {
		return s.Kind == spec.FunctionalSection || strings.EqualFold(s.Title.Plain, "Requirements")
	})
}

// isStockName reports a name such as "README" or "design", whose file is known to quote the requirements beside it.
func isStockName(stem string) bool { return len(spec.Words(stem)) == 1 && layout.IsOtherName(stem) }

// isProse reports a document whose requirements were never meant as EARS, so that its owner would not take a FAIL for it.
func isProse(doc *spec.Document) bool {
	return len(doc.Requirements) == 0 && doc.Layout == spec.Freeform && len(doc.Unread) == 1 && strings.Contains(doc.Unread[0].Message, " no SHALL")
}

// mayBeMisjudged tells a document that could be a specification from a list of packages or a checklist.
func mayBeMisjudged(doc *spec.Document) bool {
	folder := path.Base(path.Dir(doc.File.Path))
	if folder == "checklists" || folder == "templates" || extension(doc.File.Path) == ".txt" && !demands([]byte(doc.File.Text)) {
		return false
	}
	return isBlank(doc) || doc.File.Composed() || demands([]byte(doc.File.Text)) || len(doc.Requirements) > 0
}

// closedError is the cause when nothing could be seen of what a file holds.
type closedError struct{ error }

func (c *closedError) Unwrap() error { return c.error }

// excuses reports whether a run may pass though a file that it found is unreadable. It notes those that may matter.
func (e *Engine) excuses(name string, data []byte, err error) bool {
	_, closed := errors.AsType[*closedError](err)
	noText := errors.Is(err, source.ErrBinary) || errors.Is(err, source.ErrTooLarge)
	switch {
	case isUnsettled(err):
		return false
	case format.Marker(name) != "":
		return false
	case (noText || errors.Is(err, source.ErrEncoding)) && e.isNoSpecByName(name): // PowerShell may have added UTF-16 to it
		if !noText {
			return true
		}
	case isFormat(name, format.PDF, format.HTML) && !errors.Is(err, source.ErrEncoding) && !namesSpec(stem(name)):
		// Most are figures and pages of a site.
		if !e.isMeant(name) && (errors.Is(err, pdf.ErrNoText) || isFormat(name, format.HTML) && !demands(data)) {
			return true
		}
	case isMarkup(name) && !demands(data):
		return true
	case !isWalked(name) && !namesSpec(stem(name)):
	case errors.Is(err, source.ErrEncoding) && isWalked(name) && !e.isSlot(name) && !e.looksLikeSpecification(name, data):
		if !e.isMeant(name) || !demands(data) {
			return true
		}
	case noText && extension(name) == ".txt":
		// A requirements.txt is most often pip's.
		return !e.isMeant(name) && !startsAsSpec(data) || !demands(data)
	case e.isMeant(name):
		return false
	case errors.Is(err, source.ErrBinary) && extension(name) == ".md" && !says(data, " shall "):
	case isDataInDoubt(err):
		return true
	case !closed && !errors.Is(err, errPointer) && (!noText || !isOftenData(name)):
		return false
	}
	e.noteUnchecked(name, err)
	return true
}

func isUnsettled(err error) bool {
	_, is := errors.AsType[*SettingsError](err)
	return is
}

// isNoSpecByName reports a README, a plan, or a file among the settings of GitHub or of a coding agent.
func (e *Engine) isNoSpecByName(name string) bool {
	folder := "/" + path.Dir(e.files.Relative(name)) + "/"
	isSetting := strings.Contains(folder, "/.github/") || strings.Contains(folder, "/.kiro/steering/")
	return isStockName(stem(name)) || isSetting && !e.isMeant(name)
}

func demands(data []byte) bool { return says(data, " shall ", " must ", " should ") }

// says reports whether bytes hold one of some words, in any encoding that extends ASCII or pads it with zeros.
func says(data []byte, words ...string) bool {
	text := bytes.ToLower(bytes.ReplaceAll(data[:min(len(data), 1<<20)], []byte{0}, nil))
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// startsAsSpec reports text that says "shall" before it breaks off into zeros, as a file does after a crash.
func startsAsSpec(data []byte) bool {
	text, _, _ := bytes.Cut(data, []byte{0})
	return bytes.Contains(bytes.ToLower(text), []byte(" shall "))
}

func (e *Engine) noteUnchecked(name string, cause error) {
	e.unchecked.Store(e.files.Key(name), source.ErrorIn(name, cause))
}

// Unchecked returns the files and folders that walks passed over, though they may hold requirements, each with the cause.
func (e *Engine) Unchecked() []*source.Error {
	var all []*source.Error
	for _, err := range e.unchecked.Range {
		all = append(all, err.(*source.Error))
	}
	slices.SortFunc(all, func(a, b *source.Error) int { return strings.Compare(a.Path, b.Path) })
	return all
}

// isMeant reports a file or folder whose name, or place, says that it is a specification.
func (e *Engine) isMeant(name string) bool {
	switch extension(name) {
	case ".ears", ".reqif", ".reqifz", ".sdoc":
		return true
	}
	folder := path.Dir(e.files.Key(name))
	return namesSpec(stem(name)) || isSpecFolder(path.Base(folder)) || isSpecFolder(path.Base(path.Dir(folder)))
}

// isSpecFolder leaves out "spec", in which Ruby and JavaScript keep their tests.
func isSpecFolder(base string) bool { return isSpecWord(base) && base != "spec" }

// isSlot reports the places where Kiro, Spec Kit and OpenSpec keep a specification, and our own kind of file.
func (e *Engine) isSlot(name string) bool {
	key := e.files.Key(name)
	inSpecs := path.Base(path.Dir(path.Dir(key))) == "specs"
	return extension(name) == ".ears" || inSpecs && (path.Base(key) == "requirements.md" || path.Base(key) == "spec.md")
}

// mayLeadToSpecs reports a linked folder that a walk follows. Any other might lead to a whole disk.
func (e *Engine) mayLeadToSpecs(link string) bool {
	return e.isMeant(link) || slices.Contains([]string{"doc", "docs", ".kiro", "openspec"}, path.Base(link))
}

// opens reports the kinds of file that a walk reads.
func (e *Engine) opens(name string) bool {
	if marker := format.Marker(name); marker != "" {
		_, marked := e.files.Upward(path.Dir(name), marker)
		return marked
	}
	return isWalked(name)
}

func isFormat(name string, among ...format.Name) bool {
	kind := format.ByExtension(name)
	return kind != nil && slices.Contains(among, kind.Name)
}

// isForeignSpec reports a specification in a kind of document that no reader opens. A walk takes it only to name it.
func (e *Engine) isForeignSpec(name string) bool {
	kinds := []string{".doc", ".xls", ".xlsb", ".odt", ".ods", ".fodt", ".fods", ".rtf", ".pages", ".numbers", ".gdoc", ".gsheet"}
	return !isWalked(name) && (slices.Contains(kinds, extension(name)) || isMarkup(name)) && e.isMeant(name)
}

// isMarkup reports the foreign kinds that are text, so that their words can be seen.
func isMarkup(name string) bool {
	return slices.Contains([]string{".tex", ".typ", ".org", ".trlc", ".rif", ".dita"}, extension(name))
}

// withoutExports leaves out each foreign file, page or PDF that has a source beside it, as spec.odt and spec.pdf have in spec.md.
func (e *Engine) withoutExports(files []string) []string {
	isSource := func(file string) bool {
		return isWalked(file) && !isFormat(file, format.PDF, format.HTML) || format.Marker(file) != ""
	}
	read := map[string]bool{}
	for _, file := range files {
		if isSource(file) && extension(file) != ".txt" { // requirements.txt is most often pip's
			read[strings.TrimSuffix(file, path.Ext(file))] = true
		}
	}
	return slices.DeleteFunc(files, func(file string) bool {
		export := !isSource(file) && read[strings.TrimSuffix(file, path.Ext(file))]
		if export && e.isMeant(file) {
			e.noteUnchecked(file, errors.New("this was taken for a copy of its namesake, and not read"))
		}
		return export
	})
}

// isLitter reports what Office and macOS leave beside a document, under its own extension.
func isLitter(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(base, "~$") || strings.HasPrefix(base, "._") || strings.HasPrefix(base, ".#")
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// namesSpec reports a name such as "pump-requirements", "PumpSpec" or "SRS v2".
func namesSpec(name string) bool {
	var spaced strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return slices.ContainsFunc(strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) }), isSpecWord)
}

func isSpecWord(word string) bool {
	switch strings.ToLower(word) {
	case "requirement", "requirements", "reqs", "spec", "specs", "specification", "specifications", "srs", "syrs", "urs", "prd":
		return true
	}
	return false
}
