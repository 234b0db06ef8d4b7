package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	probes       = words("probe")
	documents    = words("document")
	loads        = words("load")
	grantings    = words("granting")
	capabilities = words("capability")
	occasions    = words("occasion")
)

// stimulus is what a tester does to see a response that no trigger brings about. It is made of the response's own words.
type stimulus struct {
	given, when []string
	// then stands for the whole response, where that would only say the When again.
	then string
}

func (s stimulus) seen(outcomes []string) []string {
	if s.then == "" {
		return outcomes
	}
	return append([]string{s.then}, outcomes[1:]...)
}

func (d *design) stimulusOf() stimulus {
	action := d.frame.Actions[0]
	action.Words = action.Words.Trimmed()
	triggered := false
	for i := range d.conditions {
		triggered = triggered || d.isTrigger(i)
	}
	var s stimulus
	if !english.IsEnglish(action.Words) {
		return s
	}
	nodes := action.Phrases()
	if !triggered {
		if s = d.attempt(action); s.when == nil {
			s = occasion(nodes)
		}
		if s.when == nil && len(d.conditions) == 0 {
			s = d.examination(action, nodes)
		}
	}
	if load := loadOf(action.Words, nodes); load != nil {
		s.given = append(s.given, load.String())
	}
	return s
}

// attempt turns "allow a guest to book a room" into "a guest tries to book a room".
func (d *design) attempt(action meaning.Action) stimulus {
	who, deed, granted := d.deedOf(action.Words)
	if deed == nil {
		return stimulus{}
	}
	s := stimulus{when: []string{english.Join(english.Finite(who, "try"), english.Say("to"), deed).String()}}
	if len(d.conditions) == 0 {
		s.then = "the attempt succeeds"
		if granted == action.Negated {
			s.then = english.Finite(d.frame.Actor.Lowered(), "refuse").String() + " the attempt"
		}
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
	switch who = rest[:phrase.End]; {
	case !named || phrase.End+1 >= len(rest) || !who.IsPerson():
	case link == "let" && rest[phrase.End].Entry().Is(english.Base) && rest.At(phrase.End) != "know":
		return who, rest[phrase.End:], true
	case rest.At(phrase.End) == link:
		return who, plainForm(rest[phrase.End+1:]), granted
	}
	return nil, nil, false
}

// plainForm turns "sorting the list" into "sort the list". It returns nil if other verbs would have to follow suit.
func plainForm(deed english.Words) english.Words {
	if !strings.HasSuffix(deed.At(0), "ing") || !deed[0].Entry().Is(english.Gerund) {
		return deed
	}
	if len(deed) < 2 || deed.At(1) == "of" || slices.ContainsFunc(deed[1:], func(t english.Token) bool { return t.Form == english.Gerund }) {
		return nil
	}
	return english.Join(english.Say(english.VerbLemma(deed.At(0))), deed[1:])
}

// occasion finds the time that a response names: "every 15 minutes", "on startup", "after the upload ends".
func occasion(nodes []english.Node) stimulus {
	for _, n := range nodes {
		if n.Kind == english.Adverbial && slices.Contains([]string{"when", "whenever", "after", "once"}, n.Opener().String()) && english.IsClause(n.Body()) {
			return stimulus{when: []string{n.Body().String()}}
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

// loadOf returns the load under which a response is measured: "with 500 concurrent users".
func loadOf(action english.Words, nodes []english.Node) english.Words {
	if len(english.Quantities(action)) < 2 {
		return nil
	}
	for _, n := range nodes {
		if n.Kind != english.PP || !slices.Contains([]string{"with", "under", "at", "for"}, n.Words.At(0)) || !loads.In(n.Words) {
			continue
		}
		if qs := english.Quantities(n.Words); len(qs) > 0 {
			return english.Join(english.Say("a load of"), n.Words[qs[0].Figure:])
		}
	}
	return nil
}

// examination says where a tester looks for a response that always holds. data/words.txt has a way for each kind of verb.
func (d *design) examination(action meaning.Action, nodes []english.Node) stimulus {
	actor, verb := d.frame.Actor.Lowered(), action.Verb()
	passive := func(subject english.Words, participle string) stimulus {
		return stimulus{when: []string{english.Finite(subject, "be "+participle).String()}}
	}
	isQuantified := actor.Has("no", "none", "only", "nobody", "nothing", "neither")
	switch {
	case documents.In(actor) && !isQuantified:
		return passive(actor, "reviewed")
	case isTimed(action):
		return stimulus{when: []string{"the time taken is measured"}}
	case (verb.Passive || verb.Lemma == "be" || verb.Lemma == "have") && !isQuantified:
		return passive(actor, "inspected")
	}
	object, plural := objectOf(nodes)
	m, _ := probes.AtLemma(action.Words, verb.Index)
	way := m.Label
	if way == "" || object == nil && strings.Contains(way, "$object") {
		way = "$object $is checked"
	}
	if object == nil && strings.Contains(way, "$object") {
		if isQuantified {
			actor = english.NounsOf("the system")
		}
		return passive(actor, "exercised")
	}
	step := strings.NewReplacer("$object", object.String(), "$is", english.Agree("be", plural),
		"$given", english.Finite(actor, "be given").String(), "$system", actor.String()).Replace(way)
	return stimulus{when: []string{step}}
}

func isTimed(action meaning.Action) bool {
	return slices.ContainsFunc(action.Bounds(), func(q english.Quantity) bool {
		return q.Dimension == english.Time && (q.Comparator == english.AtMost || q.Comparator == english.Below) && action.Words.At(q.Start-1) != "for"
	})
}

// objectOf returns the noun phrase that a verb acts on, or nil if there is none that can stand without the words after it.
func objectOf(nodes []english.Node) (object english.Words, plural bool) {
	const longest = 10
	start := english.IndexOf(nodes, english.VG) + 1
	end := start
	for end < len(nodes) && (nodes[end].Kind == english.NP || nodes[end].Kind == english.Coordinator && end > start) {
		end++
	}
	for end > start && nodes[end-1].Kind == english.Coordinator {
		end--
	}
	if start == 0 || end == start || end < len(nodes) && nodes[end].Kind == english.Unparsed {
		return nil, false
	}
	if object = english.WordsOf(nodes[start:end]); len(object) > longest || object.IsPerson() || object.Has("it", "them", "no", "only", "its", "their", "itself") {
		return nil, false
	}
	return object, object.Plural() || object.Has("and")
}
