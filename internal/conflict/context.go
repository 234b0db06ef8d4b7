package conflict

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

var given, httpMethods, generic, gestures = list("given"), list("http-method"), list("generic"), list("gesture")

// context is the same for the statements under one parent, user story or heading.
func (s *statement) context() (k sense.Key) {
	r := s.requirement
	for _, parent := range r.Parents {
		k += sense.KeyOf(spec.IDKey(parent.Plain))
	}
	if k != 0 {
		return k
	}
	// "Q-2.1" is a child of Q-2. Such numbers start again in each file.
	if dot := strings.LastIndexByte(r.ID.Plain, '.'); dot > 0 && r.Group == nil {
		k = sense.KeyOf(r.ID.Plain[:dot])
	} else if r.Group != nil {
		k = sense.KeyOf(r.Group.ID.Plain)
	}
	if k != 0 {
		k += sense.KeyOf(s.doc.File.Path)
	}
	// Each module may have a prefix of its own. FR and NFR are no modules.
	if id, _ := spec.ParseID(r.ID.Plain); id.Prefix != "FR" && id.Prefix != "NFR" {
		k += sense.KeyOf(id.Prefix) - sense.KeyOf("")
	}
	return k + sense.KeyOf(r.Feature())
}

// leansOnContext reports a statement about a request that only its parent or heading names.
func (s *statement) leansOnContext() bool {
	if s.isErrorCase() {
		return given.In(s.Clauses[0].Body.Tokens) || s.hasFigure && slices.ContainsFunc(s.Response.Tokens, isErrorStatus)
	}
	return namesEndpoint(s.requirement.Feature())
}

// isOfAPart reports a later sentence about a part of what the first is about: "The `limit` parameter shall default to 20".
func (s *statement) isOfAPart() bool {
	first := &s.requirement.Statement.Syntax.Sentences[0]
	return s.written != first && !strings.EqualFold(s.System.Text, first.System.Text) && !english.Words(s.System.Tokens).IsWholeSystem()
}

func (s *statement) isErrorCase() bool { return len(s.Clauses) == 1 && s.Clauses[0].Kind == syntax.If }

func isErrorStatus(t english.Token) bool {
	return t.Kind == english.Number && len(t.Text) == 3 && (t.Text[0] == '4' || t.Text[0] == '5') && t.Text[1] < '3'
}

// namesEndpoint reports a heading such as "POST /bookings".
func namesEndpoint(heading string) bool {
	slash := strings.IndexByte(heading, '/')
	if slash < 0 {
		return false
	}
	before := strings.Fields(strings.ToLower(strings.ReplaceAll(heading[:slash], "`", "")))
	return len(before) == 0 || httpMethods.Has(before[len(before)-1])
}

// isGeneric reports an object of which each feature has its own: "the list", "the request".
func (r *reader) isGeneric(a *action) bool {
	object := gist.FirstPhrase(a.Object)
	if figures := r.effect(a).Figures; len(figures) > 0 && figures[0].Start == 0 {
		object = object.From(len(object) - 1) // "10 results"
	}
	return len(r.Terms(object)) < 2 && generic.Has(sense.Stem(object.Token(len(object)-1)))
}

// areOfTwoStories reports actions of two user stories, each of which has a page or list of its own to mean.
func (r *reader) areOfTwoStories(a, b *action) bool {
	x, y := a.statement.requirement.Group, b.statement.requirement.Group
	if x == y || x == nil || y == nil || a.Change != nil {
		return false
	}
	object := gist.FirstPhrase(a.Object)
	// That a control is off while something is under way goes without saying in the other story.
	isControl := object.Last() == "button" && len(a.statement.Clauses) > 0 && len(b.statement.Clauses) > 0 &&
		a.statement.Clauses[0].Kind != b.statement.Clauses[0].Kind
	return isControl || r.effect(a).Value != nil && (len(object) == 0 || r.isGeneric(a))
}

// isOfItsOwnThing reports a value for what only the condition names, against one for the system: "when displaying buttons, use…".
func (r *reader) isOfItsOwnThing(special, general *action) bool {
	clauses := special.statement.Clauses
	isSameDeed := special.Stance() == general.Stance() && special.Verb.Word == general.Verb.Word
	return isSameDeed && len(clauses) == 1 && len(general.statement.Clauses) == 0 && !general.IsAlways() &&
		english.Words(clauses[0].Body.Tokens).Token(0).Entry().Is(english.Gerund)
}

// repeatSeverity says how much it matters that one statement repeats another, or Off. Under another heading it may be meant for
// another screen or command; an error case surely is, and a child stands for its own parent.
func (r *reader) repeatSeverity(a, b *statement) diag.Severity {
	switch {
	case (a.requirement == b.requirement || a.place() == b.place()) && areInTwoTexts(a, b):
		return diag.Info
	case a.requirement == b.requirement || a.place() == b.place():
		return diag.Warning
	case len(a.requirement.Parents)+len(b.requirement.Parents) > 0, a.isErrorCase(), b.isErrorCase():
		return diag.Off
	case a.doc == b.doc && r.namesItsOccasion(a) && r.namesItsOccasion(b) && !r.areParallel(a, b):
		return diag.Warning
	}
	return diag.Info
}

// areInTwoTexts reports two statements that each stand among other sentences, which differ and may give them two meanings.
func areInTwoTexts(a, b *statement) bool {
	x, y := a.requirement.Statement.Text.Plain, b.requirement.Statement.Text.Plain
	if a.requirement == b.requirement {
		return len(a.written.Text)+len(" ")+len(b.written.Text) < len(x)
	}
	return x != y && len(a.written.Text) < len(x) && len(b.written.Text) < len(y)
}

// namesItsOccasion reports a trigger that means the same under any heading, as "a player resets their account" does,
// and "the user clicks Save" or "the request fails" does not.
func (r *reader) namesItsOccasion(s *statement) bool {
	isAlone := len(s.requirement.Statement.Syntax.Sentences) == 1
	if !isAlone || len(s.Clauses) != 1 || s.Clauses[0].Kind != syntax.When || isErrorClause(s.Clauses[0]) {
		return false
	}
	w := english.Words(s.Clauses[0].Body.Tokens)
	v, _ := english.MainVerb(w)
	isEvent := v.Lemma != "" && v.Lemma != "be" && !v.Negated && english.AspectOf(w) < english.State && !gestures.Has(v.Lemma)
	// "The export" is that of its own story, and so is "an export".
	return isEvent && slices.ContainsFunc(english.NounPhrases(w), func(p english.NounPhrase) bool {
		t := w[p.Head()]
		return w.At(p.Start) != "the" && !t.Entry().Person() && t.Entry().Verbiness() < 2 && !isGenericNoun(t)
	})
}

// areParallel reports two statements whose sections have titles or other statements alike too:
// one was made from the other, for another thing.
func (r *reader) areParallel(a, b *statement) bool {
	others := append(r.termsAround(b), r.deed(english.NounsOf(b.requirement.Feature())))
	return slices.ContainsFunc(append(r.termsAround(a), r.deed(english.NounsOf(a.requirement.Feature()))), func(own sense.Terms) bool {
		return slices.ContainsFunc(others, func(other sense.Terms) bool {
			shared := len(slices.DeleteFunc(slices.Clone(own), func(k sense.Key) bool { return !slices.Contains(other, k) }))
			return shared > 0 && 3*shared >= 2*max(len(own), len(other))
		})
	})
}

// termsAround returns the terms of the nearest other statements under the same heading.
func (r *reader) termsAround(s *statement) (all []sense.Terms) {
	const reach = 10
	for i := max(s.order-reach, 0); i < min(s.order+reach, len(r.statements)); i++ {
		if other := &r.statements[i]; other.requirement != s.requirement && other.context() == s.context() {
			all = append(all, slices.DeleteFunc(r.deed(other.Tokens), func(k sense.Key) bool {
				return slices.Contains(r.Terms(other.System.Tokens), k)
			}))
		}
	}
	return all
}

// areOneRequirement reports two sentences of one requirement, or two versions of one in OpenSpec changes.
func areOneRequirement(a, b *statement) bool {
	if a.doc == b.doc || a.requirement.Title.Empty() || a.requirement.Title.Plain != b.requirement.Title.Plain {
		return a.requirement == b.requirement
	}
	base := func(doc *spec.Document) string {
		change, _ := spec.ChangeOf(doc.File.Path)
		return cmp.Or(change.Base, doc.File.Path)
	}
	return base(a.doc) == base(b.doc)
}
