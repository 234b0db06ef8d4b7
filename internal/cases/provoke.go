package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	resources  = words("resource")
	runnables  = words("runnable")
	faultNouns = words("fault")
	screens    = words("screen")
	showings   = words("showing")
	recordings = words("recording")
	lasting    = words("lasting")
)

const tester = "a tester"

// provoker finds the stimulus for a response that always holds, where the response's own words name one.
type provoker struct {
	frame  *meaning.Frame
	actor  english.Words
	action meaning.Action
	verb   english.VerbPhrase
	nodes  []english.Node
	// object is the noun phrase that the verb acts on, if it can stand alone, and after are the phrases that follow it.
	object english.Words
	after  []english.Node
}

func (d *design) provoker(action meaning.Action, nodes []english.Node) *provoker {
	p := &provoker{frame: &d.frame, actor: d.frame.Actor.Lowered(), action: action, verb: action.Verb(), nodes: nodes}
	if at := english.IndexOf(nodes, english.VG) + 1; at > 0 && at < len(nodes) && nodes[at].Kind == english.NP &&
		!nodes[at].Words.Has("it", "them", "no", "only", "its", "their", "itself") && !p.verb.Passive {
		p.object, p.after = nodes[at].Words, nodes[at+1:]
	}
	return p
}

func (d *design) provocation(action meaning.Action, nodes []english.Node) stimulus {
	p := d.provoker(action, nodes)
	if p.actor.Has("no", "none", "only", "nobody", "nothing", "neither", "it", "they", ",") {
		return stimulus{}
	}
	for _, way := range []func() stimulus{p.measure, p.breach, p.offer, p.lack, p.trespass, p.mishap, p.visit, p.run} {
		if s := way(); !s.isEmpty() {
			return s
		}
	}
	return stimulus{}
}

func pronounFor(nouns english.Words, plural string) english.Words {
	if nouns.Plural() || nouns.Has("and") {
		return english.Say(plural)
	}
	return english.Say("it")
}

// measure takes the figure of a deadline or a size.
func (p *provoker) measure() stimulus {
	bounds, action := p.action.Bounds(), p.action.Words
	if len(bounds) == 0 || p.action.Negated || analysed.In(action) || analysed.In(p.actor) {
		return stimulus{}
	}
	deadline := slices.IndexFunc(bounds, func(q english.Quantity) bool { return isDeadline(action, q) })
	switch q := bounds[max(deadline, 0)]; {
	case deadline >= 0 && q.Start > 0 && action[q.Figure].Depth == 0 && !action[:q.Start].Has(",", "(", ":", ";"):
		deed := action[:q.Start]
		if last := deed.Token(len(deed) - 1); last.Class == english.Preposition && last.Lower == "in" {
			deed = deed[:len(deed)-1]
		} else if action.At(q.Start) != "within" && action.At(q.Start) != "in" {
			return stimulus{}
		}
		if action.At(q.End) == "of" {
			until := p.frame.Outcome(meaning.Action{Words: deed}, true)
			return stimulus{when: []string{tester + " measures the time from " + action[q.End+1:].String() + " until " + until.String()}}
		}
		return stimulus{when: []string{tester + " measures the time for " + p.actor.String() + " to " + deed.String()}}
	case p.verb.Lemma == "be" && q.Start == 1 && q.Comparator != "" && q.Dimension != english.Time:
		return stimulus{when: []string{tester + " measures " + p.actor.String()}}
	}
	return stimulus{}
}

func isDeadline(action english.Words, q english.Quantity) bool {
	return q.Dimension == english.Time && (q.Comparator == english.AtMost || q.Comparator == english.Below) && action.At(q.Start-1) != "for"
}

// breach tries what a check or a demand is there to stop: "validate that the name is unique", "require plugins to be signed".
func (p *provoker) breach() stimulus {
	checks, rest := p.verb.Lemma == "validate" || p.verb.Lemma == "verify", english.Words(p.verb.Rest)
	if p.action.Negated || p.verb.Passive || strings.Contains(p.actor.String(), "test") || rest.Has("and", ",", ":", "before", "after") {
		return stimulus{}
	}
	var broken english.Words
	ok, then := false, english.Finite(p.actor, "find").String()+" it invalid"
	switch isLast := p.object != nil && len(p.after) == 1; {
	case checks && rest.At(0) == "that":
		broken, ok = english.Negate(rest[1:].AsClause())
		ok = ok && english.IsClause(broken)
	case checks && rest.At(0) == "the" && rest.Last() == "exists":
		broken, ok = english.Negate(rest.AsClause())
	case checks && isLast && p.after[0].Words.At(0) == "against" && isDefinite(p.object.From(1)):
		broken, ok = english.Join(english.Finite(p.object, "do not conform to"), p.after[0].Body()), true
	case p.verb.Lemma == "require" && isLast && p.after[0].Kind == english.Infinitive:
		// "require users to sign in", and not "require a password to sign in".
		broken, ok = english.Present(p.after[0].Body().AsAction(), p.object.Plural(), true)
		ok = ok && !p.after[0].Body().Has("to") && (p.object.IsPerson() || p.object.Plural() || p.after[0].Body().At(0) == "be")
		broken, then = english.Join(p.object, broken), english.Finite(p.actor, "refuse").String()+" to go on"
	}
	if !ok {
		return stimulus{}
	}
	return stimulus{when: []string{broken.String()}, then: then}
}

// offer hands over what is to be taken or refused, where a clause says which input that is: "reject codes that have expired".
func (p *provoker) offer() stimulus {
	if !gates.Has(p.verb.Lemma) || p.object == nil || len(p.after) != 1 || p.object.IsPerson() || p.after[0].Words.Has("and") {
		return stimulus{}
	}
	switch n := p.after[0]; {
	case n.Kind == english.Embedded && slices.Contains([]string{"that", "which", "whose"}, n.Words.At(0)),
		n.Kind == english.Participial && n.Lead == 0 && n.Words.At(0) != "using",
		n.Kind == english.PP && (n.Words.At(0) == "with" || n.Words.At(0) == "without") && gates.Value(p.verb.Lemma) == "refuses":
		action := p.action
		action.Words = english.Join(action.Words[:len(action.Words)-len(p.verb.Rest)], pronounFor(p.object, "them"))
		return stimulus{when: []string{english.Join(english.Finite(p.actor, "be given"), p.verb.Rest).String()},
			then: p.frame.Outcome(action, true).String()}
	}
	return stimulus{}
}

// lack takes away what a response is to do without: "work without a network connection".
func (p *provoker) lack() stimulus {
	for _, n := range p.nodes {
		missing := n.Body()
		if missing.At(0) == "requiring" || missing.At(0) == "needing" {
			missing = missing[1:]
		}
		if n.Words.At(0) == "without" && len(missing) > 0 && resources.Has(missing.Head()) && missing.HeadIndex() == len(missing)-1 &&
			(missing[0].Class != english.Verb) {
			if missing[0].Class == english.Determiner {
				missing = missing[1:]
			}
			return stimulus{given: []string{"there is no " + missing.String()}}
		}
	}
	return stimulus{}
}

// trespass tries a way in that is to be shut: "deny guests access to the settings".
func (p *provoker) trespass() stimulus {
	rest := english.Words(p.verb.Rest)
	at := rest.Index("access")
	if p.verb.Lemma != "deny" || p.verb.Passive || p.action.Negated || at < 1 || rest.At(at+1) != "to" || rest.Has("unless", "if", "when", "except") {
		return stimulus{}
	}
	attempt := english.Join(english.Finite(rest[:at].AsNouns(), "try"), english.Say("to access"), rest[at+2:])
	return stimulus{when: []string{attempt.String()}, then: english.Finite(p.actor, "deny").String() + " access"}
}

// mishap brings about one of the faults that are all to be recorded: "log all sign-in failures".
func (p *provoker) mishap() stimulus {
	if !recordings.Has(p.verb.Lemma) || p.action.Negated || !universals.Has(p.object.At(0)) || !faultNouns.Has(p.object.Head()) ||
		p.object.HeadIndex() != len(p.object)-1 || slices.ContainsFunc(p.after, func(n english.Node) bool { return n.Kind != english.PP || n.Words.Has("their") }) {
		return stimulus{}
	}
	last := p.object[len(p.object)-1]
	one := english.Join(p.object[1:len(p.object)-1], english.Words{last.Respelt(english.Singular(last.Text))})
	action := meaning.Action{Words: english.Join(p.verb.Group, english.Say("it"), english.WordsOf(p.after))}
	return stimulus{when: []string{english.Article(one[0].Text) + " " + one.String() + " occurs"}, then: p.frame.Outcome(action, true).String()}
}

// visit opens the screen that is to show something: "the history page SHALL list the bills", "show a total on the dashboard".
func (p *provoker) visit() stimulus {
	screen := p.actor
	if n := len(p.after) - 1; n >= 0 && p.after[n].Kind == english.PP && p.after[n].Opener().Has("on", "in") && !screens.Has(screen.Head()) {
		screen = p.after[n].Body()
	}
	if !showings.Has(p.verb.Lemma) || p.verb.Passive || !screens.Has(screen.Head()) || screen.Plural() ||
		screen.Has("a", "an", "each", "every") || screen.HeadIndex() != len(screen)-1 || p.action.Words.Has("when", "if", "while", "during", "after") {
		return stimulus{}
	}
	return stimulus{when: []string{"a user opens " + english.WithDefinite(screen).String()}}
}

// run starts what does its work by being run, or restarts what is to remember.
func (p *provoker) run() stimulus {
	switch {
	case p.verb.Passive || p.action.Negated:
	case lasting.Has(p.verb.Lemma) && p.actor.IsSystem() && p.object != nil && len(p.after) == 0:
		return stimulus{when: []string{english.Finite(p.actor, "be restarted").String()},
			then: english.Join(english.Finite(english.WithDefinite(p.object), "be"), english.Say("as before")).String()}
	case runnables.Has(p.actor.Head()) && !inspected.Has(p.verb.Lemma) && !statives.Has(p.verb.Lemma) && p.verb.Lemma != "run":
		return stimulus{when: []string{english.Finite(p.actor, "be run").String()}}
	}
	return stimulus{}
}

// resultOf returns what holds once a deed is done: "the room is booked" for "book a room". It is "" where that is not sure.
func resultOf(deed english.Words) string {
	action := meaning.Action{Words: deed.AsAction()}
	verb, nodes := action.Verb(), action.Phrases()
	isOpen := func(n english.Node) bool {
		return n.Kind != english.PP && n.Kind != english.Parenthetical && n.Kind != english.Participial || n.Words.Has("their", "his", "her")
	}
	if len(nodes) < 2 || len(nodes[0].Words) != 1 || nodes[0].Kind != english.VG || nodes[1].Kind != english.NP ||
		statives.Has(verb.Lemma) ||
		len(action.Bounds()) == 0 && slices.ContainsFunc(nodes[2:], isOpen) || action.Words.Has("and", "or") && len(nodes) > 2 ||
		nodes[1].Words.Token(0).Class == english.Pronoun && len(nodes[1].Words) == 1 {
		return ""
	}
	object, rest := nodes[1].Words, english.WordsOf(nodes[2:])
	switch {
	case len(action.Bounds()) > 0:
		if q := action.Bounds()[0]; q.Start == 1 && q.Figure < len(object) { // "up to 5 files"
			object = english.Join(english.Say("the"), object[q.Figure:])
		}
		object, rest = english.Anaphor(object), nil
	case english.IsArticle(object.At(0)) || object.At(0) == "their" || object.At(0) == "multiple":
		object = english.Join(english.Say("the"), object[1:])
	case object.Token(0).Class != english.Determiner && object.Token(0).Class != english.Numeral && object.Token(0).Kind == english.Word:
		object = english.Join(english.Say("the"), object)
	}
	if len(object) == 0 {
		return ""
	}
	if object.Opens("the", "own") {
		object = object.Replace(1, 2, nil)
	}
	participle := english.Inflect(verb.Lemma, english.Participle)
	if looks.Has(verb.Lemma) {
		participle = "shown"
	}
	return english.Join(english.Finite(object, "be "+participle), rest).String()
}
