package layout

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Batch adds any number of requirements to the file that a document was read from, in time that grows with their number
// and the file's size. The file is not read again in between.
type Batch struct {
	doc *spec.Document
	// sample shows the manner in which the document is written.
	sample *spec.Document
	neighbours
	// free hands out the IDs. width is that of the file's last, if it isNumbered.
	free       series
	width      int
	isNumbered bool

	grids                   map[*spec.Requirement]grid
	endOfAreas, endOfGroups func() ending

	edits     []placedEdit
	followers map[*spec.Requirement]int
	parts     map[partKey]*newPart
	// newAreas holds the outer rank of each area that the batch has opened, by its name in lower case.
	newAreas map[string]int
}

// neighbours finds the last requirement of each sort.
type neighbours struct {
	last        map[trait]*spec.Requirement
	lastOfGroup map[*spec.Group]*spec.Requirement
	// lastOfTitle is by the title of a group, in lower case.
	lastOfTitle map[string]*spec.Requirement
	// lastExpected is the last statement of expected behaviour in Kiro's bugfix.md.
	lastExpected *spec.Requirement
	// usualKind is the kind of ID that three requirements in four have, or "". The few others, which tend to come last,
	// are open questions, exclusions and the like.
	usualKind string
}

// trait is what some requirements have in common. The area is in lower case.
type trait struct {
	area, series, kind string
	pattern            syntax.Pattern
	nonFunctional      bool
}

// newPart is a section, table or group that the batch opens.
type newPart struct {
	rank
	// at is where it goes. size counts its requirements, of which first is the first.
	at, size int
	first    *spec.Requirement
}

type partKey struct {
	name    string
	pattern syntax.Pattern
	number  int
}

// rank orders the edits at one place: what continues the file's own list comes first, and then each new part, whole.
type rank struct{ outer, inner int }

type placedEdit struct {
	source.Edit
	rank
}

// NewBatch fails for a kind of file that takes no new requirement.
func NewBatch(doc *spec.Document) (*Batch, error) {
	if !doc.Markdown && doc.Layout != spec.Plain || doc.File.Composed() {
		return nil, source.Errorf(doc.File.Path, 0, "requirements can be added only to Markdown and .ears files")
	}
	b := &Batch{
		doc: doc, sample: sampleOf(doc), neighbours: neighboursIn(doc), free: series{},
		grids: map[*spec.Requirement]grid{}, followers: map[*spec.Requirement]int{},
		parts: map[partKey]*newPart{}, newAreas: map[string]int{},
		endOfAreas:  sync.OnceValue(func() ending { return endOfAreas(doc) }),
		endOfGroups: sync.OnceValue(func() ending { return endOfGroups(doc) }),
	}
	for _, r := range doc.Requirements {
		if n, ok := numberOf(r); ok {
			b.free.see(n)
			b.width, b.isNumbered = n.width, true
		}
	}
	return b, nil
}

func neighboursIn(doc *spec.Document) neighbours {
	n := neighbours{last: map[trait]*spec.Requirement{}, lastOfGroup: map[*spec.Group]*spec.Requirement{}}
	n.lastOfTitle = map[string]*spec.Requirement{}
	kinds := map[string]int{}
	for _, r := range doc.Requirements {
		id, _ := spec.ParseID(r.ID.Plain)
		area, kind, nf := strings.ToLower(r.Area), id.Kind(), r.NonFunctional
		for _, t := range [...]trait{{}, {area: area}, {series: id.Prefix}, {area: area, series: id.Prefix}, {kind: kind}} {
			t.nonFunctional = nf
			n.last[t] = r
		}
		if doc.Layout == spec.Table && patternOf(r) != "" {
			n.last[trait{area: area, pattern: patternOf(r)}] = r
		}
		if r.Group != nil {
			n.lastOfGroup[r.Group], n.lastOfTitle[strings.ToLower(r.Group.Title.Plain)] = r, r
		}
		if strings.HasPrefix(r.ID.Plain, "2.") {
			n.lastExpected = r
		}
		if kinds[kind]++; 4*kinds[kind] >= 3*len(doc.Requirements) {
			n.usualKind = kind
		}
	}
	delete(n.lastOfTitle, "")
	return n
}

// Add places a requirement after the last one of its kind, with the next free ID, in the style of its neighbour.
// The requirement's own ID, if it has one, only chooses the series. Its Area, or its Group, chooses among the file's
// areas and groups.
func (b *Batch) Add(requirement *spec.Requirement) Insertion {
	r := *requirement
	r.ID = source.Text{}
	if r.Statement != nil {
		r.Statement = spec.NewStatement(source.Unplaced(inMannerOf(b.sample, recaseFor(b.sample, r.Statement.Text.Plain))))
	}
	id, _ := spec.ParseID(requirement.ID.Plain)
	in := &inserter{doc: b.doc, file: b.doc.File, batch: b, r: &r, series: id.Prefix}
	var edit placedEdit
	switch b.doc.Layout {
	case spec.Canonical:
		edit.Edit = in.canonical()
	case spec.OpenSpec:
		edit.Edit = in.openSpec()
	case spec.Kiro:
		edit.Edit = in.kiro()
	case spec.Table:
		edit.Edit = in.table()
	default:
		edit.Edit = in.line()
	}
	if in.part != nil {
		edit.rank, in.part.at = in.part.rank, edit.Span.Start
	}
	b.edits = append(b.edits, edit)
	return Insertion{ID: r.ID.Plain, Statement: statementText(&r), Losses: r.Losses(in.lost...)}
}

// Edits returns the edits that add all the requirements so far, one for each place. They only add text.
func (b *Batch) Edits() []source.Edit {
	slices.SortStableFunc(b.edits, func(x, y placedEdit) int {
		return cmp.Or(cmp.Compare(x.Span.Start, y.Span.Start), cmp.Compare(x.outer, y.outer), cmp.Compare(x.inner, y.inner))
	})
	var edits []source.Edit
	for rest := b.edits; len(rest) > 0; {
		var text strings.Builder
		at, gap := rest[0].Span.Start, ""
		for ; len(rest) > 0 && rest[0].Span.Start == at; rest = rest[1:] {
			// The blank line that parts a block from the text after it is needed only after the last.
			block, hasGap := strings.CutSuffix(rest[0].New, "\n")
			if text.WriteString(block); hasGap {
				gap = "\n"
			}
		}
		edits = append(edits, source.Insert(at, text.String()+gap))
	}
	return edits
}

// follow counts one more requirement after a model, and returns how many there were before.
func (b *Batch) follow(model *spec.Requirement) int {
	b.followers[model]++
	return b.followers[model] - 1
}

// enter puts the requirement in a new part of the file, and reports whether an earlier one of the batch has opened that.
func (in *inserter) enter(key partKey) (isOpen bool) {
	parts := in.batch.parts
	if in.part, isOpen = parts[key]; !isOpen {
		in.part = &newPart{rank: rank{len(parts) + 1, len(parts) + 1}, first: in.r}
		parts[key] = in.part
	}
	in.part.size++
	return isOpen
}
