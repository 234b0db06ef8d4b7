// Package diag holds what a check found, and how to mend it.
package diag

import "github.com/earsmith/earsmith/internal/source"

// Severity says how much a finding matters. The zero value means that the rule is off.
type Severity uint8

// Severities, from least to most.
const (
	Off Severity = iota
	Info
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"off", "info", "warning", "error"}[s] }

// Category groups rules in reports.
type Category string

// The categories.
const (
	Schema       Category = "schema"
	Fields       Category = "fields"
	Syntax       Category = "syntax"
	Criteria     Category = "criteria"
	Traceability Category = "traceability"
	Wording      Category = "wording"
	Consistency  Category = "consistency"
	// Code is that of "earsmith verify".
	Code Category = "code"
)

// Categories lists the categories in the order of a report.
func Categories() []Category {
	return []Category{Schema, Fields, Syntax, Criteria, Traceability, Wording, Consistency, Code}
}

// Finding is one fault in one file.
type Finding struct {
	Rule     string
	Category Category
	Severity Severity
	// Span covers the words at fault.
	Span source.Span
	// Requirement is the ID of the requirement concerned, if it has one.
	Requirement string
	// Message names the words and says what is wrong. It starts in lower case and has no full stop.
	Message string
	// Expected and Found are set where the fault is a mismatch.
	Expected, Found string
	// Help says how to mend it.
	Help    string
	Related []Related
	Fix     *Fix
	// Point is the same in the findings of a rule that a run tells only once.
	Point string
	// Tally is set for what the author chose and knows of. A terminal that reports on several files only counts the files
	// that have it, in these words: "with open questions".
	Tally string
	// Covers is text that the finding asks to delete. The other findings in it are retold.
	Covers source.Span
	// Retold marks a finding that an earlier one of the run stands for. It becomes info, unless it is an error or Firm.
	Retold, Firm bool
}

// Related is another place that a finding concerns.
type Related struct {
	File    *source.File
	Span    source.Span
	Message string
}

// Fix is a change that mends a finding.
type Fix struct {
	Title string
	// Unsafe marks a fix that could change the meaning, so that a person should look at it.
	Unsafe bool
	Edits  []source.Edit
}

// Status is the verdict on a file or a run.
type Status string

// The verdicts.
const (
	Pass     Status = "PASS"
	Warnings Status = "WARNINGS"
	Fail     Status = "FAIL"
)

// Counts holds a number of findings for each Severity.
type Counts [Error + 1]int

// Add counts more findings.
func (c *Counts) Add(findings []Finding) {
	for i := range findings {
		c[findings[i].Severity]++
	}
}

// Status returns the verdict. Info never changes it.
func (c Counts) Status() Status {
	switch {
	case c[Error] > 0:
		return Fail
	case c[Warning] > 0:
		return Warnings
	}
	return Pass
}
