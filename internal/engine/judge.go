package engine

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify"
)

// Judge shows the units of a draft to a writer, an agent or a model, and checks the statements that come back.
// It is not safe for concurrent use.
type Judge struct {
	engine  *Engine
	draft   *draft.Draft
	project *verify.Project
}

// Proposal is a writer's statement.
type Proposal struct {
	// Unit is what it is about. It may be nil if there are Sources.
	Unit *draft.Unit
	Text string
	// Sources cites more lines than the unit's own, as a Source column does: "a.go:3-5, 9; b.go:7".
	Sources string
	Area    string
}

// Ruling is what validate and verify say of a proposal.
type Ruling struct {
	// Item is the proposal, for Draft.Add and Unit.Cover. It is nil if there are Faults.
	Item *draft.Item
	// Faults are validate's errors and all that verify found, and Warnings validate's others, each in words for the writer.
	Faults, Warnings []string
}

// Judge returns the judge for a draft that was generated from input.
func (e *Engine) Judge(input string, d *draft.Draft) (*Judge, error) {
	code, err := e.indexCode(Search{In: []string{input}}, nil, nil)
	if err != nil {
		return nil, err
	}
	j := &Judge{engine: e, draft: d, project: e.verifyProject(code, []string{input})}
	j.project.Inventory = func() *draft.Draft { return d }
	return j, nil
}

// planJudge takes the text of a plan as it was read, since it may have come from standard input, Word or PDF.
func (e *Engine) planJudge(parts []*source.File, d *draft.Draft) *Judge {
	texts := map[string]*codebase.File{}
	for _, part := range parts {
		texts[path.Base(part.Path)] = codebase.Read(source.FromString(part.Path, part.Text), path.Base(part.Path))
	}
	j := &Judge{engine: e, draft: d, project: e.verifyProject(e.indexInputs(nil, nil, nil), nil)}
	j.project.Inventory = func() *draft.Draft { return d }
	j.project.Open = func(name string) (*codebase.File, error) {
		if len(parts) == 1 {
			name = parts[0].Path
		}
		if text := texts[path.Base(name)]; text != nil {
			return text, nil
		}
		return nil, fs.ErrNotExist
	}
	return j
}

// Draft returns what the rules made of the input.
func (j *Judge) Draft() *draft.Draft { return j.draft }

// Excerpts returns the numbered lines of a unit, and then of the functions that it calls, in about so many bytes.
func (j *Judge) Excerpts(u *draft.Unit, size int) []verify.Excerpt {
	return j.project.Excerpts(u, size)
}

// Read returns the lines that a citation names, or the declarations and constants that have a name.
func (j *Judge) Read(what string, size int) ([]verify.Excerpt, error) {
	return j.project.Read(what, size)
}

// Try judges one statement by itself. Where a fact of it stands in code that the unit calls, that code is cited too.
func (j *Judge) Try(p Proposal) Ruling {
	statement := syntax.Parse(english.OneLine(p.Text))
	item := &draft.Item{Sentence: statement.First(), Area: english.OneLine(p.Area)}
	if len(statement.Sentences) != 1 || len(statement.Notes) > 0 {
		return Ruling{Faults: []string{"give one sentence for each statement"}}
	}
	for _, annotation := range statement.Annotations {
		item.Clarify = append(item.Clarify, annotation.Question)
	}
	var err error
	if item.Sources, err = j.project.Sources(p.Unit, p.Sources); err != nil {
		return Ruling{Faults: []string{err.Error()}}
	}
	var ruling Ruling
	for _, f := range j.engine.findingsOnStatement(statement.Text) {
		switch f.Severity {
		case diag.Error:
			ruling.Faults = append(ruling.Faults, inWords(f))
		case diag.Warning:
			ruling.Warnings = append(ruling.Warnings, inWords(f))
		}
	}
	if len(ruling.Faults) > 0 {
		return ruling
	}
	for _, f := range j.project.Support(item, p.Unit) {
		ruling.Faults = append(ruling.Faults, inWords(f))
	}
	if len(ruling.Faults) == 0 {
		ruling.Item = item
	}
	return ruling
}

// TryFor is Try for a writer in an earlier layer, which cannot name a Proposal or a Ruling.
func (j *Judge) TryFor(u *draft.Unit, text, area string) (item *draft.Item, faults, warnings []string) {
	ruling := j.Try(Proposal{Unit: u, Text: text, Area: area})
	return ruling.Item, ruling.Faults, ruling.Warnings
}

// Clashes returns what validate says of an item among those of the draft and some more: that it repeats or contradicts one.
func (j *Judge) Clashes(item *draft.Item, more []*draft.Item) []string {
	var lines strings.Builder
	for _, other := range slices.Concat([]*draft.Item{item}, more, j.draft.Items) {
		lines.WriteString(other.Text() + "\n")
	}
	target, err := j.engine.Parse("statements.ears", []byte(lines.String()))
	if err != nil || len(target.Doc.Requirements) == 0 {
		return []string{"it cannot be read among the other statements"}
	}
	var ruling Ruling
	j.addClashes(&ruling, target, target.Doc.Requirements[0])
	return append(ruling.Faults, ruling.Warnings...)
}

// addClashes adds to a ruling the findings about one requirement among the others of its file.
func (j *Judge) addClashes(ruling *Ruling, target lint.Target, r *spec.Requirement) {
	for _, f := range lint.CheckSet(j.engine.rules, []lint.Target{target})[0].Findings {
		switch {
		case f.Severity < diag.Warning || !concerns(f, r) || f.Category != diag.Consistency:
		case f.Rule == "duplicate" || f.Severity == diag.Error:
			ruling.Faults = append(ruling.Faults, inWords(f))
		default:
			ruling.Warnings = append(ruling.Warnings, inWords(f))
		}
	}
}

// findingsOnStatement validates one statement as a line of a plain file, with the settings of the working folder.
func (e *Engine) findingsOnStatement(text string) []diag.Finding {
	target, err := e.Parse("statement.ears", []byte(text+"\n"))
	if err != nil {
		return []diag.Finding{{Severity: diag.Error, Message: source.ErrorIn("statement.ears", err).Err.Error()}}
	}
	findings := lint.CheckSet(e.rules, []lint.Target{target})[0].Findings
	return slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.Rule == "keyword-case" || f.Rule == "open-question" })
}

func inWords(f diag.Finding) string {
	parts := []string{f.Message}
	for _, related := range f.Related {
		if related.File != nil && f.Category == diag.Code {
			parts = append(parts, related.Message)
		}
	}
	if f.Help != "" {
		parts = append(parts, f.Help)
	}
	return fmt.Sprintf("%s [%s]", strings.Join(parts, "; "), cmp.Or(f.Rule, "unreadable"))
}
