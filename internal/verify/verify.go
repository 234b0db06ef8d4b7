// Package verify checks what a specification says against the code: its facts, and not its logic.
package verify

import (
	"maps"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// Project is the code that specifications are checked against.
type Project struct {
	Index *codebase.Index
	// Paths lists all of the project's files, whether indexed or not.
	Paths []string
	// Open returns a file by the path that a citation gives.
	Open func(path string) (*codebase.File, error)
	// CitedAs is the reverse: it returns the path by which an indexed file is cited.
	CitedAs func(path string) string
	// Inventory is what generate finds in the code or plan. It is called only if sources are cited, and may return nil.
	Inventory func() *draft.Draft
	// Before, if set, has the files that a change touched, as they were.
	Before *Project

	sightings map[string]*sighting
	templates map[string][]*template
	wordings  map[reading]*wording
}

// Verdict is what was found of one requirement.
type Verdict struct {
	Findings []diag.Finding
	// Confirmed counts the facts that the code bears out, and Unplaced those that could not be judged.
	Confirmed, Unplaced int
	// Files are those in which its facts were found or contradicted.
	Files []*codebase.File
	// Lost says that a fact was in the code before a change, and is not now.
	Lost bool
}

func (v *Verdict) confirm(f *codebase.File) {
	if v.Confirmed++; f != nil && !slices.Contains(v.Files, f) {
		v.Files = append(v.Files, f)
	}
}

// report adds a finding about a fact of a statement.
func (v *Verdict) report(r *spec.Requirement, f fact.Fact, finding diag.Finding) {
	finding.Span = r.Statement.Text.Locate(f.Span)
	if !slices.ContainsFunc(v.Findings, func(other diag.Finding) bool { return other.Message == finding.Message }) {
		v.Findings = append(v.Findings, finding)
	}
}

// Outcome holds the verdicts on some requirements, and what they leave uncovered.
type Outcome struct {
	Verdicts map[*spec.Requirement]*Verdict
	// Units counts those of the inventory. It is 0 unless most requirements cite their sources.
	Units int
	// Citing counts the requirements that do.
	Citing    int
	Uncovered []*draft.Unit

	project *Project
	// standing has the uncovered units of each file of code.
	standing map[*spec.Document][]*draft.Unit
}

// Check verifies some requirements. Those of one document stand together, in its order.
func (p *Project) Check(subjects []Subject) *Outcome {
	out := &Outcome{Verdicts: map[*spec.Requirement]*Verdict{}, project: p}
	var uncited []*Subject
	var citing []*spec.Requirement
	for i := range subjects {
		s := &subjects[i]
		switch out.Verdicts[s.Requirement] = new(Verdict); {
		case s.Statement == nil:
		case len(Citations(s.Requirement)) > 0:
			citing = append(citing, s.Requirement)
			out.Verdicts[s.Requirement] = p.CheckCited(s.Requirement)
		default:
			uncited = append(uncited, s)
		}
	}
	// The criteria of a requirement share its verdict.
	checked, verdicts := slices.Clone(uncited), maps.Clone(out.Verdicts)
	for _, s := range uncited {
		for _, criterion := range s.criteria() {
			checked, verdicts[criterion.Requirement] = append(checked, criterion), verdicts[s.Requirement]
		}
	}
	p.checkNames(checked, verdicts)
	p.checkFigures(uncited, verdicts)
	if out.Citing = len(citing); len(citing) > 0 && len(citing) >= len(uncited) && p.Inventory() != nil {
		for _, s := range uncited {
			citing = append(citing, s.Requirement)
		}
		out.Units, out.Uncovered = len(p.Inventory().Units), Uncovered(p.Inventory(), citing)
	}
	return out
}

// Rules returns all the rules, with checks for those of this package alone. The others are there so that their ignores are known.
func (o *Outcome) Rules(all []*lint.Rule) []*lint.Rule {
	rules := make([]*lint.Rule, len(all))
	for i, rule := range all {
		rules[i] = &lint.Rule{Name: rule.Name}
		if rule.Category != diag.Code {
			continue
		}
		if *rules[i] = *rule; rule.Name == code.UncoveredUnit {
			rules[i].Document = o.reportUncovered
		} else {
			rules[i].Requirement = func(p *lint.Pass, r *spec.Requirement) { o.reportVerdict(p, r, rule.Name) }
		}
	}
	return rules
}

func (o *Outcome) reportVerdict(p *lint.Pass, r *spec.Requirement, rule string) {
	verdict := o.Verdicts[r]
	if verdict == nil {
		p.Skip()
		return
	}
	if cites := len(Citations(r)) > 0; cites == (rule == code.Drift) || verdict.Confirmed == 0 && rule != code.MissingSource {
		p.Skip()
	}
	// A severity in the settings is for what is sure, and would raise a mere absence too.
	severity, isSet := p.Settings.Severities[rule]
	for _, finding := range verdict.Findings {
		if finding.Rule == rule && (finding.Severity != diag.Info || !isSet || severity == diag.Info) {
			p.Report(finding)
		}
	}
}

// Checked counts the requirements of a document that have a verdict.
func (o *Outcome) Checked(doc *spec.Document) int {
	return len(slices.DeleteFunc(slices.Clone(doc.Requirements), func(r *spec.Requirement) bool { return o.Verdicts[r] == nil }))
}

// FileOf returns the path of a unit's file from the working folder, or "".
func (o *Outcome) FileOf(u *draft.Unit) string {
	if len(u.Sources) == 0 {
		return ""
	}
	if f, err := o.project.Open(u.Sources[0].Path); err == nil {
		return f.Path
	}
	return ""
}

// related points at some code.
func related(f *codebase.File, span source.Span, message string) []diag.Related {
	return []diag.Related{{File: f.File, Span: span, Message: message}}
}
