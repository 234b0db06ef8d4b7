// Package lock reads and writes the record of each requirement's text at the time its links were reviewed, and of its accepted links.
//
// The file is JSON Lines, sorted, with a blank line between entries: git merges changes to neighbours
// only when an unchanged line parts them.
package lock

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// Name is the usual name of the file.
const Name = "earsmith.lock"

// version is the newest that is read. A file is written as version 1 unless it has links, so that an older earsmith can read it.
const version = 2

// Key names a requirement or criterion: the path of its specification from the lock file's folder, and its ID.
type Key struct {
	Spec string `json:"spec"`
	ID   string `json:"id"`
}

// Lock holds what was accepted.
type Lock map[Key]Entry

// Entry is a text at the time its links were reviewed, with those of its links that no citation makes.
type Entry struct {
	Text  string
	Links []Link
}

// Link is a test or declaration. It holds no line, so that it survives moved code.
type Link struct {
	// Path is from the lock file's folder. Name is empty for the whole file, and like "Cart > total" otherwise.
	Path string `json:"path"`
	Name string `json:"name,omitempty"`
}

// With returns the entry with a link, in order.
func (e Entry) With(link Link) Entry {
	at, found := slices.BinarySearchFunc(e.Links, link, func(a, b Link) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Name, b.Name))
	})
	if !found {
		e.Links = slices.Insert(slices.Clone(e.Links), at, link)
	}
	return e
}

type header struct {
	Version int `json:"earsmith_lock"`
}

type entry struct {
	Key
	Text  *string `json:"text"`
	Links []Link  `json:"links,omitempty"`
}

// Read reads a lock file.
func Read(f *source.File) (Lock, error) {
	var l Lock
	number := 0
	for line := range strings.Lines(f.Text) {
		number++
		var err error
		switch line = strings.TrimSpace(line); {
		case line == "":
		case strings.HasPrefix(line, "<<<<<<<"), strings.HasPrefix(line, "======="), strings.HasPrefix(line, ">>>>>>>"):
			err = source.Errorf(f.Path, number, "a merge conflict is left here; keep either side, then run trace to see what needs review")
		case l == nil:
			l, err = Lock{}, checkHeader(f.Path, number, line)
		default:
			err = l.add(f.Path, number, line)
		}
		if err != nil {
			return nil, err
		}
	}
	if l == nil {
		return nil, source.Errorf(f.Path, 1, "the lock file is empty; restore it, or delete it and accept the links again")
	}
	return l, nil
}

func checkHeader(path string, number int, line string) error {
	var h header
	if err := json.Unmarshal([]byte(line), &h); err != nil || h.Version < 1 {
		return source.Errorf(path, number, `this is not an earsmith lock file, which starts with {"earsmith_lock":1}`)
	}
	if h.Version > version {
		return source.Errorf(path, number, "the lock file has version %d, and this earsmith reads up to %d; upgrade earsmith",
			h.Version, version)
	}
	return nil
}

func (l Lock) add(path string, number int, line string) error {
	var e entry
	if err := json.Unmarshal([]byte(line), &e); err != nil || e.Spec == "" || e.ID == "" || e.Text == nil ||
		slices.ContainsFunc(e.Links, func(link Link) bool { return link.Path == "" }) {
		return source.Errorf(path, number, `this line is not an entry such as {"spec":"…","id":"…","text":"…"}`)
	}
	merged, isRepeat := l[e.Key]
	if isRepeat && merged.Text != *e.Text {
		return source.Errorf(path, number, "%s of %s is recorded twice, with different texts; delete one of them", e.ID, e.Spec)
	}
	// A merge that keeps both sides keeps the links of both.
	for _, link := range e.Links {
		merged = merged.With(link)
	}
	l[e.Key] = Entry{*e.Text, merged.Links}
	return nil
}

// Bytes returns the file.
func (l Lock) Bytes() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	// Strings and integers always encode, and a buffer takes every write.
	oldest := header{1}
	for _, e := range l {
		if len(e.Links) > 0 {
			oldest.Version = 2
		}
	}
	_ = encoder.Encode(oldest)
	for _, key := range slices.SortedFunc(maps.Keys(l), compareKeys) {
		out.WriteByte('\n')
		_ = encoder.Encode(entry{key, new(l[key].Text), l[key].Links})
	}
	return out.Bytes()
}

func compareKeys(a, b Key) int {
	return cmp.Or(cmp.Compare(a.Spec, b.Spec), cite.Parse(a.ID).Compare(cite.Parse(b.ID)), cmp.Compare(a.ID, b.ID))
}
