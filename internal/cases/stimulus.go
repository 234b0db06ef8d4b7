package cases

import (
	"cmp"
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
	statives              = words("stative")
	calls                 = words("call")
	looks                 = words("look")
	occasions             = words("occasion")
)

// stimulus is what a tester does to see a response that no trigger brings about. It is made of the response's own words.
type stimulus struct {
	given, when []string
	// then stands for the whole response, where that would only say the When again.
	then string
	// isOtherSide says that the test is of where the response is not to happen.
	isOtherSide bool
	// input is a When that may hold a limit. inside is the outcome within it, and outside that beyond it.
	input           english.Words
	inside, outside string
}

func (s stimulus) isEmpty() bool { return len(s.given)+len(s.when) == 0 }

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
			s = d.provocation(action, nodes)
		}
	} else if verb := action.Verb().Lemma; (verb == "validate" || verb == "verify") && len(d.frame.Actions) == 1 {
		// A check shows only in what it turns down.
		s = d.provoker(action, action.Phrases()).breach()
		s.given, s.when = s.when, nil
	}
	if load := loadOf(action.Words); load != nil && (len(d.conditions) > 0 || !s.isEmpty()) {
		s.given = append(s.given, load.String())
	}
	return s
}

// attempt turns "allow a guest to book a room" into "a guest books a room", after which "the room is booked".
func (d *design) attempt(action meaning.Action) stimulus {
	actor := d.frame.Actor.Lowered()
	var s stimulus
	who, deed, granted := d.deedOf(action.Words)
	result := ""
	switch verb := action.Verb(); {
	case deed != nil:
		s.input = english.Join(english.Finite(who, "try"), english.Say("to"), deed)
		result = resultOf(deed)
		s.inside, s.outside = cmp.Or(result, "the attempt is not refused"), english.Finite(actor, "refuse").String()+" the attempt"
		if actor.IsPerson() {
			s.outside = "the attempt is refused"
		}
	case gates.Has(verb.Lemma) && !verb.Passive && len(action.Bounds()) == 1 && action.Bounds()[0].Comparator != "" &&
		len(d.conditions) == 0 && !action.Words[action.Bounds()[0].End:].Has("and"):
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
	switch {
	case deed == nil:
		if len(s.limits(Case{})) == 0 {
			s.when = nil
		}
	case len(d.conditions) > 0:
		if granted != action.Negated {
			s.then = result
		}
	case granted == action.Negated:
		s.then = s.inside
	case result != "":
		s.when, s.then = []string{english.Join(english.Finite(who, deed.At(0)), deed[1:]).String()}, result
	case len(s.limits(Case{})) == 0: // nothing says what would be seen
		s.when = nil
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
	if rest.Token(0).Entry().Is(english.Gerund) && link != "let" && rest.Token(1).Class != english.Conjunction && rest.At(1) != "," &&
		!rest.Has("by") {
		return english.NounsOf("a user"), plainForm(rest), granted
	}
	phrase, named := english.NounPhraseAt(rest, 0)
	if who = rest[:phrase.End]; named && (who.At(0) == "nobody" || who.At(0) == "no") {
		who, granted = english.NounsOf("a user"), !granted
	}
	switch {
	case !named || phrase.End+1 >= len(rest) || english.VerbLemma(rest.At(phrase.End+1)) == "be" || rest.At(phrase.End+1) == "have":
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
		if step := moment(n); step != nil && isPlainlyOwn(nodes, i) {
			// "Only when" owes nothing when it holds, so the test is the other side.
			if nodes[i-1].Words.Last() == "only" || n.Words.At(0) == "only" {
				return d.otherwise(action, nodes[:i], step)
			}
			if i == len(nodes)-1 && nodes[i-1].Words.Last() != "even" {
				action.Words = english.WordsOf(nodes[:i]).Trimmed()
			}
			return stimulus{when: []string{step.String()}, then: d.frame.Outcome(action, true).String()}
		}
		if m, ok := occasions.At(n.Words, 0); ok && m.End == len(n.Words) {
			return stimulus{when: []string{m.Label}}
		}
		for _, q := range english.Quantities(n.Words) {
			if q.Comparator == english.Every && q.Dimension == english.Time && n.Words[q.Figure].Depth == 0 && !n.Nests() {
				return stimulus{when: []string{"several periods of " + n.Words[q.Figure:q.End].String() + " pass"}}
			}
		}
	}
	return stimulus{}
}

// isPlainlyOwn reports a phrase that holds for the whole response, and not for one item of a list or as one of several.
func isPlainlyOwn(nodes []english.Node, at int) bool {
	// In "during data fetching", the phrase has not ended with "data".
	goesOn := at+1 < len(nodes) && nodes[at].Kind == english.PP && nodes[at+1].Lead == 0 &&
		(nodes[at+1].Kind == english.Participial || nodes[at+1].Kind == english.NP)
	return at > 0 && !goesOn && !slices.ContainsFunc(nodes, func(n english.Node) bool {
		return n.Kind == english.Unparsed || n.Kind == english.Enumeration || n.Kind == english.Coordinator && n.Words.String() != ","
	})
}

// otherwise tests "retry only when the link is down" where the link is not down.
func (d *design) otherwise(action meaning.Action, before []english.Node, condition english.Words) stimulus {
	opposite, plain := denial(condition.AsClause())
	if action.Words = english.WordsOf(before); action.Words.Last() == "only" {
		action.Words = action.Words[:len(action.Words)-1]
	}
	if !plain || action.Negated || len(action.Words) == 0 || condition.Has("and", "or", ",") || opposite.At(0) == "no" {
		return stimulus{}
	}
	return stimulus{when: []string{opposite.String()}, then: d.frame.Outcome(action, false).String(), isOtherSide: true}
}

// moment words the time that a phrase names: "during an audit", "after 5 minutes of inactivity".
func moment(n english.Node) english.Words {
	opener, body := strings.TrimPrefix(n.Opener().String(), "only "), n.Body()
	switch {
	case n.Kind == english.Adverbial && slices.Contains([]string{"when", "whenever", "if", "after", "once"}, opener) && english.IsClause(body) &&
		!body.Has("it", "them", "they"):
		return body
	case len(body) == 0 || body.Has("any", "all", "it", "them") || occasions.Is(n.Words):
	case n.Kind == english.PP && opener == "during":
		return english.Finite(body, "be in progress")
	case n.Kind == english.PP && opener == "after" && slices.ContainsFunc(english.Quantities(n.Words), isDelay):
		return english.Finite(body, "have passed")
	case n.Kind != english.PP || body.HeadIndex() != len(body)-1:
	case body.Has("each", "every") && (opener == "for" || opener == "on") && calls.Has(body.Head()):
		return english.Finite(english.Indefinite(body[1:]), "be made")
	case opener == "upon", opener == "in response to", (opener == "on" || opener == "after") && faultNouns.Has(body.Head()):
		return english.Finite(body, "occur")
	case opener == "after" && isAttempt(body):
		if body.Plural() { // "after 3 failed attempts"
			return english.Finite(body, "occur")
		}
		return english.Finite(body, "end")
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
