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
	// ownTypes counts the types among them that the code declares, less those that it only uses.
	ownTypes int
	// namesStyles says that what looks like a flag is a variable of CSS here.
	namesStyles bool
}

// isBorneOut reports that the code has at least some of the facts, and so many for each that it lacks besides one.
func (r *record) isBorneOut(least, forEachMissing int) bool {
	return len(r.found) >= max(least, forEachMissing*(len(r.missing)-1))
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

// checkNames looks for the messages, routes, flags, settings and names of each requirement.
func (p *Project) checkNames(subjects []*Subject, verdicts map[*spec.Requirement]*Verdict) {
	all, absent := records{}, make([][]mention, len(subjects))
	for i, s := range subjects {
		absent[i] = p.findAll(s, verdicts[s.Requirement], all)
	}
	all.overrulePlans(subjects)
	isPartial := p.lacksSubmodule()
	for _, m := range slices.Concat(absent...) {
		verdict := verdicts[m.Requirement]
		lost := p.Before != nil && isDistinctive(m.Fact) && p.Before.find(m.Fact) != nil
		finding, ok := p.judge(m, all, lost, isPartial)
		if ok {
			verdict.report(m.Requirement, m.Fact, finding)
		}
		if !ok || finding.Severity == diag.Info {
			verdict.Unplaced++
			continue
		}
		verdict.Files, verdict.Lost = append(verdict.Files, m.homes(1)...), verdict.Lost || lost
	}
}

// judge weighs the absence of a fact, which says little by itself. It is drift if a change took the fact out, if the code has
// the rest of its list, or if the fact is promised and the code has a successor or is true to the rest of the document.
func (p *Project) judge(m mention, all records, lost, isPartial bool) (finding diag.Finding, ok bool) {
	doc := all.of(m.Subject)[1]
	isStyle := m.Kind == fact.Flag && doc.namesStyles
	if !isReadable(m.Subject) || !lost && (isStyle || m.mayBeUnspelt() || m.isUnbuilt() || len(m.Code) == 0) {
		return finding, false
	}
	successor, rest := p.successor(m, all[nil].found), p.restOfList(m)
	isPromised := m.isPromised(doc, successor != nil)
	isPaired := rest != nil && !m.isCriterion && (m.isQuoted() || m.Text[0] == '.')
	finding = m.absence(successor, rest)
	switch {
	case lost:
	case successor.mayGive(m), successor == nil && !doc.kinds[fact.Message] && m.isGloss():
		return finding, false
	case m.awaitsTick() && !doc.isBorneOut(3, 5), isPartial:
		finding.Severity = diag.Info
	case isPromised && successor != nil && doc.isBorneOut(0, 1):
	case m.isChangeRecord(): // the code may have moved on since
		finding.Severity = diag.Info
	case rest != nil && rest.listed > 1 && m.Kind != fact.Message, (isPromised || isPaired) && all.isBuilt(m.Subject):
	default:
		finding.Severity = diag.Info
	}
	return finding, finding.Severity != diag.Info || isPromised && m.Code[0].IsFair()
}

// isBuilt reports a requirement that has its place in the code, in a document that the code bears out. A document with
// few facts to go by has to be said to be built, in a project that is borne out.
func (all records) isBuilt(s *Subject) bool {
	list := all.of(s)
	own, doc, project := list[0], list[1], list[2]
	switch {
	case len(own.missing) > len(own.found)+2, !s.Code[0].IsFair() && len(own.found) == 0:
		return false
	case s.isClaimed():
		return doc.isBorneOut(3, 2) || doc.isBorneOut(0, 2) && project.isBorneOut(2, 3) && s.Code[0].IsClose()
	case s.awaitsTick():
		return doc.isBorneOut(4, 6) && (s.Code[0].IsClose() || len(own.found) > 0)
	}
	return doc.isBorneOut(8, 2) || doc.isBorneOut(4, 3) || doc.isBorneOut(2, 3) && project.isBorneOut(2, 6)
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
			if absent = append(absent, m); !m.mayBeUnspelt() {
				for _, r := range all.of(s) {
					r.missing[f.Text] = true
				}
			}
		case !isDistinctive(f):
			verdict.confirm(nil)
		default:
			verdict.confirm(found.home())
			ownership := p.ownership(m)
			for _, r := range all.of(s) {
				if !r.found[f.Text] {
					r.ownTypes += ownership
				}
				r.found[f.Text], r.kinds[f.Kind] = true, true
				r.namesStyles = r.namesStyles || f.Kind == fact.Flag && found.isStyle()
			}
		}
	}
	return absent
}

// ownership is 1 for a type that the code declares, -1 for one that it only uses, and 0 for any other fact.
func (p *Project) ownership(m mention) int {
	switch {
	case !m.isType():
		return 0
	case len(p.Index.Declarations(m.Text)) > 0 || len(p.Index.Definitions(m.Text)) > 0:
		return 1
	}
	return -1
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
		if !isKeptUp[s.Doc] && all.of(s)[1].isBorneOut(8, 6) {
			s.Planned = false
		}
	}
}

// absence says that a fact is missing, and points at the best of the evidence.
func (m mention) absence(successor, rest *counterpart) diag.Finding {
	finding := diag.Finding{Rule: code.Drift, Message: fmt.Sprintf("the %s %s is nowhere in the code", m.Kind, m.Fact), Help: driftHelp}
	switch {
	case successor != nil && !words.LooksSecret(successor.text):
		finding.Message += ", which has " + fact.Fact{Kind: m.Kind, Text: successor.text}.String()
		finding.Related = related(successor.file, successor.Span, "the nearest text")
	case rest != nil:
		finding.Related = related(rest.file, rest.Span, "others of its list are here, such as "+rest.text)
	case len(m.Code) > 0 && m.Code[0].IsClose():
		nearest := m.Code[0].Block
		finding.Related = related(nearest.File, nearest.File.LineSpan(nearest.Line), "the code that is most like this requirement")
	}
	return finding
}
