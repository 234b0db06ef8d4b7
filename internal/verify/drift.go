package verify

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

const driftHelp = "change the requirement or the code, whichever is wrong"

// record has the distinctive facts of some requirements that the code has, with their kinds, and those that it lacks.
type record struct {
	found, missing map[string]bool
	kinds          map[fact.Kind]bool
	// namesStyles says that what looks like a flag is a variable of CSS here.
	namesStyles bool
}

// share returns how many of the facts are found, leaving out one that is missing. With few to go by, it is near a prior.
func (r *record) share(prior, weight float64) float64 {
	return (float64(len(r.found)) + prior*weight) / (float64(len(r.found)+max(len(r.missing)-1, 0)) + weight)
}

// records holds a record for each requirement and document, and one for all.
type records map[any]*record

// of returns the records that a requirement counts for: its own, its document's and the project's.
func (all records) of(s *Subject) (list [3]*record) {
	for i, key := range [...]any{s, s.Doc, nil} {
		if all[key] == nil {
			all[key] = &record{found: map[string]bool{}, missing: map[string]bool{}, kinds: map[fact.Kind]bool{}}
		}
		list[i] = all[key]
	}
	return list
}

// borneOut returns how much of what a requirement's document names is in the code.
func (all records) borneOut(s *Subject) float64 {
	list := all.of(s)
	return list[1].share(list[2].share(0.5, 1), 4)
}

// checkNames looks for the messages, routes, flags, settings and names of each requirement. One that is absent is drift
// only if the statement promises it and the requirement is built.
func (p *Project) checkNames(subjects []*Subject, verdicts map[*spec.Requirement]*Verdict) {
	all, absent := records{}, make([][]mention, len(subjects))
	for i, s := range subjects {
		absent[i] = p.findAll(s, verdicts[s.Requirement], all)
	}
	all.overrulePlans(subjects)
	for _, m := range slices.Concat(absent...) {
		verdict, other := verdicts[m.Requirement], m.counterpart()
		if other != nil && all[nil].found[other.text] && !other.mayGive(m) { // another requirement asks for that
			other = nil
		}
		lost := p.Before != nil && isDistinctive(m.Fact) && p.Before.find(m.Fact) != nil
		if !isReadable(m.Subject) || !lost && !all.hasDrifted(m, other) {
			verdict.Unplaced++
			continue
		}
		verdict.report(m.Requirement, m.Fact, m.absence(other))
		verdict.Files, verdict.Lost = append(verdict.Files, m.homes(1)...), verdict.Lost || lost
	}
}

// isReadable reports a statement in English. In any other, what is demanded cannot be told from what is ruled out.
func isReadable(s *Subject) bool {
	tokens := s.Statement.Syntax.Tokens
	isOtherScript := func(r rune) bool { return unicode.Is(unicode.Lo, r) || unicode.Is(unicode.Cyrillic, r) }
	return english.IsEnglish(tokens) && !slices.ContainsFunc(tokens, func(t english.Token) bool {
		return t.Kind != english.Quoted && strings.ContainsFunc(t.Text, isOtherScript)
	})
}

// findAll confirms and records the facts of a requirement that the code has, and returns the others.
func (p *Project) findAll(s *Subject, verdict *Verdict, all records) (absent []mention) {
	for _, f := range s.Facts {
		m := mention{s, f}
		if f.Loose || f.Kind == fact.Figure || f.Kind == fact.Status || m.isDefinedTerm() {
			continue
		}
		found := p.find(f)
		if found == nil && m.isLabel() {
			found = p.find(fact.Fact{Kind: fact.Message, Text: strings.ReplaceAll(f.Text, "_", " ")})
		}
		switch {
		case found == nil:
			if absent = append(absent, m); !m.mayBeForeign() {
				for _, r := range all.of(s) {
					r.missing[f.Text] = true
				}
			}
		case !isDistinctive(f):
			verdict.confirm(nil)
		default:
			verdict.confirm(found.home())
			for _, r := range all.of(s) {
				r.found[f.Text], r.kinds[f.Kind] = true, true
				r.namesStyles = r.namesStyles || f.Kind == fact.Flag && found.file != nil && strings.Contains(found.file.Text, "var(--")
			}
		}
	}
	return absent
}

// isDistinctive reports a fact that the code would not have by chance.
func isDistinctive(f fact.Fact) bool {
	return f.Kind == fact.Flag || f.Kind == fact.Route || f.Kind != fact.File && len(words.Split(f.Text)) > 1
}

// overrulePlans disregards the open tasks of a document that is plainly built, though nobody has ticked any.
func (all records) overrulePlans(subjects []*Subject) {
	isKeptUp := map[*spec.Document]bool{}
	for _, s := range subjects {
		isKeptUp[s.Doc] = isKeptUp[s.Doc] || s.Started
	}
	for _, s := range subjects {
		if doc := all.of(s)[1]; !isKeptUp[s.Doc] && len(doc.found) >= 8 && doc.share(0, 0) >= 0.85 {
			s.Planned = false
		}
	}
}

func (all records) hasDrifted(m mention, other *counterpart) bool {
	if m.mayBeForeign() || other.mayGive(m) || m.isUnbuilt() || len(m.Code) == 0 {
		return false
	}
	borneOut := all.borneOut(m.Subject)
	doc := all.of(m.Subject)[1]
	if m.Kind == fact.Flag && doc.namesStyles || !m.isPromised(borneOut, doc.kinds[m.Kind]) {
		return false
	}
	return other != nil && borneOut >= 0.3 || all.isBuilt(m.Subject) && !m.isGloss()
}

// isBuilt weighs the signs that a requirement was built. The less of its document is found, the more alike its code has to be.
func (all records) isBuilt(s *Subject) bool {
	own, borneOut, likeness := all.of(s)[0], all.borneOut(s), s.Code[0].Likeness
	// OpenSpec's main specifications hold only what has been built.
	isClaimed := s.Ticked || len(s.Linked) > 0 || s.Doc.Layout == spec.OpenSpec
	switch {
	case len(own.missing) > len(own.found)+2:
		return false
	case isClaimed && borneOut >= 0.5, len(own.found) > len(own.missing):
		return likeness >= 0.12
	case isClaimed, borneOut >= 0.8:
		return likeness >= 0.2
	case borneOut >= 0.6:
		return likeness >= 0.23
	}
	return borneOut >= 0.35 && likeness >= 0.3
}

func (m mention) absence(other *counterpart) diag.Finding {
	finding := diag.Finding{Rule: code.Drift, Message: fmt.Sprintf("the %s %s is nowhere in the code", m.Kind, m.Fact), Help: driftHelp}
	if other != nil && !words.LooksSecret(other.text) {
		finding.Message += ", which has " + fact.Fact{Kind: m.Kind, Text: other.text}.String()
		finding.Related = related(other.file, other.Span, "the nearest text")
	} else if len(m.Code) > 0 {
		nearest := m.Code[0].Block
		finding.Related = related(nearest.File, nearest.File.LineSpan(nearest.Line), "the code that is most like this requirement")
	}
	return finding
}
