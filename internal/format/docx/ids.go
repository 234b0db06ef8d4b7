package docx

import (
	"strings"

	"github.com/earsmith/earsmith/internal/format/grid"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// splitID returns the ID of a paragraph, typed or automatic, and the rest of its text.
func splitID(p *paragraph) (id, rest grid.Cell) {
	if name, value, ok := grid.CutLabel(p.words()); ok && grid.FieldOf(name) == spec.IDField && grid.LooksLikeID(value.Text) {
		return value, value.From(len(value.Text))
	}
	text := grid.WithoutMarker(p.words())
	if id, rest = cutDecoratedID(text); prefixOf(id) != "" {
		return id, rest
	}
	id, rest = grid.CutID(text)
	start := len(p.label) - len(strings.TrimLeft(p.label, "[("))
	label := p.Slice(start, max(start, len(strings.TrimRight(p.label, "]):."))))
	if parsed, ok := spec.ParseID(label.Text); ok && (parsed.Prefix != "" || id.Text == "") {
		return label, p.words()
	}
	return id, rest
}

// cutDecoratedID is grid.CutID for a text that may have a typed box before its ID, and a remark after it, which stays in the rest.
func cutDecoratedID(text grid.Cell) (id, rest grid.Cell) {
	if len(text.Text) > len("[x] ") && text.Text[0] == '[' && text.Text[2:4] == "] " {
		text = text.From(len("[x] "))
	}
	if end := spec.LeadingID(text.Text); end > 0 {
		if remark, _ := cutRemark(text.From(end).Trim()); remark.Value.Text != "" {
			return text.Slice(0, end), text.From(end).Trim()
		}
	}
	return grid.CutID(text)
}

// cutRemark takes off the "(Event-driven):" or "(since 2.1) —" that follows an ID.
func cutRemark(text grid.Cell) (remark grid.Field, rest grid.Cell) {
	if end := strings.IndexByte(text.Text, ')'); strings.HasPrefix(text.Text, "(") && end > 0 {
		after := text.From(end + 1).Trim()
		for _, mark := range [...]string{":", "—", "–", "- "} {
			if !strings.HasPrefix(after.Text, mark) {
				continue
			}
			remark = grid.Field{Column: grid.Column{Name: "Tag"}, Value: text.Slice(1, end)}
			if _, ok := syntax.ParsePattern(remark.Value.Text); ok {
				remark = field(spec.PatternField, remark.Value)
			}
			return remark, after.From(len(mark)).Trim()
		}
	}
	return grid.Field{}, text
}

func prefixOf(id grid.Cell) string {
	parsed, _ := spec.ParseID(id.Text)
	return strings.ToUpper(parsed.Prefix)
}

// requirementKinds returns the prefixes of the IDs that often stand before a requirement.
// That tells "SYS-4: Fast start", which is a poor requirement, from "AD-4: Wiring manual".
func requirementKinds(paragraphs []*paragraph) map[string]bool {
	uses, hits := map[string]int{}, map[string]int{}
	waiting, reach := "", 0
	for _, whole := range paragraphs {
		if whole.apart() || whole.words().Text == "" {
			continue
		}
		for _, p := range whole.fieldLines() {
			id, rest := splitID(p)
			if prefix := prefixOf(id); prefix != "" || p.heading > 0 {
				waiting, reach = prefix, reachOf(p, id, rest)
				uses[prefix]++
			}
			if reach--; reach >= 0 && (grid.HasShall(rest.Text) || id.Text != "" && p.heading == 0 && grid.HasModal(rest.Text)) {
				hits[waiting]++
				reach = 0
			}
		}
	}
	kinds := map[string]bool{"FR": true, "NFR": true, "REQ": true}
	for prefix, count := range hits {
		if prefix != "" && prefix != "AC" && !strings.HasPrefix(prefix, "AC-") &&
			(count*5 >= uses[prefix]*2 || strings.HasPrefix(prefix, "REQ-")) {
			kinds[prefix] = true
		}
	}
	return kinds
}

// reachOf returns the number of paragraphs, from an ID's own, in which its statement may stand.
// An ID that is set apart from a title reaches further than a word that merely opens one, as in "RS-232 Port".
func reachOf(p *paragraph, id, rest grid.Cell) int {
	if id.Text == "" {
		return 0
	}
	between := p.Text[id.Span().End-p.At : max(rest.At, id.Span().End)-p.At]
	switch apart := rest.Text == "" || id.At < p.words().At || strings.Trim(between, " ") != ""; {
	case apart && (p.heading > 0 || rest.Text == ""):
		return lookAhead
	case apart:
		return 2
	}
	return 1
}

// cutID is splitID, less the IDs of other things than requirements.
func (r *reader) cutID(p *paragraph) (id, rest grid.Cell) {
	if id, rest = splitID(p); prefixOf(id) != "" && !r.kinds[prefixOf(id)] {
		return grid.Cell{}, p.words()
	}
	return id, rest
}

func (r *reader) opensWithID(p *paragraph) bool {
	id, _ := r.cutID(p)
	return prefixOf(id) != ""
}

// groupNumber returns "3" for the heading "Requirement 3", in any language.
func groupNumber(heading *paragraph) string {
	text := heading.words().Text
	number := layout.GroupNumber(text)
	if spec.LeadingID(text) > 0 || len(strings.Fields(text[:number.Start])) != 1 {
		return ""
	}
	return text[number.Start:number.End]
}

// numberInGroup turns the ID of item 2 under "Requirement 3" into "3.2", as Kiro counts.
func (r *reader) numberInGroup(requirement *spec.Requirement) {
	for _, heading := range r.outline {
		if group := groupNumber(heading); group != "" {
			var id source.TextBuilder
			id.Replace(group+"."+requirement.ID.Plain, requirement.ID.Whole())
			requirement.ID = id.Text()
			return
		}
	}
	r.numbered = append(r.numbered, requirement)
}
