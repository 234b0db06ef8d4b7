// Package update brings a specification that was generated earlier up to date with a fresh draft.
//
// It stores nothing between runs: the requirements are recognised by their words and by the lines that they cite.
package update

import (
	"cmp"
	"index/suffixarray"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Kind says what an update found of a requirement.
type Kind string

// The kinds of change.
const (
	Added Kind = "added"
	// Differs is a requirement that was kept as it is, though its source now reads otherwise.
	Differs Kind = "differs"
	// Lost is a requirement that was kept, though nothing in the source gives it any longer.
	Lost Kind = "lost"
)

// Change is one requirement that the user should look at. Text is the draft's wording, or the old one if it is Lost.
type Change struct {
	Kind           Kind
	ID, Text, From string
}

// Result is an updated specification.
type Result struct {
	Data    []byte
	Changes []Change
	// Kept counts the requirements that were there before, Recited those whose line numbers moved, and Notes the notes added.
	Kept, Recited, Notes int
}

// System returns the system's name as a specification has it, with its article, or "".
func System(doc *spec.Document) string {
	i := slices.IndexFunc(doc.Attributes, func(a spec.Attribute) bool { return strings.EqualFold(a.Name, "System") })
	if i < 0 {
		return ""
	}
	name := doc.Attributes[i].Value.Plain
	for _, r := range doc.Requirements {
		if r.Statement != nil && r.Statement.Syntax.First().System.Text == name {
			return r.Statement.Syntax.First().Subject()
		}
	}
	return name
}

// Apply returns the specification with what is new in a finished draft. It deletes and rewords nothing.
// only names the one file that the draft was made from, if it was one: what cites another has not lost its source.
func Apply(doc *spec.Document, d *draft.Draft, only string) (*Result, error) {
	if doc.File.Composed() || doc.Layout == spec.Gherkin {
		return nil, source.Errorf(doc.File.Path, 0, "only Markdown and .ears files can be updated")
	}
	result := &Result{Kept: len(doc.Requirements)}
	fresh := d.Document().Requirements
	m, oldEntries, freshEntries := newMatcher(d.System), entries(doc.Requirements), entries(fresh)
	partners := m.match(oldEntries, freshEntries)
	var edits []source.Edit
	var added []*spec.Requirement
	// areas follows an area that was renamed by hand.
	areas, found := map[string]string{}, map[*spec.Requirement]bool{}
	whole := sync.OnceValue(func() *suffixarray.Index { return suffixarray.New([]byte(" " + key(doc.File.Text) + " ")) })
	for j, r := range fresh {
		if partners[j] < 0 {
			// A statement that stands elsewhere in the file, as in a comment, was set aside on purpose.
			if whole().Lookup([]byte(" "+freshEntries[j].text+" "), 1) == nil {
				added = append(added, r)
			}
			continue
		}
		old := doc.Requirements[partners[j]]
		found[old], areas[r.Area] = true, cmp.Or(areas[r.Area], old.Area)
		before, now := oldEntries[partners[j]], freshEntries[j]
		switch was := old.Attribute(draft.SourceAttribute); {
		case before.text != now.text && !m.isReworded(before, now):
			result.Changes = append(result.Changes, Change{Differs, old.Name(), statementOf(r), citedBy(r)})
		case hasMoved(was.Plain, now.cited) && key(old.Statement.Text.Plain) == key(r.Statement.Text.Plain) &&
			(before.check == now.check || m.checks(before, now.text)):
			edits = append(edits, source.Edit{Span: was.Whole(), New: escape.Cell(citedBy(r))})
		}
	}
	result.Recited = len(edits)
	result.Changes = append(result.Changes, lost(doc, found, only)...)
	for _, r := range added {
		r.Area = cmp.Or(areas[r.Area], r.Area)
	}
	additions, err := result.add(doc, added)
	if err != nil {
		return nil, err
	}
	if result.Data, err = doc.File.Apply(slices.Concat(edits, additions, result.addNotes(doc, d))); err != nil {
		return nil, source.ErrorIn(doc.File.Path, err)
	}
	return result, nil
}

// add returns the edits that add some requirements.
func (result *Result) add(doc *spec.Document, added []*spec.Requirement) ([]source.Edit, error) {
	if len(added) == 0 {
		return nil, nil
	}
	batch, err := layout.NewBatch(doc)
	if err != nil {
		return nil, err
	}
	for _, r := range added {
		if layout.HoldsCriteria(doc) {
			sentence := r.Statement.Syntax.First()
			r.Title, r.Criteria = source.Unplaced(convert.Title(sentence)), cases.Of(sentence).Criteria()
		}
		result.Changes = append(result.Changes, Change{Added, cmp.Or(batch.Add(r).ID, r.Title.Plain), statementOf(r), citedBy(r)})
	}
	return batch.Edits(), nil
}

// lost lists what the draft no longer gives. Where others cite their source, one that cites no line was written by hand.
func lost(doc *spec.Document, found map[*spec.Requirement]bool, only string) (changes []Change) {
	cites := slices.ContainsFunc(doc.Requirements, func(r *spec.Requirement) bool { return len(filesIn(citedBy(r))) > 0 })
	for _, r := range doc.Requirements {
		files := filesIn(citedBy(r))
		if !found[r] && (!cites || len(files) > 0 && (only == "" || slices.Contains(files, only))) {
			changes = append(changes, Change{Lost, r.Name(), statementOf(r), citedBy(r)})
		}
	}
	return changes
}

// filesIn returns the files of a citation such as "a.go:3-5, 9; b.go:7", or nil if it has other words.
func filesIn(citation string) (files []string) {
	for part := range strings.SplitSeq(citation, "; ") {
		colon := strings.LastIndexByte(part, ':')
		if colon <= 0 || colon == len(part)-1 || strings.Trim(part[colon+1:], "0123456789-, ") != "" {
			return nil
		}
		files = append(files, part[:colon])
	}
	return files
}

// hasMoved reports whether a citation is out of date, and holds nothing that a person may have added.
func hasMoved(was, now string) bool {
	files := filesIn(was)
	return was != now && len(files) > 0 && (len(files) == 1 ||
		!slices.ContainsFunc(files, func(file string) bool { return !slices.Contains(filesIn(now), file) }))
}

func entries(requirements []*spec.Requirement) []entry {
	all := make([]entry, len(requirements))
	for i, r := range requirements {
		all[i] = newEntry(statementOf(r), r.VerificationText(), citedBy(r))
	}
	return all
}

// statementOf returns a statement without its [CLARIFY] tags.
func statementOf(r *spec.Requirement) string {
	if r.Statement == nil {
		return ""
	}
	text := r.Statement.Text.Plain
	for _, tag := range r.Statement.Syntax.Annotations {
		text = strings.Replace(text, tag.Text, "", 1)
	}
	return strings.TrimSpace(text)
}

func citedBy(r *spec.Requirement) string { return r.Attribute(draft.SourceAttribute).Plain }
