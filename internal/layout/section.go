package layout

import (
	"cmp"
	"iter"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

type heading struct {
	text  source.Text
	level int
	// at is the heading's block. next is that of the next heading, and end that of the next one that is not below it.
	at, next, end int
	// idStart and id are the offsets of the ID that opens the text, and of its end. They are 0 without one.
	idStart, id int
	field       spec.Field
	// taken marks a requirement's heading.
	taken bool
}

func (h *heading) idText() string { return h.text.Plain[h.idStart:h.id] }

func (r *reader) indexHeadings() {
	count := 0
	for i := range r.blocks {
		if r.blocks[i].kind == outline.Heading {
			count++
		}
	}
	if count == 0 {
		return
	}
	r.headings = headingPool.Make(&r.scratch, count)[:0]
	var open []*heading
	for i := range r.blocks {
		b := &r.blocks[i]
		if b.kind != outline.Heading {
			continue
		}
		if n := len(r.headings); n > 0 {
			r.headings[n-1].next = i
		}
		for len(open) > 0 && open[len(open)-1].level >= int(b.level) {
			open[len(open)-1].end, open = i, open[:len(open)-1]
		}
		b.index = int32(len(r.headings))
		r.headings = append(r.headings, newHeading(b.text(), int(b.level), i, len(r.blocks)))
		open = append(open, &r.headings[b.index])
	}
}

func newHeading(text source.Text, level, at, end int) heading {
	h := heading{text: asciiHyphens(text), level: level, at: at, next: end, end: end}
	if strings.HasPrefix(h.text.Plain, "Scenario: ") || strings.HasPrefix(h.text.Plain, "Requirement: ") {
		return h
	}
	if h.idStart, h.id = headingID(h.text.Plain); h.id == 0 {
		h.field = subheadingField(h.text.Plain)
	}
	return h
}

// subheadingField also knows "Acceptance Criteria for FR-1" and "EARS Acceptance Criteria".
func subheadingField(text string) spec.Field {
	const criteria = "Acceptance Criteria"
	if text == criteria {
		return spec.CriteriaField
	}
	field := spec.FieldOf(text)
	if name := strings.TrimPrefix(spec.Unnumbered(text), "EARS "); field == spec.OtherField &&
		(hasWord(name[:min(len(name), len(criteria))], criteria) || strings.Contains(name, "("+criteria+")")) {
		return spec.CriteriaField
	}
	return field
}

func (r *reader) headingAt(i int) *heading { return &r.headings[r.blocks[i].index] }

// place is what the headings above a block say about it.
type place struct {
	level         int
	kind          spec.SectionKind
	area, delta   string
	nonFunctional bool
	// requirements is set under a heading that names them.
	requirements bool
	// aside is set where a statement is quoted and not made: in a history, a legend or a matrix.
	aside bool
	// quotes is set where only the statements whose IDs stand elsewhere too are quoted.
	quotes bool
	// traces is set where IDs are references.
	traces bool
}

func (r *reader) place() *place { return &r.places[len(r.places)-1] }

// leave ends the sections of a level and below.
func (r *reader) leave(level int) {
	for len(r.places) > 1 && r.place().level >= level {
		r.places = r.places[:len(r.places)-1]
	}
}

// leaveFor ends the sections that a heading ends. A requirement does not end a section of requirements at its own level.
func (r *reader) leaveFor(h *heading) {
	r.leave(h.level + 1)
	if at := r.place(); h.id == 0 && requirementTitle(h.text.Plain) == 0 || !at.requirements && at.delta == "" {
		r.leave(h.level)
	}
}

// enter starts the title or a section.
func (r *reader) enter(h *heading) {
	r.leave(h.level)
	at, kind, lower := *r.place(), spec.SectionKindOf(h.text.Plain), strings.ToLower(spec.Unnumbered(h.text.Plain))
	if len(r.places) == 2 && len(r.doc.Sections) == 0 || at.level == r.headings[0].level && !r.doc.Title.Empty() {
		at.requirements = false // a title says nothing of each section
	}
	at.level, at.requirements = h.level, at.requirements || namesRequirements(lower) || kind == spec.FunctionalSection ||
		kind == spec.NonFunctionalSection
	r.bodyHeading = h.at
	if r.isTitle(h, kind) {
		r.doc.Title, r.openBody, r.places = h.text, preamble, append(r.places, at)
		return
	}
	// "Terms" and "History" name features as often as they name the back matter of a document.
	isArea := (kind == spec.GlossarySection || hasWord(lower, "history", "contents", "references", "licence", "license") ||
		kind == "" && r.opensPatternGroup(h)) && r.holdsNumbered(h)
	if isArea {
		kind = ""
	}
	at.describe(h, kind, lower)
	at.aside = at.aside && (!isArea || r.place().aside)
	if (at.aside || at.traces) && r.holdsOwn(h) {
		at.aside, at.traces, at.quotes = false, false, true
	}
	r.places, r.openBody = append(r.places, at), len(r.doc.Sections)
	r.doc.Sections = append(r.doc.Sections, spec.Section{Kind: kind, Title: h.text, Level: min(h.level, 6), Span: r.sectionSpan(h)})
}

// opensPatternGroup knows an area as generate writes it, whatever its name: "3. Example" right over "Event-Driven Requirements".
func (r *reader) opensPatternGroup(h *heading) bool {
	if h.next != h.at+1 || h.next >= h.end || h.text.Empty() || !ascii.IsDigit(h.text.Plain[0]) {
		return false
	}
	_, isPattern := syntax.ParsePattern(strings.TrimSuffix(r.headingAt(h.next).text.Plain, "s"))
	return isPattern
}

// identified yields the index and ID of each block or row in a run that has SHALL, and an ID of its own or in its heading.
// Under the headings of Kiro and OpenSpec that ID is empty.
func (r *reader) identified(from, to int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		under, headed := "", false
		for i := from; i < to; i++ {
			b := &r.blocks[i]
			if b.kind == outline.Heading {
				h := r.headingAt(i)
				under, headed = h.idText(), h.id > 0 || h.field == spec.CriteriaField || requirementTitle(h.text.Plain) > 0
			}
			if b.modal() != spec.Shall {
				continue
			}
			if id := leadingID(b.plain); b.isText() && (headed || id != "") && isPlainlyShall(b.plain) && !yield(i, cmp.Or(id, under)) {
				return
			}
			for _, row := range b.of.Rows {
				if id := leadingID(cellAt(row, 0).Plain); id != "" && statesRequirement(row) && !yield(i, id) {
					return
				}
			}
		}
	}
}

// holdsNumbered reports whether a section has a row, item or heading that is a requirement with an ID.
func (r *reader) holdsNumbered(h *heading) bool {
	for range r.identified(h.at+1, h.end) {
		return true
	}
	return false
}

// holdsOwn reports a section with a statement whose ID stands nowhere else, and is of a kind that does.
func (r *reader) holdsOwn(h *heading) bool {
	for _, id := range r.identified(h.at+1, h.end) {
		if r.stated == nil {
			r.indexIDs()
		}
		parsed, _ := spec.ParseID(id)
		if kind := r.kinds[parsed.Kind()]; parsed.Prefix != "" && !isOtherKind(id) && r.stated[spec.IDKey(id)] == 1 &&
			(kind.Start < h.at || kind.End >= h.end) {
			return true
		}
	}
	return false
}

func (r *reader) indexIDs() {
	r.stated, r.kinds = map[string]int{}, map[string]source.Span{}
	for i, id := range r.identified(0, len(r.blocks)) {
		parsed, _ := spec.ParseID(id)
		kind, seen := r.kinds[parsed.Kind()]
		if kind.End = i; !seen {
			kind.Start = i
		}
		r.kinds[parsed.Kind()] = kind
		r.stated[spec.IDKey(id)]++
	}
}

func (r *reader) sectionSpan(h *heading) source.Span {
	span := source.Span{Start: r.blocks[h.at].span.Start, End: len(r.file.Text)}
	if h.end < len(r.blocks) {
		span.End = r.blocks[h.end].span.Start
	}
	return span
}

func (r *reader) isTitle(h *heading, kind spec.SectionKind) bool {
	return h == &r.headings[0] && kind == "" && deltaOf(h.text.Plain) == "" && len(r.doc.Requirements) == 0 &&
		(h.level == 1 || h.end == len(r.blocks) && h.next < h.end && h.field == spec.OtherField)
}

func (at *place) describe(h *heading, kind spec.SectionKind, lower string) {
	if kind != "" {
		at.kind = kind
	}
	switch {
	case kind == spec.NonFunctionalSection || containsAny(lower, "non-functional", "nonfunctional", "non functional", "非機能", "非功能", "비기능"):
		at.nonFunctional = true
	case kind == spec.FunctionalSection:
		at.nonFunctional = false
	}
	if delta := deltaOf(h.text.Plain); delta != "" {
		at.delta = delta
	} else if kind == "" && h.field == spec.OtherField && namesArea(lower) {
		at.area = areaName(h)
	}
	traces := strings.HasPrefix(lower, "traceability") || strings.HasSuffix(lower, "traceability") ||
		strings.HasSuffix(lower, "matrix") && containsAny(lower, "trace", "coverage", "verification", "requirement")
	at.traces = at.traces || traces && h.id == 0 // "R5: Traceability" is a requirement
	at.aside = at.aside || kind == spec.GlossarySection || asideHeadings.has(strings.TrimSuffix(lower, ":"))
}

// namesArea is false for a heading that only says that requirements, or those of one pattern, follow.
func namesArea(lower string) bool {
	name, _, _ := strings.Cut(lower, " (")
	name = strings.TrimSuffix(strings.TrimSuffix(name, "requirements"), " ")
	_, isPattern := syntax.ParsePattern(name)
	return !isPattern && !hasWord(name, "", "ears", "other", "general", "system", "software", "the", "detailed", "specific")
}

func areaName(h *heading) string {
	if h.id > 0 {
		return trimSeparator(h.text.Plain[h.id:])
	}
	if name := h.text.Plain; name != "" && ascii.IsDigit(name[0]) && !strings.ContainsAny(name[:max(strings.IndexByte(name, ' '), 0)], ".)") {
		return name // "2FA" and "3D printing" are not numbered
	}
	return spec.Unnumbered(h.text.Plain)
}

// The values of openBody that are no section.
const (
	noBody   = -1
	preamble = -2
)

func (r *reader) closeBody(end int) {
	if r.openBody == noBody || r.openBody == preamble {
		r.openBody = noBody
		return
	}
	r.doc.Sections[r.openBody].Body = r.markdown(r.blocks[r.bodyHeading].span.End, end, r.bodyHeading+1)
	r.openBody = noBody
}
