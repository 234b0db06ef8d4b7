package levels

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// scale is a standard's safety levels, from the lowest.
type scale struct {
	name   string
	levels []string
}

func scales() []scale {
	return []scale{
		{"ASIL", []string{"QM", "A", "B", "C", "D"}},
		{"SIL", []string{"0", "1", "2", "3", "4"}},
		{"DAL", []string{"E", "D", "C", "B", "A"}},
		{"CLASS", []string{"A", "B", "C"}},
		{"PL", []string{"A", "B", "C", "D", "E"}},
	}
}

// safetyLevel is "ASIL B", or with a decomposition, "ASIL B(D)".
type safetyLevel struct {
	scale string
	// rank is that of the level itself, and before that of the level in brackets, or -1.
	rank, before int
	text         source.Text
}

// levelOf reads the field that gives a requirement's safety level. Its name or its value says by which standard.
func levelOf(r *spec.Requirement, known []scale) (safetyLevel, bool) {
	split := func(text string) []string {
		return strings.FieldsFunc(strings.ToUpper(text), func(c rune) bool { return strings.ContainsRune(" _-()", c) })
	}
	for _, a := range r.Attributes {
		if len(a.Value.Plain) > len("ASIL B (ASIL D)") {
			continue
		}
		name, value := split(a.Name), split(a.Value.Plain)
		isSafety := slices.Contains(name, "SAFETY") || slices.Contains(name, "INTEGRITY") || slices.Contains(name, "CRITICALITY")
		for _, s := range known {
			inName := slices.Contains(name, s.name) && (isSafety || s.name != "CLASS")
			words := slices.Clone(value)
			for i := range words {
				words[i] = strings.TrimPrefix(words[i], s.name)
			}
			inValue := (isSafety || slices.Contains(name, "LEVEL")) &&
				(!slices.Equal(words, value) || s.name == "ASIL" && slices.Contains(value, "QM"))
			if words = slices.DeleteFunc(words, func(word string) bool { return word == "" }); (inName || inValue) && len(words) > 0 {
				l := safetyLevel{scale: s.name, rank: slices.Index(s.levels, words[0]), before: -1, text: a.Value}
				if strings.Contains(a.Value.Plain, "(") {
					l.before = slices.Index(s.levels, words[len(words)-1])
				}
				return l, l.rank >= 0
			}
		}
	}
	return safetyLevel{}, false
}

func (l safetyLevel) String() string {
	if text := strings.ToUpper(l.text.Plain); strings.Contains(text, l.scale) || text == "QM" {
		return l.text.Plain
	} else if l.scale == "CLASS" {
		return "class " + l.text.Plain
	}
	return l.scale + " " + l.text.Plain
}

func (t *tree) loweredLevels(report reporter) {
	known := scales()
	for _, parent := range t.nodes {
		if len(parent.children) == 0 {
			continue
		}
		owed, ok := levelOf(parent.Requirement, known)
		if !ok {
			continue
		}
		// The parts of a decomposition add up: B(D) and B(D), or C(D) and A(D).
		levels, parts := make([]safetyLevel, len(parent.children)), 0
		for i, child := range parent.children {
			if levels[i], ok = levelOf(child.Requirement, known); ok && levels[i].before >= owed.rank {
				parts += levels[i].rank
			}
		}
		for i, child := range parent.children {
			own := levels[i]
			if own.scale != owed.scale || own.rank < 0 || own.rank >= owed.rank || own.before >= owed.rank && parts >= owed.rank {
				continue
			}
			f := diag.Finding{
				Span: child.at(own.text), Message: fmt.Sprintf("this is %s, but its parent %s is %s", own, parent.ID.Plain, owed),
				Help: "what justifies the lower level? Raise it, or write the " +
					"decomposition", Related: []diag.Related{parent.related("its parent")},
			}
			if own.before >= owed.rank {
				f.Message += ", and the parts of the decomposition do not add up to that"
			}
			report(child, f)
		}
	}
}
