package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	loads                 = words("load")
	grantings             = words("granting")
	capabilities          = words("capability")
	gates                 = words("gate")
	participialAdjectives = words("participial-adjective")
	occasions             = words("occasion")
)

// stimulus is what a tester does to see a response that no trigger brings about. It is made of the response's own words.
type stimulus struct {
	given, when []string
	// then stands for the whole response, where that would only say the When again.
	then string
	// input is a When that may hold a limit. inside is the outcome within it, and outside that beyond it.
	input           english.Words
	inside, outside string
}

// limits returns the cases on both sides of a limit on input: "accept up to 10 files".
func (s stimulus) limits(normal Case) []Case {
	if s.input == nil {
		return nil
	}
	atom := &meaning.Atom{Words: s.input.AsClause()}
	b := boundOf(atom)
	// To take at least so much is not to refuse less, and a time is a deadline.
	if b == nil || b.quantity.Dimension == english.Time ||
		b.quantity.Comparator == english.AtLeast && !strings.Contains(s.inside, "refuse") {
		return nil
	}
	var cases []Case
	for _, p := range b.points() {
		c, step := normal, b.at(p)
		c.When, c.Then, c.label, c.trial = []string{step}, []string{s.inside}, step, trial{p.String(), step, s.input.String()}
		if c.Applies = b.holdsAt(p); c.Applies {
			cases = slices.Insert(cases, 0, c)
		} else {
			c.Then, c.Inferred = []string{s.outside}, true
			cases = append(cases, c)
		}
	}
	return cases
}

func (s stimulus) seen(outcomes []string) []string {
	if s.then == "" {
		return outcomes
	}
	return append([]string{s.then}, outcomes[1:]...)
}

func (d *design) stimulusOf() stimulus {
	action := actionsOf(&d.frame)[0]
	triggered := false
	for i := range d.conditions {
		triggered = triggered || d.isTrigger(i)
	}
	var s stimulus
	if action.Words, _ = cutOtherDemand(action.Words); !english.IsEnglish(action.Words) || action.Words.Has("shall") {
		return s
	}
	if !triggered {
		nodes := action.Phrases()
		if s = d.attempt(action); s.when == nil {
			s = d.occasion(action, nodes)
		}
		if s.when == nil && len(d.conditions) == 0 {
			s = d.examination(action, nodes)
		}
	}
	if load := loadOf(action.Words); load != nil {
		s.given = append(s.given, load.String())
	}
	return s
}

// attempt turns "allow a guest to book a room" into "a guest tries to book a room".
func (d *design) attempt(action meaning.Action) stimulus {
	actor := d.frame.Actor.Lowered()
	var s stimulus
	who, deed, granted := d.deedOf(action.Words)
	switch verb := action.Verb(); {
	case deed != nil:
		s.input = english.Join(english.Finite(who, "try"), english.Say("to"), deed)
		s.inside, s.outside = "the attempt succeeds", english.Finite(actor, "refuse").String()+" the attempt"
	case gates.Has(verb.Lemma) && !verb.Passive && len(action.Bounds()) == 1 && action.Bounds()[0].Comparator != "" &&
		len(d.conditions) == 0:
		s.input, granted = english.Join(english.Finite(actor, "be given"), verb.Rest), gates.Value(verb.Lemma) == "takes"
		s.inside, s.outside = english.Finite(actor, "accept").String()+" the input", english.Finite(actor, "refuse").String()+" the input"
	default:
		return s
	}
	if s.when = []string{s.input.String()}; granted == action.Negated {
		s.inside, s.outside = s.outside, s.inside
	}
	if len(d.conditions) > 0 || len(d.frame.Actions) > 1 {
		s.input = nil
	}
	if len(d.conditions) == 0 && deed != nil {
		s.then = s.inside
	}
	return s
}

// deedOf returns who is let, or not let, to do what.
func (d *design) deedOf(action english.Words) (who, deed english.Words, granted bool) {
	if rest, _, ok := capabilities.Cut(action); ok && rest.At(0) != "be" && len(rest) > 0 {
		if d.frame.Actor.IsPerson() {
			return d.frame.Actor.Lowered(), rest, true
		}
		if action.At(0) == "provide" || action.At(0) == "make" {
			return english.NounsOf("a user"), rest, true
		}
	}
	rest, link, ok := grantings.Cut(action)
	if !ok {
		return nil, nil, false
	}
	granted = link != "from"
	if rest.Token(0).Entry().Is(english.Gerund) && link != "let" && rest.Token(1).Class != english.Conjunction && rest.At(1) != "," {
		return english.NounsOf("a user"), plainForm(rest), granted
	}
	phrase, named := english.NounPhraseAt(rest, 0)
	if who = rest[:phrase.End]; named && (who.At(0) == "nobody" || who.At(0) == "no") {
		who, granted = english.NounsOf("a user"), !granted
	}
	switch {
	case !named || phrase.End+1 >= len(rest) || rest.At(phrase.End+1) == "be" || rest.At(phrase.End+1) == "have":
	case link == "let" && who.IsPerson() && rest[phrase.End].Entry().Is(english.Base) && rest.At(phrase.End) != "know":
		return who, rest[phrase.End:], granted
	case rest.At(phrase.End) == link && (link == "from" || rest[phrase.End].Class == english.Particle):
		return who, plainForm(rest[phrase.End+1:]), granted
	}
	return nil, nil, false
}

// plainForm turns "sorting the list" into "sort the list". It returns nil if other verbs would have to follow suit.
func plainForm(deed english.Words) english.Words {
	if !strings.HasSuffix(deed.At(0), "ing") || !deed[0].Entry().Is(english.Gerund) {
		return deed
	}
	if len(deed) < 2 || deed.At(1) == "of" || participialAdjectives.Has(deed.At(0)) ||
		deed.Token(deed.Index("and", "or", ",")+1).Form == english.Gerund && deed.Has("and", "or", ",") {
		return nil
	}
	return english.Join(english.Say(english.VerbLemma(deed.At(0))), deed[1:])
}

// occasion finds the time that a response names: "every 15 minutes", "on startup", "after the upload ends".
func (d *design) occasion(action meaning.Action, nodes []english.Node) stimulus {
	for i, n := range nodes {
		if step := d.moment(n); step != nil {
			if n.Words.At(0) != "before" && i > 0 && nodes[min(i+1, len(nodes)-1)].Words.At(0) != "or" {
				action.Words = english.Join(english.WordsOf(nodes[:i]), english.WordsOf(nodes[i+1:])).Trimmed()
			}
			return stimulus{when: []string{step.String()}, then: d.frame.Outcome(action, true).String()}
		}
		if m, ok := occasions.At(n.Words, 0); ok && m.End == len(n.Words) {
			return stimulus{when: []string{m.Label}}
		}
		for _, q := range english.Quantities(n.Words) {
			if q.Comparator == english.Every && q.Dimension == english.Time {
				return stimulus{when: []string{"several periods of " + n.Words[q.Figure:q.End].String() + " pass"}}
			}
		}
	}
	return stimulus{}
}

// moment words the time that a phrase names: "before sending a notice", "during an audit", "after 5 minutes of inactivity".
func (d *design) moment(n english.Node) english.Words {
	opener, body := n.Opener().String(), n.Body()
	switch {
	case n.Kind == english.Adverbial && slices.Contains([]string{"when", "whenever", "after", "once"}, opener) && english.IsClause(body):
		return body
	case len(body) == 0 || body.Has("any", "it", "them") || occasions.Is(n.Words):
	case n.Kind == english.Participial && opener == "before" && !d.frame.Actions[0].Verb().Passive:
		if deed := plainForm(body); deed != nil {
			return english.Join(english.Finite(d.frame.Actor.Lowered(), "be about to"), deed)
		}
	case n.Kind == english.PP && opener == "during":
		return english.Finite(body, "be in progress")
	case n.Kind == english.PP && opener == "after" && slices.ContainsFunc(english.Quantities(n.Words), isDelay):
		return english.Finite(body, "have passed")
	}
	return nil
}

func isDelay(q english.Quantity) bool { return q.Dimension == english.Time && q.Start == 0 }

// loadOf returns the load under which a response is measured: "with 500 concurrent users".
func loadOf(action english.Words) english.Words {
	quantities := english.Quantities(action)
	for _, q := range quantities[min(len(quantities), 1):] {
		before := action[max(q.Start-4, 0):q.Start]
		if q.Dimension == english.Count && before.Has("with", "under", "at", "for") && loads.In(action[q.Start:q.End]) {
			return english.Join(english.Say("a load of"), action[q.Figure:q.End])
		}
	}
	return nil
}
