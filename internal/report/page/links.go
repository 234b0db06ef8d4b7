package page

import (
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
)

// link says that one requirement needs another, or is derived from it.
type link struct {
	From end `json:"from"`
	To   end `json:"to"`
}

// end is a requirement of the page, by its index; or, with an index of -1, an ID that the page does not hold.
type end struct {
	Index int    `json:"index"`
	ID    string `json:"id,omitempty"`
	File  int    `json:"file,omitempty"`
}

// scoped is an ID within a file, within a set, or with neither within the whole page.
type scoped struct {
	file    int
	set, id string
}

// directory gives the indexes of the requirements that have each ID.
type directory struct {
	documents []Document
	indexes   map[scoped][]int
}

func newDirectory(documents []Document) directory {
	dir, count := directory{documents, map[scoped][]int{}}, 0
	for i, d := range documents {
		for _, r := range d.Doc.Requirements {
			key := spec.IDKey(r.ID.Plain)
			names := []scoped{{file: i, id: key}}
			// A number such as Kiro's 1.2 means nothing outside its file.
			if strings.ContainsFunc(key, unicode.IsLetter) {
				names = slices.Compact(append(names, scoped{-1, "", key}, scoped{-1, d.Set, key}))
			}
			for _, name := range names {
				dir.indexes[name] = append(dir.indexes[name], count)
			}
			count++
		}
	}
	return dir
}

// find looks up an ID in its own document, and then in the document's set.
func (dir directory) find(file int, id string) end {
	key, set := spec.IDKey(id), dir.documents[file].Set
	found := dir.indexes[scoped{file: file, id: key}]
	if found == nil && set != "" {
		found = dir.indexes[scoped{-1, set, key}]
	}
	if found == nil {
		return end{-1, id, file}
	}
	return end{Index: found[0]}
}

func (dir directory) dependencies() (all []link) {
	seen := map[link]bool{}
	for i, d := range dir.documents {
		for _, written := range d.Doc.Links {
			if !written.Depends || written.From.Empty() {
				continue
			}
			if found := (link{dir.find(i, written.From.Plain), dir.find(i, written.To.Plain)}); !seen[found] {
				seen[found], all = true, append(all, found)
			}
		}
	}
	return all
}

// derivations leads from each child to its parents. A parent may be in any file, if only one has its ID.
func (dir directory) derivations() (all []link) {
	child := 0
	for i, d := range dir.documents {
		for _, r := range d.Doc.Requirements {
			for _, id := range r.ParentIDs() {
				parent := dir.find(i, id)
				if anywhere := dir.indexes[scoped{-1, "", spec.IDKey(id)}]; parent.Index < 0 && len(anywhere) == 1 {
					parent = end{Index: anywhere[0]}
				}
				all = append(all, link{end{Index: child}, parent})
			}
			child++
		}
	}
	return all
}

// traced is a row of the matrix, without the text that the page has already.
type traced struct {
	ID    string                 `json:"id,omitempty"`
	State trace.State            `json:"state"`
	Links []report.TraceLinkView `json:"links,omitempty"`
	// Was is the accepted text of a row whose links are suspect.
	Was string `json:"was,omitempty"`
	// ChangedParent names the parent whose change makes them suspect.
	ChangedParent string `json:"changedParent,omitempty"`
	// Counts says that the row counts for coverage, as a withdrawn one does not.
	Counts   bool      `json:"counts,omitempty"`
	Criteria []*traced `json:"criteria,omitempty"`
}

// rowKey is the same for a requirement each time its file is read.
type rowKey struct {
	path          string
	heading, span source.Span
}

func keyOf(path string, r *spec.Requirement) rowKey { return rowKey{path, r.Heading, r.Span} }

// addTrace adds the summary and problems of a matrix, if there is one, and returns its rows.
func (v *view) addTrace(matrix *trace.Matrix) map[rowKey]*traced {
	if matrix == nil {
		return nil
	}
	shown := report.ViewTrace(report.Traced{Matrix: matrix})
	v.Trace, v.Problems = &shown.Summary, shown.Problems
	rows := make(map[rowKey]*traced, len(matrix.Rows))
	for i, row := range matrix.Rows {
		rows[keyOf(row.Spec.Path(), row.Requirement)] = viewRow(shown.Requirements[i])
	}
	for _, row := range matrix.Requirements() {
		rows[keyOf(row.Spec.Path(), row.Requirement)].Counts = true
	}
	return rows
}

func viewRow(row report.TraceRowView) *traced {
	shown := &traced{ID: row.ID, State: row.State, Links: row.Links, Was: row.AcceptedText, ChangedParent: row.ChangedParent}
	for _, criterion := range row.Criteria {
		shown.Criteria = append(shown.Criteria, viewRow(criterion))
	}
	return shown
}
