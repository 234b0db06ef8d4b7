package wording

import (
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

func missingTrigger() *lint.Rule {
	return &lint.Rule{
		Name: "missing-trigger", Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R27",
		Summary: "Reactions say what triggers them",
		Rationale: "A statement with no condition holds at all times. An error message, " +
			"an alarm or a restart is a reaction to something, so the trigger is missing.",
		Bad:      "The system SHALL display an error message.",
		Good:     "IF the card has expired, THEN the system SHALL display an error message.",
		Sentence: onEnglish(checkTrigger),
	}
}

func checkTrigger(s sentence) {
	// A later sentence may lean on the first one's condition.
	if len(s.Clauses) > 0 || s.Negated() || s.Tokens[0].Start != s.Requirement.Statement.Syntax.Tokens[0].Start || len(s.Responses) == 0 {
		return
	}
	words := reaction(s.Responses[0].Tokens)
	if words == nil || s.Problem(syntax.OpeningPhrase) != nil || timing().Any(s.Tokens) || hasFigure(s.Response.Tokens) {
		return
	}
	// In "Closing the window SHALL end the process", the subject is the trigger.
	if subject := s.System.Tokens; len(s.Article.Tokens) == 0 && len(subject) > 1 && subject[0].Entry().Is(english.Gerund) {
		return
	}
	// A page or a label may well carry a warning at all times.
	if noticeBoards.In(s.System.Tokens) && !hasWord(words, "error") {
		return
	}
	s.flag(words, "is a reaction, but the statement does not say to what",
		`open with the trigger: "WHEN <event>, …", or "IF <fault>, THEN …"`)
}

// reaction returns the words of an action that only makes sense as an answer to something.
func reaction(action []english.Token) []english.Token {
	m, ok := reactions().At(action, 0)
	if !ok {
		return nil
	}
	object, hasObject := english.NounPhraseAt(action, m.End)
	switch m.Label {
	case "alone":
		if m.End == len(action) {
			return action
		}
	case "upon":
		if hasObject && action[object.Start].Lower == "the" && !object.Plural && !hasWord(action[object.End:], "of", "about", "that") &&
			(object.End == len(action) || action[object.Head()].Entry().Person() || action[object.Head()].Lower == "request") {
			return action[:object.End]
		}
	case "signals":
		if !hasObject || object.Plural || english.LowerAt(action, object.End) == "and" ||
			!hasWord(action[object.Start:object.Start+1], "a", "an", "the") {
			return nil
		}
		head := object.Head()
		if carriers.In(action[head:object.End]) {
			head--
		}
		if action[0].Lower == "send" && action[object.Start].Lower == "the" {
			return nil
		}
		if label, _ := reactions().Label(action[head].Lower); label == "signal" {
			return action[:object.End]
		}
	}
	return nil
}

func faultNeedsIf() *lint.Rule {
	return &lint.Rule{
		Name: "fault-needs-if", Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R1",
		Summary: "Faults are written with IF … THEN",
		Rationale: "EARS keeps WHEN for what is meant to happen and IF … THEN for what is not, " +
			"so that a reviewer can find the fault handling and see what lacks it.",
		Bad:  "WHEN the payment fails, the shop SHALL keep the basket.",
		Good: "IF the payment fails, THEN the shop SHALL keep the basket.",
		Sentence: onEnglish(func(s sentence) {
			if i := s.only(syntax.When); i >= 0 && !s.has(syntax.If) {
				body := s.Clauses[i].Body.Tokens
				if m, ok := english.Fault(body); ok {
					s.misfit(i, syntax.If, s.quote(body[m.Start:m.End])+" is a fault, but WHEN is for expected events")
				}
			}
		}),
	}
}

func stateNeedsWhile() *lint.Rule {
	return &lint.Rule{
		Name: "state-needs-while", Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R1",
		Summary: "States are written with WHILE",
		Rationale: "WHEN asks for the response once, at a moment; WHILE asks for it as long as a state lasts. " +
			"A state after WHEN leaves the reader to guess which is meant.",
		Bad:  "WHEN the pump is running, the panel SHALL show the flow rate.",
		Good: "WHILE the pump is running, the panel SHALL show the flow rate.",
		Sentence: onEnglish(func(s sentence) {
			i := s.only(syntax.When)
			if i < 0 || !english.IsLastingState(s.Clauses[i].Body.Tokens) {
				return
			}
			if _, isFault := english.Fault(s.Clauses[i].Body.Tokens); !isFault {
				s.misfit(i, syntax.While, english.Quote(s.Clauses[i].Body.Text)+" is a state, but WHEN is for events")
			}
		}),
	}
}

func eventNeedsWhen() *lint.Rule {
	return &lint.Rule{
		Name: "event-needs-when", Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R1",
		Summary:   "Events are written with WHEN",
		Rationale: "WHILE asks for the response as long as a state lasts, and a click or an arrival does not last.",
		Bad:       "WHILE the user clicks Save, the editor SHALL write the file.",
		Good:      "WHEN the user clicks Save, the editor SHALL write the file.",
		Sentence: onEnglish(func(s sentence) {
			i := s.only(syntax.While)
			if i < 0 || s.has(syntax.When) {
				return
			}
			verb, ok := english.MainVerb(s.Clauses[i].Body.Tokens)
			isSimple := !verb.Progressive && !verb.Perfect && !verb.Negated && verb.Modal == ""
			if label, _ := moments().Label(verb.Lemma); ok && label != "" && isSimple && (!verb.Passive || label == "instant") {
				s.misfit(i, syntax.When, s.quote(verb.Group)+" is an event, but WHILE is for states")
			}
		}),
	}
}

// only returns the index of the sentence's one clause of a kind, or -1.
func (s sentence) only(kind syntax.ClauseKind) int {
	found := -1
	for i := range s.Clauses {
		if s.Clauses[i].Kind != kind {
			continue
		}
		if found >= 0 || len(s.Clauses[i].Body.Tokens) == 0 || len(s.Clauses[i].Keyword.Tokens) == 0 {
			return -1
		}
		found = i
	}
	return found
}

func (s sentence) has(kind syntax.ClauseKind) bool {
	for i := range s.Clauses {
		if s.Clauses[i].Kind == kind {
			return true
		}
	}
	return false
}

// misfit reports that a clause has the wrong keyword, and shows the sentence with the right one.
func (s sentence) misfit(clause int, kind syntax.ClauseKind, message string) {
	mended := *s.Sentence.Sentence
	mended.Clauses = slices.Clone(s.Clauses)
	mended.Clauses[clause].Kind = kind
	s.report(s.Clauses[clause].Keyword.Tokens, message, "write: "+s.print(&mended))
}

func tooManyPreconditions() *lint.Rule {
	return &lint.Rule{
		Name: "too-many-preconditions", Category: diag.Syntax, Severity: diag.Warning, Guide: "R11, R28",
		Summary: "Statements have at most three preconditions",
		Rationale: "Each precondition doubles the cases to think about. Beyond three, " +
			"readers lose track and the other combinations go unspecified. The trigger does not count.",
		Bad: "WHILE the door is closed and the belt is fastened and the gear is engaged and the brake is released, " +
			"the car SHALL enable the motor.",
		Good:     "WHILE the car is ready to drive, the car SHALL enable the motor.",
		Sentence: onEnglish(checkPreconditions),
	}
}

func checkPreconditions(s sentence) {
	const most = 3
	joints := len(s.Clauses)
	for i := range s.Clauses {
		for j := range s.Clauses[i].Body.Tokens {
			if t := &s.Clauses[i].Body.Tokens[j]; t.Class == english.Conjunction || t.Lower == "," {
				joints++
			}
		}
	}
	if joints <= most {
		return
	}
	count := 0
	for i := range s.Clauses {
		// "clicks, taps or swipes" is one condition: each has its own subject.
		verbs := english.MainVerbs(s.Clauses[i].Body.Tokens)
		count++
		for _, verb := range verbs[min(1, len(verbs)):] {
			if len(verb.Subject) > 0 || s.Clauses[i].Kind < syntax.When {
				count++
			}
		}
	}
	if s.has(syntax.When) || s.has(syntax.If) {
		count--
	}
	if count > most {
		last := s.Clauses[len(s.Clauses)-1].Body
		s.pass.Report(diag.Finding{
			Span:    s.Locate(source.Span{Start: s.Clauses[0].Keyword.Span.Start, End: max(last.Span.End, s.Clauses[0].Keyword.Span.End)}),
			Message: fmt.Sprintf("the statement has %d preconditions, and more than %d are hard to follow", count, most),
			Help:    "give the combination a name and define it once, split the requirement, or use a decision table",
		})
	}
}
