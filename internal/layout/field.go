package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// readField reads a "Name: value" line, which may hold several: "Pattern: Optional | Priority: Must".
func (b *body) readField(block *block) {
	field, name, value := block.field, block.label, block.value()
	for range 8 {
		end, start, colon := nextField(value.Plain, field)
		if colon == 0 {
			break
		}
		b.set(field, name, value.Slice(source.Span{End: end}), block.span)
		name, value = value.Plain[start:colon], value.From(colon+1)
		field = spec.FieldOf(name)
	}
	b.set(field, name, value, block.span)
	if field == spec.CriteriaField {
		b.field, b.name = field, name
	}
}

// nextField finds a second field in a field's value: where the value ends, and the next name starts and ends.
func nextField(value string, field spec.Field) (end, start, colon int) {
	colon = strings.Index(value, ": ")
	if colon < 0 || colon > longestLabel {
		return 0, 0, 0
	}
	short := field == spec.PatternField || field == spec.PriorityField || field == spec.IDField
	start = strings.LastIndexByte(value[:colon], ' ') + 1
	if before := strings.LastIndexByte(value[:max(start-1, 0)], ' ') + 1; before > 0 && ascii.IsLetter(value[before]) &&
		spec.FieldOf(value[before:colon]) != spec.OtherField {
		start = before
	}
	end = len(strings.TrimRight(value[:start], " |·•,;/—–-"))
	next := spec.FieldOf(value[start:colon])
	if end == 0 || strings.Contains(value[:colon], "(") && !strings.Contains(value[:colon], ")") ||
		!short && next != spec.PatternField && next != spec.PriorityField {
		return 0, 0, 0
	}
	return end, start, colon
}

// set gives the requirement the value of a field or column, which stands in a line or cell.
func (b *body) set(field spec.Field, name string, value source.Text, at source.Span) {
	q := b.requirement
	if field == spec.VerificationField && q.Verification == nil {
		q.Verification = &spec.Verification{Text: value, Cell: at}
		return
	}
	if field == kindField || field == spec.OtherField && hasWord(name, "type") {
		if _, ok := syntax.ParsePattern(value.Plain); ok && q.Pattern.Empty() {
			field = spec.PatternField
		} else if kind := spec.SectionKindOf(value.Plain); kind == spec.NonFunctionalSection || kind == spec.FunctionalSection {
			q.NonFunctional = kind == spec.NonFunctionalSection
			return
		}
	}
	switch {
	case value.Empty():
	case field == spec.IDField && (q.ID.Empty() || q.ID.Plain == value.Plain):
		if q.ID.Empty() {
			b.setLabelledID(asciiHyphens(unquoted(value)))
		}
	case (field == spec.TitleField || field == headingField) && (q.Title.Empty() || q.Title.Plain == value.Plain):
		q.Title = value
	case field == spec.PatternField && q.Pattern.Empty():
		q.Pattern = unquoted(value)
	case field == spec.PriorityField && (q.Priority.Empty() || q.Priority.Whole().End <= q.Heading.End && at.Start > q.Heading.End):
		q.Priority = unquoted(value)
	case field == spec.AreaField:
		q.Area = value.Plain
	case field == spec.CriteriaField:
		q.Criteria = append(q.Criteria, splitCriterion(value))
	case field == spec.NotesField:
		q.Notes = append(q.Notes, value)
		if name != "" || b.doc.Layout == spec.Canonical {
			b.mentions = append(b.mentions, mention{text: value, owner: q})
		}
	case field == spec.IgnoreField:
		b.ignoreCell(value, q)
	// A requirements tool tells "Satisfies" from "Refines", so there the name is kept as well.
	case field == spec.ParentField && b.addParents(value) && (b.types == nil || !b.file.Composed()):
	default:
		b.setAttribute(name, value)
		if field == spec.DependsField || field == spec.BlocksField || field == spec.RelatedField {
			b.mentions = append(b.mentions, mention{text: value, owner: q, field: field})
		}
	}
}

// setAttribute joins the items of a short list under one name.
func (b *body) setAttribute(name string, value source.Text) {
	attributes := b.requirement.Attributes
	if n := len(attributes); n > 0 && attributes[n-1].Name == name && b.joined < 20 {
		j := joiner{last: attributes[n-1].Value}
		j.add(value, ";")
		attributes[n-1].Value = j.text()
		b.joined++
		return
	}
	b.joined = 0
	b.requirement.Attributes = append(b.requirement.Attributes, spec.Attribute{Name: name, Value: value})
}

func unquoted(text source.Text) source.Text {
	if n := len(text.Plain); n > 2 && text.Plain[0] == '`' && strings.IndexByte(text.Plain[1:], '`') == n-2 {
		return text.Slice(source.Span{Start: 1, End: n - 1})
	}
	return text
}

// setLabelledID takes an ID that may have a remark after it: "DMS-7 (Priority: 1b)".
func (b *body) setLabelledID(value source.Text) {
	size := spec.LeadingID(value.Plain)
	if remark := value.From(size); size > 0 && len(remark.Plain) > 2 && tagLength(remark.Plain) == len(remark.Plain) {
		var o opening
		if tag := remark.Slice(source.Span{Start: 1, End: len(remark.Plain) - 1}); !o.takeKnownTag(tag) {
			o.takeTag(tag)
		}
		o.fill(b.requirement)
		value = value.Slice(source.Span{End: size})
	}
	setID(b.requirement, value)
}

// addParents takes the IDs of a list of parents, and reports whether that is all that it says.
func (b *body) addParents(value source.Text) (onlyIDs bool) {
	q := b.requirement
	ids, onlyIDs := listedIDs(value)
	for _, id := range ids {
		if !slices.ContainsFunc(q.Parents[max(len(q.Parents)-64, 0):], func(have source.Text) bool { return have.Plain == id.Plain }) {
			q.Parents = append(q.Parents, id)
		}
	}
	return onlyIDs
}

// listedIDs returns the IDs in a field's value, and reports whether it holds nothing else.
// In a tool's list they need no number, and may carry a version in brackets: "feat_req__kvs[version==1]".
func listedIDs(value source.Text) (ids []source.Text, onlyIDs bool) {
	value = asciiHyphens(value)
	var bare []source.Text
	at, words := 0, 0
	for word := range strings.FieldsFuncSeq(value.Plain, func(r rune) bool { return strings.ContainsRune(" ,;()`", r) }) {
		at += strings.Index(value.Plain[at:], word)
		start := at + len(word) - len(strings.TrimLeft(word, "["))
		name, _, _ := strings.Cut(strings.TrimLeft(word, "["), "[")
		name, at = strings.TrimRight(name, ".:]"), at+len(word)
		id, isID := spec.ParseID(name)
		switch text := value.Slice(source.Span{Start: start, End: start + len(name)}); {
		case name == "" || name == "-" || name == "and":
			continue
		case isID && id.Separator != "", spec.LeadingID(name) == len(name), strings.Contains(strings.Trim(name, "_"), "_"):
			ids = append(ids, text)
		case isID, strings.Contains(name, "-") && name == strings.ToUpper(name) && ascii.IsLetter(name[0]):
			bare = append(bare, text)
		}
		words++
	}
	if words == len(ids)+len(bare) {
		ids = append(ids, bare...)
		slices.SortStableFunc(ids, func(a, b source.Text) int { return a.Whole().Start - b.Whole().Start })
	}
	return ids, words == len(ids)
}
