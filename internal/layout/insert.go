package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Insertion is how to add one requirement to a file.
type Insertion struct {
	// ID is the one that the requirement gets; empty where the file uses none.
	ID string
	// Statement is the requirement's, as it was written to match the others.
	Statement string
	// Edits only add text. Those of a Batch come from the batch.
	Edits []source.Edit
	// Losses are the parts of the requirement that the file's layout has no room for.
	Losses []spec.Loss
}

// New returns a whole specification that holds one requirement, and the parts of it that do not read back.
func New(title string, layout spec.Layout, r *spec.Requirement) (string, []spec.Loss) {
	text := Write(&spec.Document{Title: source.Unplaced(title), Requirements: []*spec.Requirement{r}}, layout)
	var back *spec.Requirement
	if doc, err := ReadText(source.FromString("new.md", text), layout); err == nil && len(doc.Requirements) > 0 {
		back = doc.Requirements[0]
	}
	var wording spec.Wording
	wording.Add(text)
	return text, r.LostIn(back, wording.Holds)
}

// Insert is a Batch of one requirement, except that a file with no text is started as a whole specification.
func Insert(doc *spec.Document, requirement *spec.Requirement) (Insertion, error) {
	batch, err := NewBatch(doc)
	if err != nil {
		return Insertion{}, err
	}
	if strings.TrimSpace(doc.File.Text) == "" {
		r := *requirement
		r.ID = source.Text{}
		fresh := &spec.Document{Requirements: []*spec.Requirement{&r}}
		text, losses := New("", doc.Layout, &r)
		return Insertion{IDs(fresh, doc.Layout)[&r], statementText(&r), []source.Edit{source.Insert(len(doc.File.Text), text)}, losses}, nil
	}
	insertion := batch.Add(requirement)
	insertion.Edits = batch.Edits()
	return insertion, nil
}

// inserter adds r, which it may change, to a file.
type inserter struct {
	doc  *spec.Document
	file *source.File
	// batch is nil for one that only places a block.
	batch *Batch
	r     *spec.Requirement
	lost  []spec.Part
	// series is the prefix of the ID that r came with.
	series string
	// pending counts the items that other edits put between the model and r.
	pending int
	// written is r's row, if it has one already and is only moved.
	written string
	// part is the new section, table or group in which r stands, if it does.
	part *newPart
}

// neighbour returns the requirement to follow: the last in the same area, else of the same kind, else nil.
// Within those, it prefers the series that was asked for, and then the kind of ID that the file mostly uses.
func (in *inserter) neighbour() *spec.Requirement {
	last, area, nf := in.batch.last, strings.ToLower(in.r.Area), in.r.NonFunctional
	var inBoth, inArea, inSeries, usual *spec.Requirement
	if area != "" {
		inArea = last[trait{area: area, nonFunctional: nf}]
	}
	if in.series != "" {
		inSeries = last[trait{series: in.series, nonFunctional: nf}]
	}
	if inArea != nil && inSeries != nil {
		inBoth = last[trait{area: area, series: in.series, nonFunctional: nf}]
	}
	if in.batch.usualKind != "" {
		usual = last[trait{kind: in.batch.usualKind, nonFunctional: nf}]
	}
	return cmp.Or(inBoth, inArea, inSeries, usual, last[trait{nonFunctional: nf}])
}

// lastOfAll returns the file's last requirement, or nil.
func (in *inserter) lastOfAll() *spec.Requirement {
	if all := in.doc.Requirements; len(all) > 0 {
		return all[len(all)-1]
	}
	return nil
}

// number gives the requirement the next ID in the series of a model, which may be nil.
// FR and NFR are separate series, and width is for a file with no IDs yet.
func (in *inserter) number(model *spec.Requirement, width int) {
	if in.batch.isNumbered {
		width = in.batch.width
	}
	prefix := prefixFR(in.r.NonFunctional)
	if model != nil {
		n, ok := numberOf(model)
		rest, isFR := strings.CutPrefix(strings.TrimPrefix(n.prefix, "N"), "FR")
		switch {
		case ok && isFR && len(rest) <= 1:
			prefix = strings.TrimSuffix(prefix, "-") + rest
		case ok:
			prefix = n.prefix
		}
	}
	in.r.ID = source.Unplaced(in.batch.free.next(prefix, width))
}

// numberOf reads a requirement's ID, less any closing letter.
func numberOf(r *spec.Requirement) (number, bool) {
	return parseNumber(strings.TrimRight(r.ID.Plain, "abcdefgh"))
}

// end returns the end of the last line that has text before an offset.
func (in *inserter) end(offset int) int {
	return in.file.LineAt(len(strings.TrimRight(in.file.Text[:offset], " \t\n"))).End
}

// blockAfter returns the edit that adds a block, with blank lines around it, after the text before an offset.
func (in *inserter) blockAfter(offset int, block string) source.Edit {
	at := in.end(offset)
	text := "\n\n" + strings.TrimSuffix(block, "\n")
	if next, _, _ := strings.Cut(strings.TrimPrefix(in.file.Text[at:], "\n"), "\n"); strings.TrimSpace(next) != "" {
		text += "\n"
	}
	return source.Insert(at, text)
}

// sectionKind returns the section in which the requirement belongs.
func (in *inserter) sectionKind() spec.SectionKind {
	if in.r.NonFunctional {
		return spec.NonFunctionalSection
	}
	return spec.FunctionalSection
}

// firstOfKind returns the edit that adds a block as the first requirement of its kind.
// If the file lacks the section for it, that is added too, at the level of the other kind's, or else at level.
func (in *inserter) firstOfKind(level int, block string) source.Edit {
	if in.enter(partKey{name: string(in.sectionKind())}) {
		if _, marker := listMarker(block); marker != "" {
			return source.Insert(in.part.at, "\n"+block)
		}
		return in.blockAfter(in.part.at, block)
	}
	if own := in.doc.Section(in.sectionKind()); own != nil {
		return in.blockAfter(own.Span.End, block)
	}
	at := len(in.file.Text)
	if functional := in.doc.Section(spec.FunctionalSection); functional != nil {
		at, level = functional.Span.End, functional.Level
	} else if other := in.doc.Section(spec.NonFunctionalSection); other != nil && other.Span.Start > 0 {
		at, level = in.file.LineAt(other.Span.Start).Start, other.Level
	} else if last := in.lastOfAll(); last != nil {
		at = last.Span.End
	}
	var p page
	if !in.doc.Fragment {
		p.heading(max(level, 1), string(in.sectionKind()))
	}
	p.block(block)
	return in.blockAfter(at, p.String())
}

func (in *inserter) canonical() source.Edit {
	neighbour := in.neighbour()
	model := cmp.Or(neighbour, in.lastOfAll())
	s := styleOf(in.batch.sample, model)
	in.number(model, 0)
	if neighbour == nil {
		if section := in.doc.Section(in.sectionKind()); section != nil {
			s.level = section.Level + 1
		}
		return in.firstOfKind(s.level-1, s.canonicalBlock(in.r.ID.Plain, in.r))
	}
	if strings.EqualFold(in.r.Area, neighbour.Area) {
		in.r.Area = ""
	}
	return in.blockAfter(neighbour.Span.End, s.canonicalBlock(in.r.ID.Plain, in.r))
}

func (in *inserter) openSpec() source.Edit {
	s := styleOf(in.batch.sample, in.lastOfAll())
	block := s.openSpecBlock(cmp.Or(in.r.Title.Plain, "Untitled"), in.r)
	if in.enter(partKey{name: in.r.Delta}) {
		return in.blockAfter(in.part.at, block)
	}
	return in.placeInOpenSpec(s, block)
}

func (in *inserter) placeInOpenSpec(s style, block string) source.Edit {
	for _, r := range slices.Backward(in.doc.Requirements) {
		if r.Delta == in.r.Delta || r.Delta == "ADDED" {
			return in.blockAfter(r.Span.End, block)
		}
	}
	title := "Requirements"
	if in.r.Delta != "" || len(in.doc.Requirements) > 0 || strings.Contains(in.file.Text, "ED Requirements") {
		title = "ADDED Requirements"
	}
	if i := slices.IndexFunc(in.doc.Sections, func(s spec.Section) bool { return s.Title.Plain == title }); i >= 0 {
		return in.blockAfter(in.doc.Sections[i].Span.End, block)
	}
	var p page
	p.heading(max(s.level-1, 1), title)
	p.block(block)
	return in.blockAfter(len(in.file.Text), p.String())
}
