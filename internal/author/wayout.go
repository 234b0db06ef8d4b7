package author

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

// The keys of the ways out of a warning.
const (
	giveMeasure = "measure"
	askLater    = "later"
	pickVerb    = "verb"
	nameActor   = "actor"
	splitUp     = "split"
	takeOut     = "remove"
	rearrange   = "move"
	addTrigger  = "trigger"
	reword      = "reword"
	keepWording = "keep"
)

// waysOut lists what can be done about a warning, the best first.
func (d *draft) waysOut(w *Warning) []Choice {
	var ways []Choice
	add := func(possible bool, key, label string) {
		if possible {
			ways = append(ways, Choice{Key: key, Label: label})
		}
	}
	placed := !w.span.Empty()
	switch w.Rule {
	case "vague-term", "undecided-value":
		add(placed, giveMeasure, "Give the measure")
		add(true, askLater, "I don't know yet: tag it as an open question")
	case "vague-verb":
		add(placed, pickVerb, "Pick a specific verb")
	case "passive-voice":
		add(true, nameActor, "Name the actor")
	case "compound-response":
		parts := len(transform.Split(d.parsed()))
		add(parts == 2, splitUp, "Split it in two")
		add(parts > 2, splitUp, fmt.Sprintf("Split it into %d requirements", parts))
	case "implementation-detail", "escape-clause":
		cut := d.removable(w)
		add(!cut.Empty(), takeOut, fmt.Sprintf("Take out %q", (*d.field(w.Part))[cut.Start:cut.End]))
	case "missing-trigger":
		add(!d.has[syntax.When], addTrigger, "Name the event that starts it")
	default:
		if other, ok := d.rearranged(w); ok {
			ways = append(ways, Choice{Key: rearrange, Label: "Rearrange it", Detail: []string{other.text()}})
		}
	}
	add(true, reword, "Reword the "+string(w.Part))
	add(!w.Blocks, keepWording, "Keep my wording")
	return ways
}

// removable returns the words at fault with the preposition that leads to them: "using SQL".
// It is empty if they cannot go without harming the rest.
func (d *draft) removable(w *Warning) source.Span {
	if w.span.Start == 0 {
		return source.Span{}
	}
	if w.Rule == "escape-clause" {
		if text := *d.field(w.Part); w.span.End == len(text) || text[w.span.End] == ',' {
			return w.span
		}
		return source.Span{}
	}
	tokens := english.Tokenize(*d.field(w.Part))
	english.TagAction(tokens)
	for _, phrase := range english.NounPhrases(tokens) {
		if phrase.Start < 2 || w.span.End <= tokens[phrase.Start].Start || w.span.End > tokens[phrase.End-1].End() {
			continue
		}
		if before := &tokens[phrase.Start-1]; before.Class == english.Preposition || before.Lower == "using" {
			return source.Span{Start: before.Start, End: tokens[phrase.End-1].End()}
		}
	}
	return source.Span{}
}

// rearranged returns the draft with its clauses where a warning would have them.
func (d *draft) rearranged(w *Warning) (draft, bool) {
	other := *d
	move := func(from, to syntax.ClauseKind) (draft, bool) {
		other.has[from] = false
		other.addClause(to, d.clauses[from])
		return other, d.has[from]
	}
	switch w.Rule {
	case "fault-needs-if":
		return move(syntax.When, syntax.If)
	case "state-needs-while":
		return move(syntax.When, syntax.While)
	case "event-needs-when":
		return move(syntax.While, syntax.When)
	}
	if mended := transform.OnTemplate(d.parsed()); w.Blocks && len(mended) == 1 {
		other.restate(mended[0])
		return other, other.action != "" && other.system != "" && other.text() != d.text()
	}
	isLifted := w.Blocks && other.liftCondition()
	return other, isLifted
}

func (s *state) wayOutQuestion() question {
	w := &s.warning
	step := Step{Question: english.Capitalise(w.Message) + ".", Choices: w.Ways, Default: w.Ways[0].Key}
	return question{step, func(key string) error {
		s.way, s.jump = key, askWayOut
		s.takeWayOut(s.current(), w)
		return nil
	}}
}

func (s *state) takeWayOut(d *draft, w *Warning) {
	switch s.way {
	case askLater:
		d.clarify = append(slices.Clip(d.clarify), fmt.Sprintf("what is the measure for %q?", w.Words))
		fallthrough
	case keepWording:
		d.kept = append(slices.Clip(d.kept), w.key())
	case takeOut:
		cut, text := d.removable(w), *d.field(w.Part)
		if w.Rule == "implementation-detail" {
			d.notes = append(slices.Clip(d.notes), "For the design: "+text[cut.Start:cut.End])
		}
		*d.field(w.Part) = wordsOf(strings.TrimRight(text[:cut.Start], " ,") + text[cut.End:]).String()
	case rearrange:
		*d, _ = d.rearranged(w)
	case splitUp:
		var parts []draft
		for _, sentence := range transform.Split(d.parsed()) {
			part := draftOf(sentence)
			part.kept, part.clarify, part.derived, part.accepted = d.kept, d.clarify, true, true
			part.hasNoConcerns = d.hasNoConcerns || len(parts) > 0
			parts = append(parts, part)
		}
		parts[0].title, parts[0].notes, parts[0].exceptions, parts[0].raised = d.title, d.notes, d.exceptions, d.raised
		s.drafts = slices.Replace(s.drafts, s.at, s.at+1, parts...)
	default:
		s.jump = askMend
	}
}

// mendQuestion asks for the words that the chosen way out needs.
func (s *state) mendQuestion() question {
	d, w := s.current(), &s.warning
	help := english.Capitalise(strings.TrimSuffix(w.Help, ".")) + "."
	replace := func(answer string) error {
		text := d.field(w.Part)
		*text = (*text)[:w.span.Start] + wordsOf(answer).String() + (*text)[w.span.End:]
		return nil
	}
	var q question
	switch s.way {
	case giveMeasure, pickVerb:
		q = question{Step{Question: fmt.Sprintf("What should stand in place of %q?", w.Words), Help: []string{help}}, replace}
	case nameActor:
		q = s.actorQuestion()
	case addTrigger:
		step := Step{Question: "What event starts it?", Help: []string{triggerHelp("user")}, Lead: d.lead(TriggerPart)}
		q = question{step, func(answer string) error {
			d.has[syntax.When] = true
			d.set(TriggerPart, answer)
			return nil
		}}
	default:
		q = s.partQuestion(w.Part, "How should the "+string(w.Part)+" read?", help)
	}
	if q.Optional = q.Default == "" && !w.Blocks; q.Optional {
		q.Help = append(q.Help, "With no answer, your wording stays.")
	}
	take := q.take
	q.take = func(answer string) error {
		s.jump = askWayOut
		switch unchanged := answer == "" || s.way == reword && answer == q.Default; {
		case unchanged && w.Blocks:
			return errors.New("it is not valid EARS as it is")
		case unchanged:
			d.kept = append(slices.Clip(d.kept), w.key())
			return nil
		}
		return take(answer)
	}
	return q
}

// actorQuestion turns a passive response round. Where the converter cannot, the author is asked to.
func (s *state) actorQuestion() question {
	d := s.current()
	step := Step{Question: "Who or what does it?", Help: []string{`The one that acts, such as "the booking service".`}}
	if usual := s.usualSystem(); usual != d.system {
		step.Default = usual
	}
	return question{step, func(actor string) error {
		passive := (&draft{system: d.system, action: d.action}).sentence()
		d.set(SystemPart, actor)
		// With SHALL, the converter would copy the sentence as it is.
		read := rewrite.Sentence(passive.PrintWith(syntax.SentenceCase, "must"), rewrite.Options{System: d.system, Draft: true}).Statements
		if len(read) == 1 && len(read[0].Clauses) == 0 && read[0].Response.Text != passive.Response.Text {
			d.action = draftOf(read[0].Sentence).action
		} else {
			s.way, s.jump, s.warning.Part = reword, askMend, ActionPart
			s.warning.Help = "start with an active verb, and say what it acts on"
		}
		return nil
	}}
}
