package verify

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/trace/suggest"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// Subject is a requirement, with what is known of its place in the code.
type Subject struct {
	suggest.Query
	suggest.Ranking
	// Planned says that none of its tasks is ticked, Started that some are, and Ticked that all are.
	Planned, Started, Ticked bool
	// Linked has the blocks that cite it, or that were accepted as its links.
	Linked []*codebase.Block

	isCriterion bool
}

// Follow takes in what a trace found.
func (s *Subject) Follow(row *trace.Row, index *codebase.Index) {
	done, open := false, false
	for _, link := range row.Links {
		if link.Kind == trace.InTask {
			done, open = done || link.Done, open || !link.Done && !link.Optional
		} else if f := index.File(link.Path); f != nil && (link.Kind == trace.InCode || link.Kind == trace.InTest) {
			s.Linked = append(s.Linked, f.BlockAt(max(f.LineSpan(link.Line).End-1, 0)))
		}
	}
	s.Planned, s.Started, s.Ticked = open && !done && len(s.Linked) == 0, done, done && !open
}

// isUnbuilt reports a requirement whose tasks are open, or that only proposes a change.
func (s *Subject) isUnbuilt() bool { return s.Planned || s.isChangeRecord() && !s.Ticked }

// isClaimed reports a requirement that is said to be built. OpenSpec's main specifications hold only what is.
func (s *Subject) isClaimed() bool {
	return s.Ticked || len(s.Linked) > 0 || s.Doc.Layout == spec.OpenSpec
}

// awaitsTick reports one that is not, in a layout that is written ahead of the code and built task by task.
func (s *Subject) awaitsTick() bool {
	return !s.isClaimed() && (s.Doc.Layout == spec.Kiro || s.Doc.Layout == spec.SpecKit)
}

// isChangeRecord reports a requirement of an OpenSpec change. A main specification may have kept the headings of one.
func (s *Subject) isChangeRecord() bool {
	name := s.Doc.File.Path
	return s.Delta != "" && !strings.Contains(name, "openspec/specs/") || strings.Contains(name, "openspec/changes/")
}

// homes returns the files that a requirement is linked to, and the first few that it is most like.
func (s *Subject) homes(most int) []*codebase.File {
	var files []*codebase.File
	add := func(f *codebase.File) {
		if !slices.Contains(files, f) {
			files = append(files, f)
		}
	}
	for _, b := range s.Linked {
		add(b.File)
	}
	for _, c := range s.Code[:min(len(s.Code), most)] {
		add(c.File)
	}
	return files
}

// Governs says how surely, from 0 to 1, the requirement is about any of some files, and why.
func (s *Subject) Governs(verdict *Verdict, among func(*codebase.File) bool) (score float64, reason string) {
	for _, b := range s.Linked {
		if among(b.File) {
			return 1, "linked to " + b.File.Path
		}
	}
	if at := slices.IndexFunc(verdict.Files, among); at >= 0 && len(Citations(s.Requirement)) > 0 {
		return 1, "cites " + verdict.Files[at].Path
	} else if at >= 0 {
		score, reason = 0.8, "its facts are in "+verdict.Files[at].Path
	}
	for _, candidates := range [...][]suggest.Candidate{s.Code, s.Tests} {
		for i, c := range candidates {
			if (c.Likely || i == 0 && c.IsFair()) && among(c.File) && 0.9*float64(c.Score) > score {
				score, reason = 0.9*float64(c.Score), "reads like "+c.Place()
			}
		}
	}
	return score, reason
}

// criteria returns the criteria and scenarios as subjects in the requirement's place. What they are given is sample data,
// and so are their figures: before "then", only routes, flags and settings are facts.
func (s *Subject) criteria() []*Subject {
	var subjects []*Subject
	for _, c := range s.Criteria {
		criterion, r := *s, *s.Requirement
		if r.Statement = spec.NewStatement(c.Text); r.Statement == nil || len(r.Statement.Syntax.Tokens) == 0 {
			continue
		}
		tokens := r.Statement.Syntax.Tokens
		then := slices.IndexFunc(tokens, func(t english.Token) bool { return t.Lower == "then" })
		given := c.Text.Plain[:tokens[max(then, 0)].Start]
		criterion.Requirement, criterion.Facts = &r, slices.DeleteFunc(fact.Of(c.Text.Plain, tokens), func(f fact.Fact) bool {
			isSample := f.Token < then || strings.Contains(given, f.Text) || f.Kind == fact.Figure
			return isSample && f.Kind != fact.Route && f.Kind != fact.Flag && f.Kind != fact.Setting
		})
		criterion.isCriterion, subjects = true, append(subjects, &criterion)
	}
	return subjects
}
