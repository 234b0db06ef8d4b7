package spec

import (
	"cmp"
	"slices"
	"strings"
)

// Part is something of a requirement, besides its statement, that a format may have no room for.
type Part string

// The parts, named as a Loss names them.
const (
	TitlePart        Part = "title"
	PriorityPart     Part = "priority"
	VerificationPart Part = "verification"
	CriteriaPart     Part = "acceptance criteria"
	NotesPart        Part = "notes"
	AttributesPart   Part = "attributes"
	DeltaPart        Part = "kind of change"
)

// detail is one text of a requirement, with the part that it belongs to and its name as a loss.
type detail struct {
	part       Part
	what, text string
}

func (r *Requirement) details() []detail {
	var all []detail
	add := func(part Part, texts ...string) {
		for _, text := range texts {
			if text != "" {
				all = append(all, detail{part, string(part), text})
			}
		}
	}
	add(TitlePart, r.Title.Plain)
	priority, _ := ParsePriority(r.Priority.Plain)
	add(PriorityPart, cmp.Or(string(priority), r.Priority.Plain))
	add(VerificationPart, r.VerificationText())
	for _, criterion := range r.Criteria {
		add(CriteriaPart, criterion.Title.Plain, criterion.Text.Plain)
	}
	for _, note := range r.Notes {
		add(NotesPart, note.Plain)
	}
	for _, field := range r.Fields() {
		if !field.Value.Empty() {
			all = append(all, detail{AttributesPart, "the field " + strings.TrimSpace(field.Name), field.Value.Plain})
		}
	}
	add(DeltaPart, r.Delta)
	return all
}

func (r *Requirement) lossesOf(isLost func(detail) bool) (losses []Loss) {
	for _, d := range r.details() {
		if isLost(d) {
			losses = append(losses, Loss{r.Name(), d.what})
		}
	}
	return slices.Compact(losses)
}

// Losses returns a Loss for each of some parts that the requirement has.
func (r *Requirement) Losses(parts ...Part) []Loss {
	return r.lossesOf(func(d detail) bool { return slices.Contains(parts, d.part) })
}

// LostIn returns a Loss for each part of the requirement that is missing from what was read back for it, which may be nil.
// A layout may move a part to another field, or a sentence to another place: elsewhere tells whether the file holds a text.
func (r *Requirement) LostIn(back *Requirement, elsewhere func(text string) bool) []Loss {
	var kept []detail
	if back != nil {
		kept = back.details()
	}
	var words map[string]bool
	return r.lossesOf(func(d detail) bool {
		if slices.ContainsFunc(kept, func(k detail) bool { return k.text == d.text }) {
			return false
		}
		if words == nil {
			words = back.words(kept)
		}
		const sentence = 4 // fewer words may stand elsewhere by chance
		own := Words(d.text)
		return slices.ContainsFunc(own, func(word string) bool { return !words[word] }) && (len(own) < sentence || !elsewhere(d.text))
	})
}

// words returns those of some details, and of the headings over the requirement, which may be nil.
func (r *Requirement) words(details []detail) map[string]bool {
	var texts []string
	for _, d := range details {
		texts = append(texts, d.text)
	}
	if r != nil {
		texts = append(texts, r.ID.Plain, r.Pattern.Plain, r.Priority.Plain, r.Area, r.Feature())
		for _, field := range r.Fields() {
			texts = append(texts, field.Name)
		}
	}
	words := map[string]bool{}
	for _, word := range Words(strings.Join(texts, " ")) {
		words[word] = true
	}
	return words
}

// KindsOfLoss returns what was lost, each kind once, in the order in which they come.
func KindsOfLoss(losses []Loss) []string {
	var kinds []string
	seen := map[string]bool{}
	for _, loss := range losses {
		if !seen[loss.What] {
			kinds, seen[loss.What] = append(kinds, loss.What), true
		}
	}
	return kinds
}
