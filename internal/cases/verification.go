package cases

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	documents    = words("document")
	stores       = words("storing")
	analysed     = words("analysed")
	inspected    = words("inspected")
	demonstrated = words("demonstrated")
	orders       = words("order")
)

// Method is one of the four ways to verify a requirement.
type Method string

// The methods.
const (
	Test          Method = "Test"
	Inspection    Method = "Inspection"
	Analysis      Method = "Analysis"
	Demonstration Method = "Demonstration"
)

// Verification is a method and the check to make with it.
type Verification struct {
	Method      Method `json:"method"`
	Description string `json:"description"`
}

func (v Verification) String() string { return string(v.Method) + ": " + v.Description }

// Verify says how to verify a sentence: what to set up and look for, and what to try besides, so that the check can fail.
// With no method given, it chooses the one that fits.
func Verify(s *syntax.Sentence, method Method) Verification {
	d := newDesign("", s)
	table := d.table(nil)
	tests := table.Tests
	if len(table.Cases) == 0 {
		return Verification{cmp.Or(method, Test), "Check that " + Outcome(s)}
	}
	if len(tests) == 0 {
		tests = table.Cases[:1]
	}
	action := d.frame.Actions[0]
	method = cmp.Or(method, d.method(action, tests))
	outcome := joined(tests[0].Then)
	var steps []string
	switch method {
	case Analysis:
		steps = []string{"show from " + evidenceFor(action) + " that " + joined(d.outcomes())}
	case Inspection:
		steps = []string{"confirm in " + d.placeOf(action) + " that " + joined(d.outcomes())}
	case Demonstration:
		steps = append(setUpOf(tests[0]), "show that "+outcome)
	default:
		steps = append(setUpOf(tests[0]), "check that "+outcome)
	}
	if method == Test || method == Demonstration {
		steps = append(append(steps, measureOf(action)...), repeatsOf(tests, action)...)
	}
	return Verification{method, english.Capitalise(strings.Join(steps, "; "))}
}

// method tests what has a figure or a fault. What can be seen at work is demonstrated, what is built in is inspected,
// and what no run is long or large enough to show is analysed.
func (d *design) method(action meaning.Action, tests []Case) Method {
	whole := english.Join(d.frame.Actor, action.Words)
	hasFigure := len(action.Bounds()) > 0 || slices.ContainsFunc(tests, func(c Case) bool { return c.trial.step != "" })
	_, isBuiltIn := inspected.AtLemma(action.Words, action.Verb().Index)
	isBuiltIn = isBuiltIn || action.Words.Has("default")
	_, isSeen := demonstrated.AtLemma(action.Words, action.Verb().Index)
	switch always := len(d.conditions) == 0; {
	case always && (analysed.In(whole) || longestTime(action) >= 28*24*3600):
		return Analysis
	case always && (isBuiltIn || documents.In(d.frame.Actor) || action.Negated && stores.Has(action.Verb().Lemma)):
		return Inspection
	case isSeen && !d.has(syntax.If) && !hasFigure && !action.Negated:
		return Demonstration
	}
	return Test
}

func longestTime(action meaning.Action) (seconds float64) {
	for _, q := range action.Bounds() {
		if q.Dimension == english.Time {
			seconds = max(seconds, q.Value)
		}
	}
	return seconds
}

func evidenceFor(action meaning.Action) string {
	m, _ := analysed.Find(action.Words)
	return cmp.Or(m.Label, "the design and its settings")
}

func (d *design) placeOf(action meaning.Action) string {
	if documents.In(d.frame.Actor) {
		return "a review"
	}
	if action.Words.Has("default") {
		return "the configuration"
	}
	m, _ := inspected.AtLemma(action.Words, action.Verb().Index)
	return cmp.Or(m.Label, "the code and the stored data")
}

// setUpOf words a case's Given and When as orders.
func setUpOf(c Case) []string {
	var steps []string
	if len(c.Given) > 0 {
		steps = append(steps, "arrange that "+joined(c.Given))
		if strings.HasPrefix(c.Given[0], "a load of") {
			steps[0] = "apply " + c.Given[0]
		}
	}
	for _, event := range c.When {
		steps = append(steps, orderFor(english.ClauseOf(event)))
	}
	return steps
}

// orderFor turns an event into what the tester does: "a POST request arrives" is "send a POST request".
func orderFor(event english.Words) string {
	verb, ok := english.MainVerb(event)
	subject, rest := english.Words(verb.Subject), english.Words(verb.Rest)
	switch {
	case event.Opens("a", "tester"):
		return english.Join(english.Say(english.VerbLemma(event.At(2))), event[3:]).String()
	case !ok || verb.Negated || len(subject) == 0 || subject.At(0) == "no" || len(english.MainVerbs(event)) > 1:
	case orders.Has(verb.Lemma) && (verb.Passive || verb.Lemma == "arrive"):
		return english.Join(english.Say(cmp.Or(orders.Value(verb.Lemma), verb.Lemma)), subject, rest).String()
	case subject.IsPerson() && !isLasting(event) && len(verb.Group) == 1:
		return "have " + english.Join(subject, english.Say(verb.Lemma), rest).String()
	}
	return "arrange that " + event.String()
}

// measureOf says how a figure of the response is checked.
func measureOf(action meaning.Action) []string {
	for _, q := range action.Bounds() {
		switch span := action.Words[q.Figure:q.End].String(); {
		case q.Dimension != english.Time:
		case q.Comparator == english.Every:
			return []string{"time the gaps between them"}
		case isDeadline(action.Words, q):
			return []string{"time several runs against " + span}
		case action.Words.At(q.Start-1) == "for" || q.Comparator == english.After:
			return []string{"look again just before and just after " + span}
		}
	}
	return nil
}

func isDeadline(action english.Words, q english.Quantity) bool {
	return q.Dimension == english.Time && (q.Comparator == english.AtMost || q.Comparator == english.Below) && action.At(q.Start-1) != "for"
}

// repeatsOf names the other cases by what sets them apart, those with one outcome together.
func repeatsOf(tests []Case, action meaning.Action) []string {
	const most = 4
	var same, other []string
	for _, c := range tests[1:min(len(tests), most+1)] {
		apart := "where " + c.label
		if c.trial.step != "" && (len(tests) == 2 || c.trial.limit == tests[0].trial.limit && strings.Contains(c.trial.value, " ")) {
			apart = "with " + c.trial.value
		}
		if c.Applies {
			same = append(same, apart)
		} else {
			other = append(other, apart)
		}
	}
	var steps []string
	if len(same) > 0 {
		steps = append(steps, "repeat "+english.List(same, "and"))
	}
	if i := slices.IndexFunc(tests, func(c Case) bool { return !c.Applies }); len(other) > 0 {
		outcome := joined(tests[i].Then)
		if tests[i].Kind != Normal && tests[i].expected != nil && !action.Negated && len(tests[0].Then) == 1 {
			outcome = "this does not happen"
		}
		steps = append(steps, english.List(other, "or")+", check that "+outcome)
	}
	return steps
}
