package trace

import (
	"maps"
	"slices"

	"github.com/earsmith/earsmith/internal/trace/lock"
)

// Review says whether a row's links were accepted for its present text.
type Review string

// The standings of a row. One with no links, or traced without a lock file, has none.
const (
	Unreviewed Review = "unreviewed"
	Accepted   Review = "accepted"
	Suspect    Review = "suspect"
)

// Record is a lock file, with the way to name a specification in it.
type Record struct {
	Lock lock.Lock
	// Locate returns the path of a specification from the lock file's folder.
	Locate func(path string) string
}

// Key returns where the record keeps an item.
func (r Record) Key(item *Item) lock.Key {
	key := lock.Key{Spec: r.Locate(item.Spec.Path()), ID: item.Name}
	if item.Kind == CriterionItem && item.ID.Name != "" {
		key.ID = item.Parent.Name + " / " + item.Name // scenarios of two requirements may share a title
	}
	return key
}

// Review compares each row that has links with the record.
func (m *Matrix) Review(record Record) {
	for _, row := range m.allRows() {
		accepted, ok := record.Lock[record.Key(row.Item)]
		switch row.Accepted = ""; {
		case !row.isLinked():
		case !ok:
			row.Review = Unreviewed
		case lock.Same(accepted.Text, row.Text):
			row.Review = Accepted
		default:
			row.Review, row.Accepted = Suspect, accepted.Text
		}
		for _, parent := range row.Sources {
			if accepted, ok := record.Lock[record.Key(parent)]; ok && !lock.Same(accepted.Text, parent.Text) {
				row.Review, row.ChangedParent = Suspect, parent
			}
		}
	}
}

// isLinked reports whether anything rests on the row's text: a citation, or a requirement that is derived from it.
func (r *Row) isLinked() bool { return len(r.Links)+len(r.Derived) > 0 }

// Accept records the present text of those rows that have links, and of their criteria.
// It returns how many requirements it recorded anew.
func (r Record) Accept(rows []*Row) int {
	changed := 0
	for _, row := range rows {
		fresh := r.Accept(row.Criteria) > 0
		key := r.Key(row.Item)
		// A change of case or punctuation leaves the line alone, which spares a merge.
		if accepted, ok := r.Lock[key]; row.isLinked() && (!ok || !lock.Same(accepted.Text, row.Text)) {
			r.Lock[key], fresh = lock.Entry{Text: row.Text, Links: accepted.Links}, true
		}
		if fresh {
			changed++
		}
	}
	return changed
}

// Prune forgets what the matrix's specifications no longer hold.
func (r Record) Prune(m *Matrix) {
	traced, present := map[string]bool{}, map[lock.Key]bool{}
	for _, row := range m.allRows() {
		key := r.Key(row.Item)
		traced[key.Spec], present[key] = true, true
	}
	maps.DeleteFunc(r.Lock, func(key lock.Key, _ lock.Entry) bool { return traced[key.Spec] && !present[key] })
}

// Suspects returns the requirements and criteria whose text, or whose parent's, changed after their links were accepted.
func (m *Matrix) Suspects() []*Row {
	return slices.DeleteFunc(m.allRows(), func(row *Row) bool { return row.Review != Suspect })
}

func (m *Matrix) allRows() []*Row {
	var rows []*Row
	for _, row := range m.Rows {
		rows = append(append(rows, row), row.Criteria...)
	}
	return rows
}
