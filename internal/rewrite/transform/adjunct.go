package transform

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	scheduleWords = list("schedule-word")
	plainAdjuncts = list("plain-adjunct")
)

// placeAdjuncts moves the openings that are surely no conditions into the response. The others stay where they are.
func (s *Sentence) placeAdjuncts(d *demand) {
	var moved words
	for _, n := range d.adjuncts {
		isSchedule := (len(english.Quantities(n.Words)) > 0 || n.Words.Opens("once", "a")) &&
			(scheduleWords.In(n.Words) || n.Kind == english.NP)
		hasOwnVerb := english.IndexOf(n.Parts, english.VG) == 1 // "for any files are not deleted"
		if plainAdjuncts.Opens(n.Words) && !hasOwnVerb || isSchedule || n.Kind == english.AdvP && len(n.Parts) == 0 {
			moved = join(moved, say(","), n.Words)
			continue
		}
		s.doubt(Ambiguous, "is %s a condition? if so, is it an event, a state, a fault or a variant?", quote(n.Words))
		d.lead = join(d.lead, n.Words, say(","))
	}
	if moved == nil || d.tied {
		return
	}
	// At the end of a long response the phrase would seem to belong to its last words.
	last := d.parts[len(d.parts)-1]
	if len(d.parts) <= 4 && !last.Nests() && last.Kind != english.Enumeration && len(d.adjuncts) == 1 && len(s.demands) == 1 &&
		!moved.Has("any") {
		d.parts = append(d.parts, phrase(english.PP, moved[1:]))
	} else {
		d.parts = slices.Insert(d.parts, 0, phrase(english.Parenthetical, join(moved, say(","))))
	}
}

// keepHead leaves all that stands before the verb as the author wrote it.
func (s *Sentence) keepHead(d *demand) {
	d.lead = d.tree.Words[:len(d.tree.Words)-len(d.tree.Main)]
	for _, aside := range d.tree.Asides {
		if d.tree.Main.At(len(d.subject)) == "," || d.tree.Main.At(len(d.subject)+1) == "," {
			aside.Words = join(say(","), aside.Words, say(","))
		}
		d.subject = join(d.subject, aside.Words)
	}
	if len(d.tree.Subject) == 0 {
		d.subject = s.System
	}
}

// innerModals words the "must" of a relative clause in another way, since a statement has only its own.
func (s *Sentence) innerModals(d *demand) {
	for i := 1; i < len(d.parts); i++ {
		d.parts[i].Words = withoutInnerModal(d.parts[i-1].Body(), d.parts[i])
	}
	if parts := d.tree.Subject; len(parts) == 2 && d.keepsSubject() {
		d.subject = join(d.subject[:len(parts[0].Words)], withoutInnerModal(parts[0].Words, parts[1]))
	}
	parts := []words{d.action()}
	for _, c := range d.conditions {
		parts = append(parts, c.Words)
	}
	for _, w := range parts {
		if at := w.Index("shall", "must", "should"); at >= 0 && !s.unparsed {
			s.doubt(Ambiguous, "is %s a requirement of its own?", quote(w[max(at-2, 0):min(at+3, len(w))]))
		}
	}
	if clause := secondClause(d.action()); clause != nil {
		s.doubt(Ambiguous, "is %s a requirement of its own?", quote(clause))
	}
}

// secondClause returns a clause that has been joined on: "and friends can chat", ", each object takes one tile".
func secondClause(action words) words {
	const longestSubject = 3
	for i := range action {
		if action[i].Class == english.Subordinator {
			return nil
		}
		rest := action[i+1:]
		modal := slices.IndexFunc(rest, func(t english.Token) bool { return t.Entry().Likeliest() > english.Determiner && t.Lower != "of" })
		if action.At(i) == "and" && action[i].Depth == 0 && modal > 0 && rest[modal].Entry().Can(english.Modal) {
			return rest
		}
		if action.At(i) == "," && action[i].Depth == 0 && english.IsDeterminer(rest.At(0)) && !rest.Has(",", "and", "or") {
			if verb, _ := english.MainVerb(rest.AsClause()); verb.Form == english.Third && len(verb.Subject) <= longestSubject && len(verb.Rest) > 0 {
				return rest
			}
		}
	}
	return nil
}

func withoutInnerModal(noun words, n node) words {
	isRelative := n.Kind == english.Embedded && n.Words.OpensWith("that", "which", "who") && noun.Token(len(noun)-1).Class == english.Noun
	if !isRelative || n.Words.Token(1).Force() < english.StrongModal || n.Words.At(2) == "not" || noun.Has("of") {
		return n.Words
	}
	return n.Words.Replace(1, 2, say(english.Agree("be", noun.Plural())+" to"))
}
