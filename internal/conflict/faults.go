package conflict

import (
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

var takingInput, places, calling, outside = list("taking-input"), list("place"), list("calling"), list("outside")

// unhandledFaults finds the inputs and outside calls that no error case of the set mentions.
func (r *reader) unhandledFaults() []finding {
	handled := map[sense.Key]bool{}
	for i := range r.statements {
		for _, clause := range r.statements[i].Clauses {
			if isErrorClause(clause) {
				for _, term := range r.Terms(clause.Body.Tokens) {
					handled[term] = true
				}
			}
		}
	}
	var found []finding
	for i := range r.statements {
		s := &r.statements[i]
		if slices.ContainsFunc(s.Clauses, isErrorClause) {
			continue
		}
		for _, risk := range risksOf(s) {
			head := r.Name(risk.thing[len(risk.thing)-1:])
			if !handled[head] {
				handled[head] = true // one finding for each thing
				found = append(found, s.finding(diag.Finding{
					Span:    s.locate(risk.thing),
					Message: fmt.Sprintf(`nothing says what happens if "%s" %s`, risk.thing, risk.fault),
					Help:    "add an IF … THEN statement for that case",
				}))
			}
		}
	}
	return found
}

func isErrorClause(clause syntax.Clause) bool {
	_, fault := english.Fault(clause.Body.Tokens)
	return fault || clause.Kind == syntax.If
}

// risk is a thing that a statement relies on, and how it can go wrong.
type risk struct {
	thing english.Words
	fault string
}

func risksOf(s *statement) []risk {
	var risks []risk
	for _, clause := range s.Clauses {
		v, ok := english.MainVerb(clause.Body.Tokens)
		if !ok || clause.Kind != syntax.When || !takingInput.Has(v.Lemma) {
			continue
		}
		input := v.Rest
		if v.Passive {
			input = v.Subject
		}
		if p, ok := english.NounPhraseAt(input, 0); ok && isInput(v.Lemma, &input[p.Head()]) {
			risks = append(risks, risk{input[p.Name:p.End], "is not valid"})
		}
	}
	for _, response := range s.Responses {
		if s.Negated() || !calling.Has(english.LowerAt(response.Tokens, 0)) {
			continue
		}
		for _, p := range english.NounPhrases(response.Tokens) {
			if outside.Has(sense.Stem(&response.Tokens[p.Head()])) {
				risks = append(risks, risk{response.Tokens[p.Name:p.End], "fails or does not answer"})
			}
		}
	}
	return risks
}

// isInput tells what is entered on a keyboard from a place that is entered.
func isInput(verb string, noun *english.Token) bool {
	return noun.Class == english.Noun && !gist.IsStateNoun(noun.Lower) && (verb != "enter" || !places.Has(sense.Stem(noun)))
}
