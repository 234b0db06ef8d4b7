package layout

import (
	"github.com/earsmith/earsmith/internal/source/ascii"
	"strings"

	"github.com/earsmith/earsmith/internal/spec"
)

const longestLabel = 80

// splitLabel finds the name in "Name: value" or a lone bold "Name", and where the value starts. That is 0 when the line is no field.
func splitLabel(l line) (name string, valueAt int) {
	text := l.plain
	switch {
	case text == "" || text[0] == '[':
		return "", 0
	case strings.HasPrefix(text, "Pattern:"): // every canonical requirement has these two
		return "Pattern", len("Pattern:")
	case strings.HasPrefix(text, "Priority:"):
		return "Priority", len("Priority:")
	}
	head := text[:min(len(text), longestLabel)]
	colon, size := strings.IndexByte(head, ':'), 1
	if colon >= 0 {
		head = head[:colon]
	}
	if wide := strings.Index(head, "："); wide >= 0 {
		colon, size = wide, len("：")
	}
	if colon < 0 {
		lone := l.bold && l.marked == len(text) || len(text) <= 24 && spec.FieldOf(text) == spec.CriteriaField
		if len(text) > longestLabel || !lone || !isLabel(text, true) {
			return "", 0
		}
		return text, len(text)
	}
	name, valueAt = strings.TrimRight(text[:colon], " "), colon+size
	if size == 1 && l.marked != valueAt && ascii.IsVisible(ascii.At(text, valueAt)) && spec.FieldOf(name) == spec.OtherField {
		return "", 0 // a time, an address or a name such as Svc::Health
	}
	if !isLabel(name, l.marked > 0) {
		return "", 0
	}
	return name, valueAt
}

// isLabel tells a field's name from the first words of a sentence.
func isLabel(name string, marked bool) bool {
	if name == "" || containsAny(name, "`", `"`, "“", "<") || spec.ModalIn(name) != spec.NoModal || isStep(name) || opensCondition(name) {
		return false
	}
	if marked || spec.LeadingID(name) > 0 {
		return true
	}
	return strings.Count(name, " ") < 3 && !strings.ContainsAny(name, ",[") && !hasWord(firstWord(name), "the", "a", "an") &&
		(opensSentence(name) || spec.FieldOf(name) != spec.OtherField)
}

// isAside reports a label whose value talks about requirements without being one.
func isAside(b *block) bool {
	if b.field != spec.OtherField {
		return b.field != spec.StatementField && b.field != spec.CriteriaField
	}
	return isAsideName(b.label)
}

func isAsideName(name string) bool {
	return asideLabels.has(firstWord(name))
}
