package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	probes      = words("probe")
	documents   = words("document")
	resources   = words("resource")
	runnables   = words("runnable")
	placings    = words("placing")
	faultNouns  = words("fault")
	dependences = words("dependence")
)

const (
	lookAtCode = "the implementation is inspected"
	lookAtData = "the stored data is inspected"
)

// examiner finds the stimulus for a response that always holds.
type examiner struct {
	frame  *meaning.Frame
	actor  english.Words
	action meaning.Action
	verb   english.VerbPhrase
	nodes  []english.Node
	// object is the noun phrase that the verb acts on, if it can stand alone, and after are the phrases that follow it.
	object english.Words
	after  []english.Node
	// described is the object with a clause that narrows it, if there is one.
	described english.Words
}

func (d *design) examination(action meaning.Action, nodes []english.Node) stimulus {
	e := examiner{frame: &d.frame, actor: d.frame.Actor.Lowered(), action: action, verb: action.Verb(), nodes: nodes}
	e.findObject()
	for _, way := range []func() stimulus{e.reading, e.timing, e.use, e.breach, e.dependence, e.lack, e.run, e.probe} {
		if s := way(); s.when != nil {
			return s
		}
	}
	return stimulus{when: []string{lookAtCode}}
}

func (e *examiner) findObject() {
	const longest = 12
	start := english.IndexOf(e.nodes, english.VG) + 1
	end := start
	for end < len(e.nodes) && (e.nodes[end].Kind == english.NP || e.nodes[end].Kind == english.Coordinator && end > start) {
		end++
	}
	for end > start && e.nodes[end-1].Kind == english.Coordinator {
		end--
	}
	if start == 0 || end == start || len(e.verb.Rest) == 0 || end < len(e.nodes) && e.nodes[end].Kind == english.Unparsed {
		return
	}
	if object := english.WordsOf(e.nodes[start:end]); len(object) <= longest &&
		!object.Has("it", "them", "no", "only", "its", "their", "itself") {
		e.object, e.after = object, e.nodes[end:]
	}
	// "files that are not aligned" are no mere "files".
	if len(e.after) == 1 && e.after[0].Kind == english.Embedded ||
		len(e.after) == 1 && e.after[0].Kind == english.Participial && e.after[0].Words.Has("containing", "matching", "having") {
		e.described = english.Join(e.object, e.after[0].Words)
	}
}

func pronounFor(nouns english.Words, isSubject bool) english.Words {
	switch {
	case !nouns.Plural() && !nouns.Has("and"):
		return english.Say("it")
	case isSubject:
		return english.Say("they")
	}
	return english.Say("them")
}

// lookedAt has something done to the system itself, so that the outcome need not name it again.
func (e *examiner) lookedAt(participle string) stimulus {
	if e.actor.Has("no", "none", "only", "nobody", "nothing", "neither", "it", "they") {
		return stimulus{when: []string{lookAtCode}}
	}
	s := stimulus{when: []string{english.Finite(e.actor, "be "+participle).String()}}
	if !e.actor.Has("and") {
		s.then = english.Join(pronounFor(e.actor, true), e.frame.Outcome(e.action, true)[len(e.actor):]).String()
	}
	return s
}

func (e *examiner) reading() stimulus {
	if documents.In(e.actor) {
		return e.lookedAt("reviewed")
	}
	return stimulus{}
}

func (e *examiner) timing() stimulus {
	switch {
	case isTimed(e.action):
		return stimulus{when: []string{"the time taken is measured"}}
	case (analysed.In(e.action.Words) || analysed.In(e.actor)) && (len(e.action.Bounds()) > 0 || e.verb.Lemma == "be"):
		return stimulus{when: []string{"the monitoring records are evaluated"}}
	}
	return stimulus{}
}

func isTimed(action meaning.Action) bool {
	return slices.ContainsFunc(action.Bounds(), func(q english.Quantity) bool {
		return q.Dimension == english.Time && (q.Comparator == english.AtMost || q.Comparator == english.Below) &&
			action.Words.At(q.Start-1) != "for"
	})
}

// use tries what is offered: "provide an endpoint to rename a file", "support dark themes".
func (e *examiner) use() stimulus {
	var deed english.Words
	who, rest := english.NounsOf("a user"), english.Words(e.verb.Rest)
	switch offers := slices.Contains([]string{"provide", "offer", "expose"}, e.verb.Lemma); {
	case e.object == nil || e.action.Negated || rest.Has(":") || rest[0].Entry().Is(english.Gerund):
	case e.verb.Lemma == "support" || e.verb.Lemma == "allow":
		deed = english.Join(english.Say("use"), rest)
	case !offers || len(e.after) == 0 || len(e.after) > 2:
	case len(e.after) == 1 && (e.after[0].Kind == english.Infinitive ||
		e.after[0].Kind == english.Participial && e.after[0].Words.At(0) == "for"):
		if purpose := plainForm(e.after[0].Body()); purpose != nil {
			deed = english.Join(english.Say("use"), e.object, english.Say("to"), purpose)
		}
	case len(e.after) == 2 && e.after[0].Words.At(0) == "for" && e.after[1].Kind == english.Infinitive:
		who, deed = e.after[0].Body(), english.Join(english.Say("use"), e.object, e.after[1].Words)
	}
	if deed == nil {
		return stimulus{}
	}
	return stimulus{when: []string{english.Join(english.Finite(who, "try"), english.Say("to"), deed).String()},
		then: "the attempt succeeds"}
}

// breach tries what a check or a demand is there to stop: "validate that the name is unique", "require plugins to be signed".
func (e *examiner) breach() stimulus {
	checks, rest := e.verb.Lemma == "validate" || e.verb.Lemma == "verify", english.Words(e.verb.Rest)
	if e.action.Negated || e.verb.Passive || strings.Contains(e.actor.String(), "test") {
		return stimulus{}
	}
	switch {
	case checks && rest.At(0) == "that":
		if broken, ok := english.Negate(rest[1:].AsClause()); ok && english.IsClause(broken) {
			return stimulus{when: []string{broken.String()},
				then: english.Join(english.Say("the check by"), e.actor, english.Say("fails")).String()}
		}
	case checks && e.object != nil && isDefinite(e.object.From(1)):
		subject := english.Join(e.object, english.WordsOf(e.after))
		if len(e.after) <= 1 && (len(e.after) == 0 || e.after[0].Kind == english.PP) {
			step := english.Join(subject, english.Say(english.Agree("be", e.object.Plural() || e.object.Has("and"))+" not valid"))
			if len(e.after) == 1 && e.after[0].Words.At(0) == "against" {
				step = english.Join(english.Finite(e.object, "do not conform to"), e.after[0].Body())
			}
			return stimulus{when: []string{step.String()},
				then: english.Join(english.Say("the check by"), e.actor, english.Say("fails")).String()}
		}
	case e.verb.Lemma == "require" && e.object != nil && len(e.after) == 1 && e.after[0].Kind == english.Infinitive:
		if broken, ok := english.Present(e.after[0].Body().AsAction(), e.object.Plural(), true); ok && !e.after[0].Words.Has("and") {
			return stimulus{when: []string{english.Join(e.object, broken).String()},
				then: english.Finite(e.actor, "refuse").String() + " to go on"}
		}
	}
	return stimulus{}
}

// dependence brings about what a response turns on: "in response to an event", "based on the user's role".
func (e *examiner) dependence() stimulus {
	for _, n := range e.nodes {
		rest, way, ok := dependences.Cut(n.Words)
		if !ok || len(rest) == 0 || n.Nests() || e.verb.Passive {
			continue
		}
		switch head := rest.Head(); {
		case way == "given":
			return stimulus{when: []string{english.Finite(rest, "be varied").String()}}
		case way == "occurs":
			return stimulus{when: []string{english.Finite(rest, "occur").String()}}
		case slices.Contains([]string{"operation", "action", "request", "call", "query"}, head):
			return stimulus{when: []string{english.Finite(n.Words[1:], "be tried").String()}}
		}
	}
	return stimulus{}
}

// lack takes away what a response is to do without: "work without a network connection".
func (e *examiner) lack() stimulus {
	for _, n := range e.nodes {
		missing := n.Body()
		if missing.At(0) == "requiring" || missing.At(0) == "needing" {
			missing = missing[1:]
		}
		if n.Words.At(0) == "without" && len(missing) > 0 && resources.Has(missing.Head()) && missing.HeadIndex() == len(missing)-1 {
			s := e.lookedAt("used")
			if missing[0].Class == english.Determiner {
				missing = missing[1:]
			}
			s.given = []string{"there is no " + missing.String()}
			return s
		}
	}
	return stimulus{}
}

// run starts what does its work by being run.
func (e *examiner) run() stimulus {
	if runnables.Has(e.actor.Head()) && !e.verb.Passive && e.verb.Lemma != "be" {
		return e.lookedAt("run")
	}
	return stimulus{}
}

// destination returns where a response puts its object, which is where to look for it: "add a header to each reply".
func (e *examiner) destination() english.Words {
	if len(e.after) > 0 && e.after[0].Kind == english.PP && e.after[0].Lead == 1 && placings.Has(e.verb.Lemma) &&
		e.after[0].Words.Has("to", "into", "onto", "in", "on") {
		if place := e.after[0].Body(); len(place) > 0 && !place.IsPerson() && !place.Has("both", "it", "them") &&
			(len(e.after) == 1 || !e.after[1].Nests()) {
			return place
		}
	}
	return nil
}

// probe looks where the verb leaves its mark. data/words.txt has a way for each kind of verb.
func (e *examiner) probe() stimulus {
	m, _ := probes.AtLemma(e.action.Words, e.verb.Index)
	way := m.Label
	switch {
	case e.verb.Passive && way == lookAtData:
		return stimulus{when: []string{way}}
	case e.verb.Passive || e.verb.Lemma == "be" || e.verb.Lemma == "have" || way == "$system $is inspected":
		return e.lookedAt("inspected")
	case way == "" && e.destination() != nil:
		return stimulus{when: []string{english.Finite(e.destination(), "be inspected").String()}}
	case strings.HasPrefix(way, "$given") && e.object != nil && faultNouns.Has(e.object.Head()) && !e.object.Has("and", "or"):
		return stimulus{when: []string{english.Finite(e.object, "occur").String()}}
	case way == "" && e.object != nil && !e.object.IsPerson():
		return stimulus{when: []string{english.Join(e.object,
			english.Say(english.Agree("be", e.object.Plural() || e.object.Has("and"))+" checked")).String()}}
	case e.object == nil && demonstrated.Has(e.verb.Lemma) && strings.Contains(way, "looks for"):
		return stimulus{when: []string{"a user looks at " + e.actor.String()}}
	case way == "" || e.object == nil && strings.Contains(way, "$object") || e.action.Words.At(1) == "in" || e.action.Words.At(1) == "out":
		return stimulus{}
	}
	object, after := e.object, e.after
	if e.described != nil {
		object, after = e.described, nil
	}
	s := stimulus{when: []string{strings.NewReplacer("$object", object.String(), "$given", english.Finite(e.actor, "be given").String(),
		"$system", e.actor.String()).Replace(way)}}
	if strings.Contains(way, "$object") && (len(after) == 0 || after[0].Kind == english.PP) {
		action := e.action
		action.Words = english.Join(action.Words[:len(action.Words)-len(e.verb.Rest)], pronounFor(e.object, false), english.WordsOf(after))
		s.then = e.frame.Outcome(action, true).String()
	}
	return s
}
