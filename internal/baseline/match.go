package baseline

import (
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Set is a set of documents that were checked together, and the way to name their files in a baseline.
type Set struct {
	docs   map[*source.File]*spec.Document
	pathOf func(string) string
}

// NewSet prepares to match the findings of some documents. pathOf gives a file's path from the baseline's folder.
func NewSet(targets []lint.Target, pathOf func(string) string) *Set {
	s := &Set{docs: make(map[*source.File]*spec.Document, len(targets)), pathOf: pathOf}
	for _, target := range targets {
		s.docs[target.Doc.File] = target.Doc
	}
	return s
}

// Entries returns the entries for a result's errors and warnings. Info fails no run, so it needs none.
func (s *Set) Entries(result *lint.Result) []Entry {
	var entries []Entry
	for i := range result.Findings {
		if finding := &result.Findings[i]; finding.Severity > diag.Info {
			entries = append(entries, s.entry(result.File, finding))
		}
	}
	return entries
}

// Remove takes from a result the findings that the baseline accepts, each as often as it was recorded.
func (s *Set) Remove(result *lint.Result, accepted Baseline) {
	used := Baseline{}
	kept := result.Findings[:0]
	for _, finding := range result.Findings {
		if entry := s.entry(result.File, &finding).loosened(); used[entry] < accepted[entry] {
			used[entry]++
			result.Baselined++
		} else {
			kept = append(kept, finding)
		}
	}
	result.Findings = kept
}

// entry names a finding about several places by the first of their texts in alphabetical order:
// which of them it points at depends on the order of the rows.
func (s *Set) entry(file *source.File, finding *diag.Finding) Entry {
	text := s.textAt(file, finding.Span)
	for _, related := range finding.Related {
		if finding.Category != diag.Code { // the code may change again
			text = min(text, s.textAt(related.File, related.Span))
		}
	}
	return Entry{Path: s.pathOf(file.Path), Rule: finding.Rule, Text: text}
}

func (s *Set) textAt(file *source.File, span source.Span) string {
	if doc := s.docs[file]; doc != nil {
		if r := doc.RequirementAt(span.Start); r != nil && r.Statement != nil && r.Statement.Text.Whole().Contains(span.Start) {
			return r.Statement.Text.Plain
		}
	}
	// List numbers, check boxes and the padding of cells change without the finding being new.
	line := file.TextOf(file.LineAt(span.Start)).Plain
	line = strings.TrimLeft(line, "0123456789.)-*+#>| ")
	for _, box := range [...]string{"[ ] ", "[x] ", "[X] "} {
		line = strings.TrimPrefix(line, box)
	}
	return line
}
