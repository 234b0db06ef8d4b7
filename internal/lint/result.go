package lint

import (
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Result is what the rules found in one document.
type Result struct {
	File    *source.File
	Layout  spec.Layout
	Profile spec.Layout
	// Requirements is the number of requirements that were checked.
	Requirements int
	// Findings are in the order of the file.
	Findings []diag.Finding
	// Checks has an entry for each rule that had something to judge.
	Checks []Check
	// Suppressed and Baselined count the findings that comments and a baseline took away.
	Suppressed, Baselined int
	// toldElsewhere counts the findings that have become info because an earlier one stands for them.
	toldElsewhere diag.Counts
}

// Check counts the sentences, requirements or documents that one rule judged.
type Check struct {
	Rule           *Rule
	Passed, Failed int
}

// Counts returns the number of findings of each severity.
func (r *Result) Counts() diag.Counts {
	var counts diag.Counts
	counts.Add(r.Findings)
	return counts
}

// Status returns the verdict on the file, which is the same whichever others were checked with it.
func (r *Result) Status() diag.Status {
	counts := r.toldElsewhere
	counts.Add(r.Findings)
	return counts.Status()
}

// Run is the outcome of checking some files.
type Run struct {
	// Results are sorted by path.
	Results []*Result
	// Skipped has the paths of the files that were no specification.
	Skipped []string
	Missed
	// Scope says how far a pass goes. It is set for a run against code.
	Scope string
}

// Missed accounts for the input that was not read.
type Missed struct {
	// Errors are the files that could not be read. With any, the status is FAIL.
	Errors []*source.Error
	// Unchecked are the files and folders that a walk passed over, though they may hold requirements. They fail nothing.
	Unchecked []*source.Error
}

// Counts returns the number of findings of each severity.
func (r *Run) Counts() diag.Counts {
	var counts diag.Counts
	for _, result := range r.Results {
		counts.Add(result.Findings)
	}
	return counts
}

// Status returns the verdict on the run. What could not be read never passes.
func (r *Run) Status() diag.Status {
	if len(r.Errors) > 0 {
		return diag.Fail
	}
	return r.Counts().Status()
}
