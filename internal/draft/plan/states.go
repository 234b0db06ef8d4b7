package plan

import (
	"cmp"
	"slices"
	"strings"

	code "github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	stateHeadings = list("state-heading")
	machineWords  = list("machine-word")
)

func isStateHeading(heading words) bool {
	return stateHeadings.In(heading) && !heading.Has("management")
}

// machine is the thing that has states: "order". It is nil for the system itself.
type machine words

// machineOf reads the thing from a heading such as "Order lifecycle" or "States of a booking".
func machineOf(s section) machine {
	name := slices.DeleteFunc(lowered(s.heading), func(t english.Token) bool {
		return stateHeadings.Has(t.Lower) ||
			machineWords.Has(t.Lower)
	})
	if n := len(name); n > 0 && n <= 2 && !isGeneric(name) && (n < len(s.heading) || name.AsNouns().Plural()) {
		return machine(say(english.Singular(name.String())))
	}
	return nil
}

func (m machine) in(state words) words {
	if m == nil {
		return join(theSystem(), say("is in"), stateCalled(state))
	}
	return join(say(english.Article(m[0].Text)), words(m), say("is in"), stateCalled(state))
}

func stateCalled(name words) words {
	return say("the " + strings.Trim(name.String(), "`\"") + " state")
}

// transition is a change of state. from is nil for the first state, and to after the last.
type transition struct{ from, to, event, guard, action words }

var (
	diagramEdge = pattern(`^(\[\*\]|[\w.]+)\s*-+>\s*(\[\*\]|[\w.]+)\s*(?::\s*(.*?))?;?$`)
	stateAlias  = pattern(`^state "([^"]+)" as (\w+)`)
)

// diagram reads a state diagram.
func (r *reader) diagram(lines []step, s section) {
	if !slices.ContainsFunc(lines, func(l step) bool {
		return strings.HasPrefix(l.text, "stateDiagram") || strings.HasPrefix(l.text, "[*]")
	}) {
		return
	}
	names := map[string]string{"[*]": " "}
	state := func(id string) words { return wordsOf(cmp.Or(names[id], id)) }
	breaks := strings.NewReplacer("<br>", " ", "<br/>", " ", `\n`, " ")
	for _, l := range lines {
		if m := stateAlias().FindStringSubmatch(l.text); m != nil {
			names[m[2]] = m[1]
		} else if m = diagramEdge().FindStringSubmatch(l.text); m != nil {
			t := transition{from: state(m[1]), to: state(m[2])}
			r.transition(t.labelled(wordsOf(breaks.Replace(m[3]))), line{section: s, at: r.place(l.span)})
		}
	}
}

// labelled reads the label "event [guard] / action".
func (t transition) labelled(label words) transition {
	if slash := label.Index("/"); slash >= 0 {
		label, t.action = label[:slash], label[slash+1:]
	}
	if open := slices.IndexFunc(label, func(t english.Token) bool { return t.Lower == "[" }); open >= 0 && label.Last() == "]" {
		label, t.guard = label[:open], wordsOf(label[open+1:len(label)-1].String())
	}
	t.event = label
	return t
}

// transitionLine reads "Draft -> Submitted: the author submits it", and reports whether the line was of that kind.
func (r *reader) transitionLine(l line) bool {
	at := l.words.Index(arrow)
	if at < 1 || at > 2 || at == len(l.words)-1 || l.form != sentenceForm {
		return false
	}
	from, rest := l.words[:at], l.words[at+1:]
	end := 1
	for end < len(rest) && rest[end].Kind == english.Word && !eventOpeners.Opens(rest[end:]) {
		end++
	}
	to, label := rest[:end], rest[end:]
	isNamed := at == 1 && end == 1 && to[0].IsName() && label.At(0) == ":" && !isBehaviour(to.At(0))
	if !isNamed && (!isStateHeading(l.heading) || end > 2 || end > 1 && isCommand(to)) {
		return false
	}
	switch {
	case label.At(0) == "(" && label.Last() == ")":
		label = wordsOf(label[1 : len(label)-1].String())
	case label.At(0) == ":":
		label = label[1:]
	}
	r.transition(transition{from: from, to: to}.labelled(label.Trimmed()), l)
	return true
}

// transition adds the requirement for a change of state, and one for its action.
func (r *reader) transition(t transition, l line) {
	if len(t.to) == 0 {
		return
	}
	m := machineOf(l.section)
	conditions, ok := r.conditionsOf(t, m)
	l.form, l.given = shorthandForm, conditions
	frame := meaning.Frame{Conditions: conditions, Actor: theSystem(), Actions: []meaning.Action{{Words: t.response(m)}}}
	if !ok || meaning.Same(t.from, t.to) || !l.admitsForm() || r.add(&l, []meaning.Frame{frame}) != wanted {
		r.book(l.at, unworded)
	} else if len(t.action) > 0 {
		r.read(l.with(response(t.action, nil)))
	}
}

func (r *reader) conditionsOf(t transition, m machine) (conditions []meaning.Condition, ok bool) {
	var state words
	if len(t.from) > 0 && !t.from.Has("any", "all") {
		state = m.in(t.from)
	}
	if guard := r.trigger(t.guard); guard != nil {
		state = join(state, say("and"), guard)
	} else if len(t.guard) > 0 {
		return nil, false
	}
	if state.At(0) == "and" {
		state = state[1:]
	}
	if len(state) > 0 {
		conditions = append(conditions, meaning.Condition{Kind: syntax.While, Words: state})
	}
	if len(t.event) == 0 {
		return conditions, len(t.from) == 0 // any other change lacks its cause
	}
	event, kind := r.event(t.event, m).AsClause(), syntax.When
	if _, isFault := english.Fault(event); isFault || event.Has("failed", "failures", "exceeds") {
		kind = syntax.If
	}
	return append(conditions, meaning.Condition{Kind: kind, Words: event}), len(event) > 0
}

// event reads the label of a transition. One word is what happens to the thing, or the name of an event.
func (r *reader) event(label words, m machine) words {
	if len(label) > 1 {
		return r.trigger(label)
	}
	if m != nil && isParticiple(&label[0]) {
		return join(say("the"), words(m), say("is "+label.At(0)))
	}
	if clause := r.trigger(wordsOf(code.Split(strings.Trim(label[0].Text, "`")).String())); clause != nil {
		return clause
	}
	return join(say("the"), label, say("event occurs"))
}

func (t transition) response(m machine) words {
	state, thing := stateCalled(t.to), join(say("the"), words(m))
	switch {
	case len(t.from) == 0 && m == nil:
		return join(say("start in"), state)
	case len(t.from) == 0:
		return join(say("start each new"), words(m), say("in"), state)
	case m == nil:
		return join(say("enter"), state)
	}
	return join(say("move"), thing, say("to"), state)
}
