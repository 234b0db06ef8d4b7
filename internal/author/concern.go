package author

import (
	_ "embed" // for the catalogue
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

//go:embed data/concerns.txt
var catalogue string

func listed(name string) *english.WordList { return english.NewWordList(&catalogue, name) }

var (
	kinds     = listed("kind")
	outsiders = listed("outsider")
	refusals  = listed("refusal")
)

// unaskedConcerns is how many concerns are raised before the author asks for more. It keeps a clear idea to six screens.
const unaskedConcerns = 2

// concerns returns what could go wrong, each as a condition: first what the statement's own qualifiers leave open,
// then what the catalogue has for its kind of action.
func (d *draft) concerns() []string {
	if d.hasNoConcerns || d.isQuality() {
		return nil
	}
	s := d.parsed()
	found, words := cases.Doubts(s), english.Words(s.Tokens)
	_, section, _ := strings.Cut(catalogue, "\n@concern\n")
	section, _, _ = strings.Cut(section, "\n\n")
	for _, kind := range kindsIn(words) {
		if d.has[syntax.If] && kind != "retry" { // it is about what goes wrong already
			continue
		}
		for line := range strings.Lines(section) {
			entry, ok := strings.CutPrefix(line, kind+": ")
			concern, covering, _ := strings.Cut(entry, " ~ ")
			if ok && !words.Has(strings.Fields(covering)...) && !slices.Contains(found, concern) {
				found = append(found, concern)
			}
		}
	}
	return found
}

func kindsIn(words english.Words) []string {
	var found []string
	for i := range words {
		m, ok := kinds.AtLemma(words, i)
		// "an email address" and "a registered user" only name something.
		isModifier := m.End == i+1 && words.Token(i+1).Class == english.Noun && words[i].Class != english.Verb && m.Label != "code"
		if ok && !isModifier && !slices.Contains(found, m.Label) {
			found = append(found, m.Label)
		}
	}
	return found
}

// openConcerns returns those that have not been raised yet.
func (d *draft) openConcerns() []string {
	return slices.DeleteFunc(d.concerns(), func(concern string) bool { return slices.Contains(d.raised, concern) })
}

func (s *state) concernQuestion() question {
	d := s.current()
	concern := d.openConcerns()[0]
	step := Step{Question: "What should happen if " + concern + "?", Lead: d.lead(ActionPart), Optional: true, Help: []string{
		`Say what a tester would see, such as "show an error message". To narrow the case, open with "if …," or "within 5 minutes,".`,
		"With no answer, nothing is added.",
	}}
	return question{step, func(answer string) error {
		d.raised, s.concernsLeft, s.jump = append(slices.Clip(d.raised), concern), s.concernsLeft-1, askConcern
		if !isNo(answer) && answer != "" {
			s.settle(d.exception(narrowed(concern, answer)), false)
		}
		return nil
	}}
}

// narrowed moves the opening of an answer to its condition: "within 5 minutes, show a notice".
func narrowed(fault, answer string) (condition, action string) {
	words := english.Words(english.Tokenize(answer))
	comma := words.Index(",")
	switch opening := words[:max(comma, 0)]; {
	case comma < 2:
		return fault, answer
	case words[0].IsKeyword() && words.Token(1).Entry().Likeliest() == english.Preposition:
		fault += " " + opening[1:].String()
	case words[0].IsKeyword():
		fault = opening[1:].String()
	case words[0].Entry().Likeliest() == english.Preposition:
		fault += " " + opening.Lowered().String()
	default:
		return fault, answer
	}
	return fault, words[comma+1:].String()
}

// exception is the answer to something that goes wrong, in the two forms that it can take.
type exception struct {
	fault       string
	requirement draft
	// criterion is empty if the fault leaves nothing else of the conditions.
	criterion string
}

// exception words an answer. With no action, its outcome is a question.
func (d *draft) exception(fault, action string) exception {
	e := exception{fault: fault, requirement: draft{system: d.system, derived: true, hasNoConcerns: true, accepted: true}}
	own := &e.requirement
	own.has[syntax.Where], own.clauses[syntax.Where] = d.has[syntax.Where], d.clauses[syntax.Where]
	own.addClause(syntax.If, fault)
	c, ok := cases.Exception(d.parsed(), fault)
	if ok && c.When[0] != fault {
		own.addClause(syntax.When, strings.Join(c.When, " and "))
	}
	c.Then = []string{syntax.Clarify("what happens in this case?")}
	if own.set(ActionPart, action); own.action != "" {
		c.Then[0] = cases.Outcome(own.parsed())
	}
	if seen := english.ClauseOf(action).Trimmed(); isObservation(seen) {
		c.Then[0] = seen.Lowered().String()
	}
	if ok {
		e.criterion = c.String()
	}
	return e
}

// isObservation reports an answer that has a subject of its own: "a generic message is displayed".
func isObservation(answer english.Words) bool {
	verb, _ := english.MainVerb(answer)
	// "A note saying that it is late" only names something.
	isNamed := english.Words(verb.Subject).Has("saying", "stating", "explaining", "showing", "telling", "that")
	return answer.Token(0).Class == english.Determiner && english.IsClause(answer) && english.FindModal(answer) < 0 && !isNamed
}

// bringAbout makes a response of an observation: "display a message" of "a message is displayed", or of "a message".
func (d *draft) bringAbout(seen english.Words) {
	verb, isClause := english.MainVerb(seen)
	if !isClause || !isObservation(seen) {
		d.action = "show " + seen.String()
		return
	}
	subject, rest := english.Words(verb.Subject), english.Words(verb.Rest)
	if d.action = verb.Lemma; verb.Negated {
		d.action = "not " + d.action
	}
	switch {
	case verb.Passive && (!subject.IsPerson() || rest.Token(0).Class != english.Determiner):
		d.action += " " + english.Join(subject, rest).String()
	case subject.IsPerson() && (verb.Lemma == "see" || verb.Lemma == "show"):
		d.action = strings.Replace(d.action, "see", "show", 1) + " " + english.Join(subject, rest).String()
	case subject.IsSystem():
		d.system, d.action = subject.String(), strings.TrimSpace(d.action+" "+rest.String())
	default:
		d.action = "ensure that " + seen.String()
	}
}

// settle adds an exception as a criterion, or as a requirement of its own if that is wanted or is all that can be.
func (s *state) settle(e exception, ownRequirement bool) {
	switch d := s.current(); {
	case !ownRequirement && s.room.criteria && e.criterion != "":
		if d.exceptions = append(slices.Clip(d.exceptions), e.criterion); d.criteria != nil {
			d.criteria = append(slices.Clip(d.criteria), e.criterion)
		}
	case e.requirement.action == "":
		d.clarify = append(slices.Clip(d.clarify), "what happens if "+e.fault+"?")
	default:
		s.drafts = append(s.drafts, e.requirement)
	}
}

// hasAllSteps reports whether validate would find a criterion whole.
func (d *draft) hasAllSteps(text string) (lacking string, ok bool) {
	criterion := &spec.Criterion{Text: source.Unplaced(text)}
	for _, keyword := range []string{"Given", "When", "Then"} {
		if !slices.ContainsFunc(criterion.Steps(), func(step spec.Step) bool { return step.Keyword == keyword }) {
			return keyword, cases.Of(d.parsed()).IsSetUpBy(criterion)
		}
	}
	return "", true
}
