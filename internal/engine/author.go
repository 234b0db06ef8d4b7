package engine

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/author"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/manual"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/workspace"
)

// Authoring adds the results of interviews to one specification.
type Authoring struct {
	engine *Engine
	path   string
	// printed stands in for the file when there is none, so that IDs go on counting.
	printed []byte
}

// Authored is the outcome of adding some requirements.
type Authored struct {
	// IDs has one for each requirement; it is empty where the file uses none.
	IDs []string
	// Blocks has the requirements in the canonical layout, whatever that of the file.
	Blocks string
	// Change is that of the file, for Workspace.Apply.
	Change workspace.Change
	Layout spec.Layout
	// Losses are what the file's layout has no room for.
	Losses []spec.Loss
	// Findings are the warnings and errors that validate gives on the new requirements, in File.
	Findings []diag.Finding
	File     *source.File
}

// Lost says what the file's layout has no room for. It is empty if there is room for all.
func (a *Authored) Lost() string {
	parts := spec.KindsOfLoss(a.Losses)
	if len(parts) == 0 {
		return ""
	}
	return "the " + string(a.Layout) + " layout has no place for: " + strings.Join(parts, ", ")
}

// Author returns an Authoring for a file, which need not exist. With no path, nothing is ever written.
func (e *Engine) Author(path string) *Authoring { return &Authoring{engine: e, path: path} }

// Setup reads the file as it is now, for a new interview.
func (a *Authoring) Setup() (author.Setup, error) {
	target, _, err := a.read()
	return author.Setup{Target: target, Path: a.path, Rules: a.engine.rules, Lesson: lesson, Review: a.review}, err
}

// review returns the findings that only the whole file can give, and what could not be added to it.
func (a *Authoring) review(requirements []*spec.Requirement) []string {
	result, err := a.Plan(requirements)
	if err != nil {
		return []string{err.Error()}
	}
	var messages []string
	if lost := result.Lost(); lost != "" {
		messages = append(messages, lost)
	}
	for _, finding := range result.Findings {
		if finding.Severity == diag.Error || finding.Category == diag.Consistency || finding.Rule == "inconsistent-system-name" {
			messages = append(messages, finding.Message)
		}
	}
	return messages
}

// lesson takes the summary, the template and the first example from the manual.
func lesson(pattern syntax.Pattern) author.Lesson {
	text := manual.Pattern(pattern)
	lineAfter := func(mark string) string {
		_, rest, _ := strings.Cut(text, mark)
		line, _, _ := strings.Cut(rest, "\n")
		return line
	}
	return author.Lesson{Summary: lineAfter("\n\n"), Template: lineAfter("```text\n"), Example: lineAfter("```ears\n")}
}

func (a *Authoring) name() string { return cmp.Or(a.path, "requirement.md") }

// read returns the specification with its bytes, which are nil if there is no file yet.
func (a *Authoring) read() (lint.Target, []byte, error) {
	data, name := a.printed, a.name()
	if !slices.Contains([]string{".md", ".markdown", ".ears", ".txt"}, extension(name)) {
		return lint.Target{}, nil, source.Errorf(name, 0, "requirements can be added only to .md, .ears and .txt files")
	}
	if a.path != "" {
		var err error
		if data, err = a.engine.files.ReadFile(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return lint.Target{}, nil, err
		}
	}
	target, err := a.engine.Parse(name, data)
	if err != nil {
		return target, nil, err
	}
	options, err := a.engine.Settings(name)
	if doc := target.Doc; err == nil && isBlank(doc) && options.Layout == "" && doc.Layout == spec.Freeform {
		doc.Layout = layoutOfPlace(a.engine.files.Key(name))
	}
	if a.path == "" {
		target.Doc.Layout = spec.Canonical
	}
	return target, data, err
}

func isBlank(doc *spec.Document) bool { return strings.TrimSpace(doc.File.Text) == "" }

// Plan works out how to add requirements to the file as it is now. It writes nothing.
func (a *Authoring) Plan(requirements []*spec.Requirement) (*Authored, error) {
	target, old, err := a.read()
	if err != nil {
		return nil, err
	}
	result := &Authored{Change: workspace.Change{Path: a.path, Old: old}, Layout: target.Doc.Layout}
	var added []string
	for _, r := range requirements {
		insertion, err := a.insertion(target.Doc, r)
		if err != nil {
			return nil, err
		}
		if result.Change.New, err = target.Doc.File.Apply(insertion.Edits); err != nil {
			return nil, err
		}
		before := len(target.Doc.Requirements)
		if target, err = a.engine.Parse(a.name(), result.Change.New); err != nil {
			return nil, err
		}
		if len(target.Doc.Requirements) != before+1 {
			return nil, source.Errorf(a.name(), 0, "the requirement would not be read back, so the file was left alone; look for a code block or comment that is not closed")
		}
		result.IDs, result.Losses = append(result.IDs, insertion.ID), append(result.Losses, insertion.Losses...)
		added = append(added, layout.Recase(cmp.Or(insertion.Statement, r.Statement.Text.Plain), syntax.UpperCase))
	}
	result.Blocks, result.File = author.Blocks(requirements, result.IDs), target.Doc.File
	result.Findings = a.engine.findingsOn(target, added)
	return result, nil
}

// insertion is layout.Insert, except that an empty file is started as a whole specification.
func (a *Authoring) insertion(doc *spec.Document, r *spec.Requirement) (layout.Insertion, error) {
	if _, isChange := spec.ChangeOf(a.engine.files.Key(a.name())); isChange && doc.Layout == spec.OpenSpec {
		r = new(*r)
		r.Delta = "ADDED"
	}
	if !isBlank(doc) {
		return layout.Insert(doc, inGroupOf(doc, r))
	}
	text, losses := layout.New(titleOfFile(a.name()), doc.Layout, r)
	id := layout.IDs(&spec.Document{Requirements: []*spec.Requirement{r}}, doc.Layout)[r]
	return layout.Insertion{ID: id, Edits: []source.Edit{source.Insert(len(doc.File.Text), text)}, Losses: losses}, nil
}

// inGroupOf returns a requirement whose group, from an earlier reading of a file, is that of this reading.
func inGroupOf(doc *spec.Document, r *spec.Requirement) *spec.Requirement {
	moved := *r
	for _, group := range doc.Groups {
		if r.Group != nil && !r.Group.ID.Empty() && group.ID.Plain == r.Group.ID.Plain {
			moved.Group = group
		}
	}
	return &moved
}

// titleOfFile returns "Password reset" for "password-reset.md" or "password-reset/spec.md".
func titleOfFile(name string) string {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	if stem == "spec" || stem == "requirements" {
		stem = path.Base(path.Dir(name))
	}
	return english.Capitalise(strings.Join(strings.FieldsFunc(stem, func(r rune) bool { return strings.ContainsRune("-_./", r) }), " "))
}

// findingsOn returns the warnings and errors on the last requirement with each of some statements.
func (e *Engine) findingsOn(target lint.Target, statements []string) []diag.Finding {
	checked, _ := e.Check(target)
	var findings []diag.Finding
	for _, r := range slices.Backward(target.Doc.Requirements) {
		if r.Statement == nil {
			continue
		}
		if i := slices.Index(statements, layout.Recase(r.Statement.Text.Plain, syntax.UpperCase)); i >= 0 {
			statements = slices.Delete(statements, i, i+1)
			findings = slices.Concat(findingsIn(checked.Findings, r.Span), findings)
		}
	}
	return slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.Severity < diag.Warning })
}

// Add is Plan, and then writes the file whole or not at all. If another run writes it first, Add plans again.
func (a *Authoring) Add(requirements []*spec.Requirement) (*Authored, error) {
	const mostTries = 20
	for try := 1; ; try++ {
		result, err := a.Plan(requirements)
		if err != nil {
			return nil, err
		}
		if a.path == "" {
			a.printed = result.Change.New
			return result, nil
		}
		if err := a.engine.files.Apply(result.Change); try == mostTries || !errors.Is(err, workspace.ErrChanged) {
			return result, err
		}
	}
}

// findingsIn returns those of some sorted findings that start in a span.
func findingsIn(findings []diag.Finding, span source.Span) []diag.Finding {
	from := func(offset int) int {
		return sort.Search(len(findings), func(i int) bool { return findings[i].Span.Start >= offset })
	}
	return findings[from(span.Start):from(span.End)]
}
