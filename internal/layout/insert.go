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
	// Edits only add text.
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

// Insert adds a requirement to the file that doc was read from: after the last one of its kind,
// with the next free ID, in the style of its neighbour. The requirement's own ID, if it has one, only
// chooses the series. Its Area, or its Group, chooses among the file's areas and groups.
func Insert(doc *spec.Document, requirement *spec.Requirement) (Insertion, error) {
	if !doc.Markdown && doc.Layout != spec.Plain || doc.File.Composed() {
		return Insertion{}, source.Errorf(doc.File.Path, 0, "requirements can be added only to Markdown and .ears files")
	}
	r := *requirement
	r.ID = source.Text{}
	if strings.TrimSpace(doc.File.Text) == "" {
		fresh := &spec.Document{Requirements: []*spec.Requirement{&r}}
		text, losses := New("", doc.Layout, &r)
		return Insertion{IDs(fresh, doc.Layout)[&r], statementText(&r), []source.Edit{source.Insert(len(doc.File.Text), text)}, losses}, nil
	}
	if r.Statement != nil {
		r.Statement = spec.NewStatement(source.Unplaced(inMannerOf(doc, recaseFor(doc, r.Statement.Text.Plain))))
	}
	in := &inserter{doc: doc, file: doc.File, r: &r, series: seriesOf(requirement)}
	var edit source.Edit
	switch doc.Layout {
	case spec.Canonical:
		edit = in.canonical()
	case spec.OpenSpec:
		edit = in.openSpec()
	case spec.Kiro:
		edit = in.kiro()
	case spec.Table:
		edit = in.table()
	default:
		edit = in.line()
	}
	return Insertion{r.ID.Plain, statementText(&r), []source.Edit{edit}, r.Losses(in.lost...)}, nil
}

// inserter adds r, which it may change, to a file.
type inserter struct {
	doc  *spec.Document
	file *source.File
	r    *spec.Requirement
	lost []spec.Part
	// series is the prefix of the ID that r came with.
	series string
	// pending counts the items that other edits put between the model and r.
	pending int
}

// last returns the last requirement that passes a test, or nil.
func (in *inserter) last(test func(*spec.Requirement) bool) *spec.Requirement {
	for _, r := range slices.Backward(in.doc.Requirements) {
		if test(r) {
			return r
		}
	}
	return nil
}

// neighbour returns the requirement to follow: the last in the same area, else of the same kind, else nil.
// Within those, it prefers the series that was asked for, and then the kind of ID that the file mostly uses.
func (in *inserter) neighbour() *spec.Requirement {
	alike := func(r *spec.Requirement) bool { return r.NonFunctional == in.r.NonFunctional }
	inArea := func(r *spec.Requirement) bool {
		return in.r.Area != "" && strings.EqualFold(r.Area, in.r.Area) && alike(r)
	}
	inSeries := func(r *spec.Requirement) bool { return in.series != "" && seriesOf(r) == in.series && alike(r) }
	usual := in.usualKind()
	return cmp.Or(
		in.last(func(r *spec.Requirement) bool { return inArea(r) && inSeries(r) }), in.last(inArea), in.last(inSeries),
		in.last(func(r *spec.Requirement) bool { return usual != "" && kindOf(r) == usual && alike(r) }), in.last(alike))
}

// usualKind returns the kind of ID that three requirements in four have, or "". The few others, which tend to come last,
// are open questions, exclusions and the like.
func (in *inserter) usualKind() string {
	counts := map[string]int{}
	for _, r := range in.doc.Requirements {
		kind := kindOf(r)
		if counts[kind]++; 4*counts[kind] >= 3*len(in.doc.Requirements) {
			return kind
		}
	}
	return ""
}

func kindOf(r *spec.Requirement) string {
	id, _ := spec.ParseID(r.ID.Plain)
	return id.Kind()
}

func seriesOf(r *spec.Requirement) string {
	id, _ := spec.ParseID(r.ID.Plain)
	return id.Prefix
}

// lastOfAll returns the file's last requirement, or nil.
func (in *inserter) lastOfAll() *spec.Requirement {
	return in.last(func(*spec.Requirement) bool { return true })
}

// number gives the requirement the next ID in the series of a model, which may be nil.
// FR and NFR are separate series, and width is for a file with no IDs yet.
func (in *inserter) number(model *spec.Requirement, width int) {
	free := series{}
	for _, r := range in.doc.Requirements {
		if n, ok := parseNumber(strings.TrimRight(r.ID.Plain, "abcdefgh")); ok {
			free.see(n)
			width = n.width
		}
	}
	prefix := prefixFR(in.r.NonFunctional)
	if model != nil {
		n, ok := parseNumber(strings.TrimRight(model.ID.Plain, "abcdefgh"))
		rest, isFR := strings.CutPrefix(strings.TrimPrefix(n.prefix, "N"), "FR")
		switch {
		case ok && isFR && len(rest) <= 1:
			prefix = strings.TrimSuffix(prefix, "-") + rest
		case ok:
			prefix = n.prefix
		}
	}
	in.r.ID = source.Unplaced(free.next(prefix, width))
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
	s := styleOf(in.doc, model)
	if section := in.doc.Section(in.sectionKind()); neighbour == nil && section != nil {
		s.level = section.Level + 1
	}
	in.number(model, 0)
	if neighbour == nil {
		return in.firstOfKind(s.level-1, s.canonicalBlock(in.r.ID.Plain, in.r))
	}
	if strings.EqualFold(in.r.Area, neighbour.Area) {
		in.r.Area = ""
	}
	return in.blockAfter(neighbour.Span.End, s.canonicalBlock(in.r.ID.Plain, in.r))
}

func (in *inserter) openSpec() source.Edit {
	s := styleOf(in.doc, in.lastOfAll())
	return in.placeInOpenSpec(s, s.openSpecBlock(cmp.Or(in.r.Title.Plain, "Untitled"), in.r))
}

func (in *inserter) placeInOpenSpec(s style, block string) source.Edit {
	if neighbour := in.last(func(r *spec.Requirement) bool { return r.Delta == in.r.Delta || r.Delta == "ADDED" }); neighbour != nil {
		return in.blockAfter(neighbour.Span.End, block)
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
