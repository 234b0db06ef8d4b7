package author

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// stage names a question.
type stage string

const (
	askIdea        stage = "idea"
	askGist        stage = "core-action"
	askOptional    stage = "optional"
	askMoment      stage = "moment"
	askConditional stage = "conditional"
	askErrorCase   stage = "error-case"
	askPattern     stage = "pattern"
	askFeature     stage = "feature"
	askState       stage = "state"
	askTriggerKind stage = "trigger-kind"
	askTrigger     stage = "trigger"
	askFault       stage = "fault"
	askSystem      stage = "system"
	askAction      stage = "action"
	askSeen        stage = "result"
	askPeriod      stage = "period"
	askStart       stage = "start"
	askReading     stage = "reading"
	askStatement   stage = "statement"
	askConcern     stage = "concern"
	askWayOut      stage = "warning"
	askMend        stage = "mend"
	askErrorAction stage = "error-action"
	askErrorPlace  stage = "error-place"
	askCriteria    stage = "criteria"
	askWhich       stage = "which-criterion"
	askCriterion   stage = "criterion"
	askOutcome     stage = "outcome"
	askTitle       stage = "title"
	askKind        stage = "kind"
	askArea        stage = "area"
	askStory       stage = "user-story"
	askPriority    stage = "priority"
	askDepends     stage = "dependencies"
	askAssumptions stage = "assumptions"
	askQuestions   stage = "open-questions"
	askConfirm     stage = "confirm"
	done           stage = "done"
)

// stages is the main road, of which only the guided walk asks all. The other stages are reached from a choice, and lead back to it.
func stages() []stage {
	return []stage{
		askIdea, askGist, askOptional, askMoment, askConditional, askErrorCase, askPattern,
		askFeature, askState, askTriggerKind, askTrigger, askFault, askSystem,
		askAction, askSeen, askPeriod, askStart, askReading, askWayOut,
		askErrorAction, askErrorPlace, askConcern, askCriteria, askTitle,
		askKind, askArea, askStory, askPriority, askDepends, askAssumptions, askQuestions, askConfirm, done,
	}
}

// Phase is a run of questions, named as a progress bar would show it.
type Phase string

// The phases.
const (
	IdeaPhase      Phase = "Idea"
	PatternPhase   Phase = "Pattern"
	StatementPhase Phase = "Statement"
	CriteriaPhase  Phase = "Criteria"
	DetailsPhase   Phase = "Details"
)

// Phases lists the phases in order.
func Phases() []Phase {
	return []Phase{IdeaPhase, PatternPhase, StatementPhase, CriteriaPhase, DetailsPhase}
}

func (s stage) phase() Phase {
	switch s {
	case askIdea, askGist, askOptional, askMoment, askConditional, askErrorCase:
		return IdeaPhase
	case askPattern:
		return PatternPhase
	case askFeature, askState, askTriggerKind, askTrigger, askFault, askSystem, askAction,
		askSeen, askPeriod, askStart, askReading, askStatement, askWayOut, askMend:
		return StatementPhase
	case askErrorAction, askErrorPlace, askConcern, askCriteria, askWhich, askCriterion, askOutcome:
		return CriteriaPhase
	}
	return DetailsPhase
}

// state is all that has been said. An answer works on a copy.
type state struct {
	setup *Setup
	// room says what the target has no place for.
	room  room
	stage stage
	// jump, if set by an answer, is where to go on from instead of the next stage.
	jump stage
	// previewing says that the answer is only being tried.
	previewing bool
	// declined says that the result was not confirmed.
	declined bool
	// guided says that each step of the walk is asked. revisits is the choice at the last question that led back.
	guided   bool
	revisits string
	// concernsLeft is how many more may be raised.
	concernsLeft int

	idea, rationale string
	// unread says why the idea could not be read.
	unread string
	// doubts are the converter's, about the reading that it gave.
	doubts []string
	// model names the language model that read the idea, if one did.
	model string
	// drafts are the statements, and at is the one in hand.
	drafts []draft
	at     int

	triggerKind            string
	errorCase, errorAction string
	errorSettled           bool

	// warning is the one being asked about, and way the key of the way out that was chosen.
	warning Warning
	way     string
	// criterion is the index of the one being written, and dropping says why one is being picked.
	criterion int
	dropping  bool

	kind, area, story               string
	priority                        spec.Priority
	depends, assumptions, questions string
	// unfinished is an answer that was being typed when the interview broke off.
	unfinished string
}

func begin(setup *Setup) state {
	s := state{setup: setup, room: roomIn(setup.Target.Doc), stage: askIdea, priority: spec.Must}
	s.drafts = []draft{{system: s.usualSystem()}}
	s.applyGiven()
	if s.guided = setup.Given.Guided; !s.guided && setup.Given.Shall == "" {
		s.concernsLeft = unaskedConcerns
	}
	if s.asksPlace() {
		s.concernsLeft = min(s.concernsLeft, 1)
	}
	if setup.Given.Shall != "" {
		s.advance()
	}
	return s
}

// applyGiven puts the answers that were known beforehand over those read from the idea.
func (s *state) applyGiven() {
	given, d := s.setup.Given, s.current()
	for _, kind := range clauseKinds() {
		if text := given.clause(kind); text != "" {
			d.has[kind] = true
			d.set(partOf(kind), text)
		}
	}
	if given.System != "" {
		d.set(SystemPart, given.System)
	}
	if given.Shall != "" {
		d.set(ActionPart, given.Shall)
	}
	d.title = tidy(given.Title)
	s.priority = cmp.Or(given.Priority, s.priority)
	if given.NonFunctional {
		s.kind = "non-functional"
	}
	if given.Group != nil {
		s.area = groupKey(given.Group)
	}
}

// asksPlace reports a file in which a requirement must be given a story to stand under.
func (s *state) asksPlace() bool {
	return s.setup.Target.Doc.Layout == spec.Kiro && s.setup.Given.Group == nil
}

func (g *Given) clause(kind syntax.ClauseKind) string {
	return [...]string{g.Where, g.While, g.When, g.If}[kind]
}

func (s *state) current() *draft { return &s.drafts[s.at] }

// answered returns a copy of the state that has taken an answer, and is still at the same stage.
func (s *state) answered(answer string, previewing bool) (state, error) {
	next := *s
	next.drafts, next.previewing = slices.Clone(s.drafts), previewing
	q := next.question()
	if q.take == nil {
		return next, errDone
	}
	answer, err := q.resolve(answer)
	if err != nil {
		return next, err
	}
	err = q.take(answer)
	return next, err
}

// advance moves on to the next stage that has something to ask.
func (s *state) advance() {
	for {
		switch all := stages(); {
		case s.jump != "":
			s.stage, s.jump = s.jump, ""
		case s.stage == askTitle && s.at+1 < len(s.drafts):
			s.stage, s.at = askPattern, s.at+1
			if s.current().derived || s.revisits != "" {
				s.stage = askWayOut
			}
		default:
			s.stage = all[slices.Index(all, s.stage)+1]
		}
		if s.enter() {
			return
		}
	}
}

// enter reports whether the stage has something to ask.
func (s *state) enter() bool {
	d := s.current()
	// With the action given, so is the whole statement.
	open := s.setup.Given.Shall == "" || s.at > 0
	switch s.stage {
	case askSeen:
		return open && d.isCircular() && !slices.Contains(d.clarify, seenQuestion)
	case askPeriod:
		return open && d.lacksPeriod() && !slices.Contains(d.clarify, periodQuestion)
	case askStart:
		return open && !s.guided && !d.accepted && d.lacksStart()
	case askReading:
		return open && !s.guided && !d.accepted
	case askWayOut:
		return s.pickWarning()
	case askErrorAction, askErrorPlace:
		return s.errorCase != "" && !s.errorSettled
	case askConcern:
		return s.concernsLeft > 0 && len(d.openConcerns()) > 0
	case askCriteria:
		return s.room.criteria && (s.guided && s.revisits == "" || s.revisits == "criteria")
	}
	if slices.Contains(stages()[:slices.Index(stages(), askSeen)], s.stage) {
		return open && s.enterWalk()
	}
	return s.enterDetail()
}

// enterWalk is enter for the steps that build the statement one part at a time.
func (s *state) enterWalk() bool {
	given, d := s.setup.Given, s.current()
	if s.at > 0 {
		given = Given{System: given.System}
	}
	wants := func(kind syntax.ClauseKind) bool { return d.has[kind] && given.clause(kind) == "" }
	asks := map[stage]bool{
		askGist: true, askPattern: true, askAction: true, askSystem: given.System == "", askErrorCase: !d.has[syntax.If],
		askOptional: given.Where == "", askMoment: given.When == "" && given.If == "", askConditional: given.While == "",
		askFeature: wants(syntax.Where), askState: wants(syntax.While), askFault: wants(syntax.If),
		askTriggerKind: wants(syntax.When), askTrigger: wants(syntax.When),
	}
	return s.guided && asks[s.stage]
}

// enterDetail is enter for what stands around the statement. It skips what the file has no place for.
func (s *state) enterDetail() bool {
	given := &s.setup.Given
	wanted := s.guided && s.revisits == "" || s.revisits == "details"
	needed := wanted || s.asksPlace() && s.revisits == ""
	switch s.stage {
	case askTitle:
		return wanted && s.room.title && (s.at > 0 || given.Title == "")
	case askKind:
		return wanted && s.room.kinds && !given.NonFunctional
	case askArea:
		return needed && given.Group == nil && len(s.areas()) > 0
	case askStory:
		return needed && s.asksPlace() && s.area == ""
	case askPriority:
		return wanted && s.room.priority && given.Priority == ""
	case askDepends:
		return wanted && s.room.attributes && len(s.dependable()) > 0
	case askAssumptions, askQuestions:
		return wanted && s.room.notes
	}
	return true
}

// question returns the current question. Taking an answer changes s.
func (s *state) question() question {
	switch s.stage.phase() {
	case IdeaPhase, PatternPhase:
		return s.patternQuestion()
	case StatementPhase:
		return s.statementQuestion()
	case CriteriaPhase:
		return s.criteriaQuestion()
	}
	return s.detailQuestion()
}

// store returns the take of a question that only keeps its answer.
func store(target *string) func(string) error {
	return func(answer string) error {
		*target = answer
		return nil
	}
}
