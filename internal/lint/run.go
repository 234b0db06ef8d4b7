package lint

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/spec"
)

// Target is a document with its settings.
type Target struct {
	Doc      *spec.Document
	Settings *Settings
	// Place is nil outside an OpenSpec project.
	Place *Place
}

// CheckSet runs the rules over one set of documents, and returns a Result for each.
func CheckSet(rules []*Rule, set []Target) []*Result {
	results := make([]*Result, len(set))
	for i, target := range set {
		results[i] = CheckDocument(rules, target)
	}
	FinishSet(rules, set, results)
	return results
}

// CheckDocument runs the rules that need only one document. FinishSet completes the result.
func CheckDocument(rules []*Rule, target Target) *Result {
	doc := target.Doc
	result := &Result{
		File: doc.File, Layout: doc.Layout, Profile: target.Settings.ProfileFor(doc).Name,
		Requirements: len(doc.Requirements), Checks: make([]Check, 0, len(rules)),
	}
	memo := &setMemo{targets: []Target{target}}
	defer memo.arena.Free()
	pass, sentences := newPass(memo, target, result), sentencesOf(&memo.arena, doc)
	for _, rule := range rules {
		if rule.Set == nil && pass.prepare(rule) {
			result.record(pass.run(sentences))
		}
	}
	return result
}

// FinishSet runs the rules that judge a whole set, applies suppressions and sorts the findings.
func FinishSet(rules []*Rule, targets []Target, results []*Result) {
	set := NewSet(targets, results)
	set.Judge(rules)
	Finish(rules, set)
}

// Set is some documents that are judged together, with their results so far.
type Set struct {
	memo    setMemo
	results []*Result
	judged  bool
}

// NewSet takes the results of CheckDocument. With none, the set is only there for others to be compared with.
func NewSet(targets []Target, results []*Result) *Set {
	for len(results) < len(targets) {
		results = append(results, new(Result))
	}
	return &Set{memo: setMemo{targets: targets}, results: results}
}

// Judge runs the rules for a whole set.
func (s *Set) Judge(rules []*Rule) {
	s.judged = true
	for _, rule := range rules {
		if rule.Set == nil {
			continue
		}
		if passes := s.passes(rule); len(passes) > 0 {
			rule.Set(passes)
			book(passes, true)
		}
	}
}

// Finish compares the sets of a project with each other, applies suppressions and sorts the findings.
func Finish(rules []*Rule, sets ...*Set) {
	for _, rule := range rules {
		var project [][]*Pass
		for i := 0; rule.Project != nil && len(sets) > 1 && i < len(sets); i++ {
			if passes := sets[i].passes(rule); len(passes) > 0 {
				project = append(project, passes)
			}
		}
		if len(project) > 1 {
			rule.Project.Run(project)
			book(slices.Concat(project...), false)
		}
	}
	for _, s := range sets {
		if s.judged {
			s.finish(rules)
		}
		s.memo.arena.Free()
	}
}

func (s *Set) finish(rules []*Rule) {
	set := s.memo.targets
	for i, result := range s.results {
		suppress(rules, newPass(&s.memo, set[i], result))
		dropRetold(rules, set[i].Doc, result)
		foldHabits(rules, set[i], result)
		slices.SortStableFunc(result.Findings, func(a, b diag.Finding) int {
			return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(b.Severity, a.Severity))
		})
	}
}

// passes returns a pass for each document in which a rule is on.
func (s *Set) passes(rule *Rule) []*Pass {
	passes := passesPool.Make(&s.memo.arena, len(s.results))[:0]
	for i, target := range s.memo.targets {
		if pass := newPass(&s.memo, target, s.results[i]); pass.prepare(rule) {
			pass.before = len(s.results[i].Findings)
			passes = append(passes, pass)
		}
	}
	return passes
}

// book records the check that some passes have made. Where it is not their first, it can only take a pass away.
func book(passes []*Pass, first bool) {
	for _, p := range passes {
		check := Check{Rule: p.rule}
		p.count(&check, p.before)
		if !first && check.Passed == 0 {
			p.result.Checks = slices.DeleteFunc(p.result.Checks, func(c Check) bool { return c.Rule == p.rule && c.Failed == 0 })
		}
		if first || check.Failed > 0 && !slices.ContainsFunc(p.result.Checks, func(c Check) bool { return c.Rule == p.rule }) {
			p.result.record(check)
		}
	}
}

func (r *Result) record(check Check) {
	if check.Passed+check.Failed > 0 {
		r.Checks = append(r.Checks, check)
	}
}

var (
	passPool     arena.Pool[Pass]
	passesPool   arena.Pool[*Pass]
	sentencePool arena.Pool[Sentence]
)

func newPass(set *setMemo, target Target, result *Result) *Pass {
	p := passPool.New(&set.arena)
	p.Doc, p.Profile, p.Settings, p.Place = target.Doc, target.Settings.ProfileFor(target.Doc), target.Settings, target.Place
	p.set, p.result = set, result
	return p
}

// prepare points the pass at a rule, and reports whether that is on in its document.
func (p *Pass) prepare(rule *Rule) bool {
	settings := p.Settings
	p.rule, p.requirement = rule, nil
	if p.severity, p.overridden = settings.Severities[rule.Name]; p.overridden {
		return p.severity != diag.Off
	}
	p.severity = rule.Severity
	if rule.SeverityIn != nil {
		p.severity = rule.SeverityIn(p.Profile)
	}
	return p.severity != diag.Off && (rule.Preset == "" || slices.Contains(settings.Presets, rule.Preset))
}

func (p *Pass) run(sentences []Sentence) Check {
	check, before := Check{Rule: p.rule}, len(p.result.Findings)
	switch {
	case p.rule.Document != nil:
		p.rule.Document(p)
		p.count(&check, before)
	case p.rule.Requirement != nil:
		requirements := p.Doc.Requirements
		if p.rule.Supporting && len(p.Doc.Supporting) > 0 {
			requirements = slices.Concat(requirements, p.Doc.Supporting)
		}
		for _, p.requirement = range requirements {
			p.rule.Requirement(p, p.requirement)
			before = p.count(&check, before)
		}
	case p.rule.Sentence != nil:
		for _, sentence := range sentences {
			p.requirement = sentence.Requirement
			p.rule.Sentence(p, sentence)
			before = p.count(&check, before)
		}
	}
	return check
}

func sentencesOf(a *arena.Arena, doc *spec.Document) []Sentence {
	all := sentencePool.Make(a, len(doc.Requirements))[:0]
	for _, requirement := range doc.Requirements {
		if requirement.Statement == nil {
			continue
		}
		sentences := requirement.Statement.Syntax.Sentences
		for i := range sentences {
			all = append(all, Sentence{&sentences[i], requirement})
		}
	}
	return all
}

// count books the check that just ran, given the number of findings before it, and returns the number after it.
func (p *Pass) count(check *Check, before int) int {
	switch {
	case len(p.result.Findings) > before:
		check.Failed++
	case p.skipped == 0:
		check.Passed++
	}
	p.skipped = 0
	return len(p.result.Findings)
}
