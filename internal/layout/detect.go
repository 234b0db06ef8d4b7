package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// survey counts the statements that each layout would find, and the marks of the canonical one.
type survey struct {
	openSpec, kiro, specKit, rows, loose int
	// identified counts the loose statements that have an ID.
	identified int
	// headed counts the requirements with an ID in their heading; the counts after it are of those among them.
	headed, functional, stated, patterns, numberedCriteria int
	context, problem, functionalSection                    bool
	specKitSections, deltas                                bool
}

func (r *reader) detect() spec.Layout {
	var s survey
	if r.sheet {
		return spec.Table
	}
	if r.isBugfix() {
		return spec.Kiro
	}
	for i := range r.headings {
		if s.countHeading(r, &r.headings[i]); s.isSettled() {
			break
		}
	}
	// Most files are known by their headings alone.
	switch {
	case s.openSpec > 0 && s.openSpec >= s.kiro && s.openSpec >= s.headed:
		return spec.OpenSpec
	case s.isCanonical(r):
		return spec.Canonical
	case s.kiro > 1 && s.kiro >= s.stated && !s.specKitSections:
		return spec.Kiro
	}
	for i := range r.blocks {
		s.countBlock(&r.blocks[i])
	}
	switch found := s.specKit + s.rows + s.loose; {
	case s.specKit > 0 && s.specKit >= s.rows && (s.specKitSections || s.specKit >= s.loose), s.specKitSections && s.kiro == 0:
		return spec.SpecKit
	case s.kiro > 0 && s.kiro >= s.stated && 2*s.identified <= s.loose:
		return spec.Kiro
	case s.rows > 0 && s.rows >= s.loose:
		return spec.Table
	case found == 0 && s.context && s.problem && s.functionalSection:
		return spec.Canonical
	case found == 0 && s.deltas:
		return spec.OpenSpec
	}
	return spec.Freeform
}

// isSettled reports that the first requirements agree so well that the rest need not be surveyed.
func (s *survey) isSettled() bool {
	const enough = 8
	all := s.openSpec + s.kiro + s.headed
	return all >= enough && (s.openSpec == all || s.kiro == all || s.functional == all && s.patterns == all)
}

func (s *survey) countHeading(r *reader, h *heading) {
	plain := h.text.Plain
	switch {
	case isCriteriaHeading(h) || scenarioTitle(plain) > 0:
		return
	case requirementTitle(plain) > 0 && !r.listsCriteria(h):
		s.openSpec++
		return
	case h.next < h.end && scenarioTitle(r.headingAt(h.next).text.Plain) > 0 && (s.deltas || !groupNumber(plain).Empty()) && !r.hasCriteria(h):
		s.openSpec++
	case r.listsCriteria(h) || h.id == 0 && !groupNumber(plain).Empty() && (r.hasCriteria(h) && !r.signsOf(h).statement || r.listsStatements(h)):
		if h.id == 0 || !r.signsOf(h).statement {
			s.kiro++
			return
		}
	}
	if h.id > 0 {
		s.countHeaded(r, h)
		return
	}
	kind := spec.SectionKindOf(plain)
	s.context = s.context || kind == spec.ContextSection
	s.problem = s.problem || kind == spec.ProblemSection
	s.functionalSection = s.functionalSection || kind == spec.FunctionalSection
	s.deltas = s.deltas || deltaOf(plain) != ""
	s.specKitSections = s.specKitSections || strings.HasPrefix(plain, "User Scenarios & Testing")
	if kind == "" && s.context && s.problem && r.signsOf(h).pattern {
		s.countHeaded(r, h)
	}
}

// listsCriteria reports a heading whose criteria are a numbered list of EARS statements.
func (r *reader) listsCriteria(h *heading) bool {
	if h.next < len(r.blocks) {
		next := r.headingAt(h.next)
		if next.level >= h.level && isCriteriaHeading(next) && h.level > 1 ||
			next.level > h.level && next.end == h.end && h.id == 0 && isNumberedName(h.text.Plain) {
			return r.listsStatements(next)
		}
	}
	return r.listsStatements(h) && r.hasCriteria(h)
}

// isNumberedName reports one word and a number, as "Requirement 1" is in any language.
func isNumberedName(text string) bool {
	word, rest, _ := strings.Cut(text, " ")
	rest = rest[numberLength(rest):]
	return word != "" && !ascii.IsDigit(word[0]) && len(word)+1+len(rest) < len(text) && (rest == "" || rest[0] == ':') &&
		!hasWord(word, "phase", "part", "section", "step", "chapter")
}

func (s *survey) countHeaded(r *reader, h *heading) {
	signs := r.signsOf(h)
	if !signs.prose && !signs.pattern && !signs.numberedCriteria || signs.listed {
		return
	}
	s.headed++
	id, _ := spec.ParseID(h.idText())
	s.functional += oneIf(id.Prefix == "FR" || id.Prefix == "NFR")
	s.stated += oneIf(signs.statement)
	s.patterns += oneIf(signs.pattern)
	s.numberedCriteria += oneIf(signs.numberedCriteria)
}

// isCanonical asks for more than headings with IDs, because only this layout fails a file for what it lacks.
func (s *survey) isCanonical(r *reader) bool {
	isFragment := s.headed > 0 && r.headings[0].id > 0 && r.headings[0].level > 1
	most := func(count int) bool { return count > 0 && 2*count >= s.headed }
	switch {
	case s.headed == 0 || s.kiro > s.headed || s.specKitSections:
		return false
	case most(s.patterns):
		return most(s.functional) || s.context && s.problem || most(s.numberedCriteria) && (s.context || s.problem || isFragment)
	case most(s.functional) && most(s.stated):
		return most(s.numberedCriteria) || s.problem || s.context && s.functionalSection || isFragment
	}
	return s.context && s.problem && s.functionalSection && most(s.numberedCriteria)
}

func (s *survey) countBlock(b *block) {
	if b.kind == outline.Record {
		s.rows++
	}
	for _, row := range b.of.Rows {
		s.rows += oneIf(statesRequirement(row))
	}
	if !b.isText() {
		return
	}
	plain := b.plain
	id, _ := spec.ParseID(leadingID(plain))
	switch {
	case id.Prefix == "FR" && (s.specKitSections || b.kind == outline.Item && b.marked && len(id.Number) >= 3 && id.Separator == "-") ||
		id.Kind() == "FR" && strings.Contains(plain, "MUST"):
		s.specKit++
	case isPlainlyShall(plain) && (id.Prefix != "NFR" || s.specKit == 0):
		s.loose++
		s.identified += oneIf(id.Prefix != "" && !b.ordered)
	}
}

// statesRequirement reports a row with SHALL, or with an ID and "must".
func statesRequirement(row outline.Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell outline.Cell) bool {
		modal := spec.ModalIn(cell.Plain)
		return modal == spec.Shall && !isLegend(cell.Plain) || modal == spec.MustModal && leadingID(row.Cells[0].Plain) != ""
	})
}
