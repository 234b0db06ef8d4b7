package author

import (
	"cmp"
	"errors"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

// statementQuestion returns one of the questions that build the sentence.
func (s *state) statementQuestion() question {
	switch s.stage {
	case askFeature:
		return s.partQuestion(FeaturePart, "Which feature must be there?",
			`Such as "two-factor sign-in is enabled" or "a coin slot is fitted".`)
	case askState:
		return s.partQuestion(StatePart, "During which state does it hold?",
			`Something that lasts, such as "the user is signed in" or "the drum spins".`)
	case askTriggerKind:
		return question{Step{Question: "What kind of event starts it?", Default: s.guessTriggerKind(), Choices: []Choice{
			{Key: "user", Label: "A user's action: a click, a submission, a choice"},
			{Key: "system", Label: "A system event: a timer, data that arrives, a threshold"},
			{Key: "external", Label: "An external trigger: a call or message from another system"},
		}}, store(&s.triggerKind)}
	case askTrigger:
		return s.partQuestion(TriggerPart, "What event starts it?", triggerHelp(s.triggerKind))
	case askFault:
		return s.partQuestion(FaultPart, "What goes wrong?", `Such as "the upload exceeds 10 MB" or "the bank declines the payment".`)
	case askSystem:
		return s.partQuestion(SystemPart, "Who or what responds?",
			`The system or one part of it, such as "the booking service". It is the one that gets tested.`)
	case askAction:
		return s.partQuestion(ActionPart, "What exactly should happen?",
			`One action that a tester can observe, with an active verb and any figure: "send a receipt within 30 seconds".`)
	case askSeen:
		return s.seenQuestion()
	case askPeriod:
		return s.periodQuestion()
	case askStart:
		return s.startQuestion()
	case askReading:
		return s.readingQuestion()
	case askStatement:
		return s.wholeQuestion()
	case askWayOut:
		return s.wayOutQuestion()
	}
	return s.mendQuestion()
}

// partQuestion asks for one part of the statement in hand.
func (s *state) partQuestion(part Part, text, help string) question {
	d := s.current()
	step := Step{Question: text, Help: []string{help}, Lead: d.lead(part), Default: *d.field(part)}
	return question{step, func(answer string) error {
		if answer != step.Default {
			d.set(part, answer)
		}
		if *d.field(part) == "" {
			return errors.New("this one needs some words")
		}
		return nil
	}}
}

// lead returns the words that stand before a part.
func (d *draft) lead(part Part) string {
	for _, kind := range clauseKinds() {
		if partOf(kind) == part {
			return strings.ToUpper(kind.String())
		}
	}
	if part == ActionPart {
		return d.system + " SHALL"
	}
	return ""
}

func triggerHelp(kind string) string {
	switch kind {
	case "system":
		return `Name the moment, such as "the nightly backup ends" or "the water level reaches 30 litres".`
	case "external":
		return `Name the sender and what it sends, such as "the bank confirms a payment".`
	}
	return `Name who acts and what they do, such as "the user submits the form".`
}

// guessTriggerKind goes by the trigger's subject.
func (s *state) guessTriggerKind() string {
	tokens := english.Tokenize(s.current().clauses[syntax.When])
	english.Tag(tokens)
	subject, ok := english.NounPhraseAt(tokens, 0)
	if !ok {
		return "user"
	}
	head := &tokens[subject.Head()]
	switch noun := cmp.Or(head.Lemma(), head.Lower); {
	case outsiders.Has(noun):
		return "external"
	case english.Lookup(noun).Person() || noun == "admin":
		return "user"
	}
	return "system"
}
