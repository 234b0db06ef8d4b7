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

var given, httpMethods, generic = list("given"), list("http-method"), list("generic")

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
	return x != y && x != nil && y != nil && a.Change == nil && r.effect(a).Value != nil &&
		(len(gist.FirstPhrase(a.Object)) == 0 || r.isGeneric(a))
}

// repeatSeverity says how much it matters that one statement repeats another. Under another heading it may be meant for
// another screen or command; an error case surely is, and a child stands for its own parent.
func repeatSeverity(a, b *statement) (severity diag.Severity, matters bool) {
	switch {
	case a.requirement == b.requirement, a.place() == b.place():
		return diag.Warning, true
	case len(a.requirement.Parents)+len(b.requirement.Parents) > 0, a.isErrorCase(), b.isErrorCase():
		return diag.Off, false
	}
	return diag.Info, true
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
