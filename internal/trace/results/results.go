// Package results reads what test runners report, and finds the results of a test in its source.
package results

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
)

// Outcome is how a test ended. Of several, the greatest stands for them all.
type Outcome uint8

// The outcomes.
const (
	NotRun Outcome = iota
	Skipped
	Passed
	Failed
)

func (o Outcome) String() string { return [...]string{"not-run", "skipped", "passed", "failed"}[o] }

// Result is one run of one test, or the failure of a whole package or suite.
type Result struct {
	// Name is empty for a package or suite that failed though none of its tests did, as when it does not build.
	Name string
	// Class is the package, class or feature; Suites are the suites around the test, and File its source, if given.
	Class, File string
	Suites      []string
	Outcome     Outcome
	// Tags are its properties, each as a name and a value, or its tags in Robot Framework.
	Tags []string
	// Path and Line say where the results file reports it.
	Path string
	Line int
}

// Title returns what to call the result.
func (r Result) Title() string { return cmp.Or(r.Name, r.Class, r.File, "the test run") }

// Read reads JUnit XML, the output.xml of Robot Framework, or the output of "go test -json". A file that is empty or cut off is an error,
// because it says nothing of coverage.
func Read(f *source.File) ([]Result, error) {
	var read func(*source.File) ([]Result, error)
	switch text := strings.TrimSpace(f.Text); {
	case text == "":
		return nil, source.Errorf(f.Path, 1, "the results file is empty; did the tests run?")
	case text[0] == '<':
		read = readJUnit
	case text[0] == '{' || strings.Contains(text, `"Action":`):
		read = readGoTest
	default:
		return nil, source.Errorf(f.Path, f.Line(strings.Index(f.Text, text)),
			`this is neither JUnit XML nor the output of "go test -json"`)
	}
	return read(f)
}
