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

var given, httpMethods, generic, widgets = list("given"), list("http-method"), list("generic"), list("widget")

// context is the same for the statements under one parent, user story, heading or list item.
func (s *statement) context() (k sense.Key) {
	r := s.requirement
	for _, parent := range r.Parents {
		k += sense.KeyOf(spec.IDKey(parent.Plain))
	}
	if k != 0 {
		return k
	}
	// "Q-2.1" and "Q-2a" are children of Q-2. Such numbers start again in each file.
	if parent := strings.TrimRight(r.ID.Plain, "abcdefghij"); r.Group == nil && parent != r.ID.Plain && spec.LeadingID(parent) > 0 {
		k = sense.KeyOf(parent)
	} else if dot := strings.LastIndexByte(r.ID.Plain, '.'); dot > 0 && r.Group == nil {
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
	return k + sense.KeyOf(r.Feature()) + s.parentItem()
}

// parentItem returns the key of the list item that a requirement is nested in, such as "Viewpoint: shop owner", or 0.
// It goes by the item's place, since the same words may stand under several others.
func (s *statement) parentItem() sense.Key {
	prose, start := s.doc.Prose, s.requirement.Span.Start
	next, _ := slices.BinarySearchFunc(prose, start, func(p spec.Prose, at int) int { return p.Text.Whole().Start - at })
	indent := func(at int) int {
		line := s.doc.File.Slice(s.doc.File.LineAt(at))
		return len(line) - len(strings.TrimLeft(line, " \t"))
	}
	for i := next - 1; i >= max(next-window, 0) && prose[i].Item; i-- {
		if at := prose[i].Text.Whole().Start; indent(at) < indent(start) {
			return sense.KeyOf(s.doc.File.Path).Then(sense.Key(at))
		}
	}
	return 0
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
		object = object.From(max(len(object)-1, 0)) // "10 results"
	}
	return len(r.Terms(object)) < 2 && generic.Has(sense.Stem(object.Token(len(object)-1)))
}

// areOfTwoStories reports actions of two user stories, each of which has a page or list of its own to mean.
func (r *reader) areOfTwoStories(a, b *action) bool {
	x, y := a.statement.requirement.Group, b.statement.requirement.Group
	return x != y && x != nil && y != nil && a.Change == nil && r.effect(a).Value != nil && (a.topic == 0 || r.isGeneric(a))
}

// isPassingLock reports a control that is off for as long as something lasts, which goes without saying where it is turned on.
func isPassingLock(lock, other *action) bool {
	x, y := lock.statement.Clauses, other.statement.Clauses
	if lock.Lemma != "disable" || !widgets.Has(gist.FirstPhrase(lock.Object).Last()) || len(x) == 0 || len(y) == 0 {
		return false
	}
	return x[0].Kind != y[0].Kind || x[0].Body.Text != y[0].Body.Text && strings.HasSuffix(x[0].Body.Text, "ing")
}

// isOfItsOwnThing reports a value for what only the condition names, against one for the system: "when displaying buttons, use…".
// So is a ban on one occasion, against a response that names its own: "send a note for each sale".
func isOfItsOwnThing(special, general *action) bool {
	clauses := special.statement.Clauses
	if len(clauses) != 1 || len(general.statement.Clauses) > 0 || general.IsAlways() || special.Verb.Word != general.Verb.Word {
		return false
	}
	return special.Stance() == general.Stance() && english.Words(clauses[0].Body.Tokens).Token(0).Entry().Is(english.Gerund) ||
		special.Forbids && !general.Forbids && !general.statement.hasFigure && general.Object.Has("for", "upon", "after")
}

// isLoose reports a sentence with no ID or title in running text, where it may be an example or a step, and lean on what is around it.
func (s *statement) isLoose() bool {
	q := s.requirement
	return q.Name() == "" && (s.doc.Layout == spec.Freeform || s.doc.Layout == spec.Table && len(q.Attributes) == 0)
}

// mayHoldApart reports whether something that was not read may confine one of two clashing actions to an occasion of its own:
// the text around it, or its heading.
func (r *reader) mayHoldApart(a, b *action) bool {
	leans := func(own, other *action) bool {
		s := own.statement
		switch {
		case len(s.Clauses) > 0:
			return false
		case s.isLoose():
			return true
		case s.doc != other.statement.doc || s.context() == other.statement.context():
			return false
		}
		figures := r.effect(own).Figures
		isUnnamed := r.isGeneric(own) || own.StatesProperty() && len(s.System.Tokens) == 1 && quantityNouns.In(s.System.Tokens) ||
			len(figures) > 0 && figures[0].Role == gist.Status
		isTurned := len(other.statement.Clauses) == 0 && gist.Opposite(&own.Claim, &other.Claim) && len(figures) == 0
		return isUnnamed || isTurned || slices.ContainsFunc(strings.Fields(strings.ToLower(s.requirement.Feature())), gist.IsStateNoun)
	}
	return leans(a, b) || leans(b, a)
}

// standApart reports two clashing actions that their headings or parent items may well keep apart, which is too little for a finding.
func (r *reader) standApart(a, b *action) bool {
	x, y := a.statement, b.statement
	if x.doc == y.doc && x.isLoose() && y.isLoose() && x.parentItem() != y.parentItem() {
		return true
	}
	return x.context() != y.context() && r.mayHoldApart(a, b)
}

// repeatSeverity says how much it matters that one statement repeats another, or Off. Under another heading it may be meant for
// another screen or command; an error case surely is, and a child stands for its own parent.
func repeatSeverity(a, b *statement) diag.Severity {
	together := a.requirement == b.requirement || a.place() == b.place()
	switch {
	case isReprint(a, b), leadToTwoThings(a, b):
		return diag.Off
	case together && !areInTwoTexts(a, b) && !a.isLoose() && !b.isLoose():
		return diag.Warning
	case !together && (len(a.requirement.Parents)+len(b.requirement.Parents) > 0 || a.isErrorCase() || b.isErrorCase()):
		return diag.Off
	}
	return diag.Info
}

// isReprint reports a requirement that a later section prints again under its own name, as a summary or a new draft does.
// OpenSpec has no place for that.
func isReprint(a, b *statement) bool {
	x, y := a.requirement, b.requirement
	if a.doc != b.doc || a.doc.Layout == spec.OpenSpec || x.Name() == "" || x.Name() != y.Name() {
		return false
	}
	section := func(q *spec.Requirement) int {
		i, _ := slices.BinarySearchFunc(a.doc.Sections, q.Span.Start, func(s spec.Section, at int) int { return s.Span.Start - at })
		return i
	}
	return section(x) != section(y)
}

// leadToTwoThings reports two requirements whose substance is in what follows their statement, and differs:
// the list after a colon, or the scenarios of a statement with no condition and no figure.
func leadToTwoThings(a, b *statement) bool {
	x, y := a.requirement, b.requirement
	if strings.HasSuffix(x.Statement.Text.Plain, ":") && strings.HasSuffix(y.Statement.Text.Plain, ":") {
		return !slices.Equal(a.following(), b.following())
	}
	isShared := func(c spec.Criterion) bool {
		return c.Title.Empty() || slices.ContainsFunc(y.Criteria, func(d spec.Criterion) bool { return d.Text.Plain == c.Text.Plain })
	}
	return len(a.Clauses) == 0 && !a.hasFigure && x.Title.Plain != y.Title.Plain &&
		len(x.Criteria) > 0 && len(y.Criteria) > 0 && !slices.ContainsFunc(x.Criteria, isShared)
}

// following returns the words of a requirement's block after its statement.
func (s *statement) following() []string {
	rest := s.requirement.Span
	rest.Start = min(s.requirement.Statement.Text.Whole().End, rest.End)
	return strings.Fields(s.doc.File.Slice(rest))
}

// areInTwoTexts reports two statements that each stand among other sentences, which differ and may give them two meanings.
func areInTwoTexts(a, b *statement) bool {
	x, y := a.requirement.Statement.Text.Plain, b.requirement.Statement.Text.Plain
	if a.requirement == b.requirement {
		return len(a.written.Text)+len(" ")+len(b.written.Text) < len(x)
	}
	return x != y && len(a.written.Text) < len(x) && len(b.written.Text) < len(y)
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
