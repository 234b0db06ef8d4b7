package results

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
)

type junitSuite struct {
	names []string
	file  string
	line  int
	// failed says that the suite reports a failure, and failuresBefore counts those that were read before it.
	failed         bool
	failuresBefore int
	// tags are the properties that say which requirements all of its cases verify.
	tags []string
}

// maxSuites bounds the names that each result carries, however deep the suites are nested.
const maxSuites = 16

type junitReader struct {
	path    string
	suites  []junitSuite
	results []Result
	inCase  bool
	// inProperty is the name of the open property, whose value may be its text.
	inProperty string
	// failures counts the failures so far, with those that passed on a second try.
	failures int
	// failedSuites counts the suites with a failure in them.
	failedSuites int
}

func readJUnit(f *source.File) ([]Result, error) {
	decoder := xml.NewDecoder(strings.NewReader(strings.Map(withoutControls, f.Text)))
	// The text is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	r := junitReader{path: f.Path, suites: []junitSuite{{}}}
	for rooted := false; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return r.results, nil
		}
		if err != nil {
			return nil, xmlError(f.Path, line, err)
		}
		switch element := token.(type) {
		case xml.StartElement:
			if !rooted && element.Name.Local == "robot" {
				return readRobot(decoder, element, f.Path)
			}
			if name := element.Name.Local; !rooted && name != "testsuites" && name != "testsuite" {
				return nil, source.Errorf(f.Path, line, "this XML starts with <%s>, and JUnit XML with <testsuites> or <testsuite>", name)
			}
			rooted = true
			if err := r.start(element, line); err != nil {
				return nil, err
			}
		case xml.EndElement:
			r.end(element.Name.Local)
		case xml.CharData:
			if r.inProperty != "" && len(bytes.TrimSpace(element)) > 0 {
				r.property(r.inProperty, string(element))
			}
		case xml.Comment:
			// node:test reports a test that fails after its subtests only in the closing count.
			count, ok := strings.CutPrefix(strings.TrimSpace(string(element)), "fail ")
			if ok && countOf(count) > r.failures+r.failedSuites {
				r.results = append(r.results, Result{Outcome: Failed, Path: f.Path, Line: line})
				r.failures++
			}
		}
	}
}

// withoutControls blanks the colour codes that runners copy into their reports, though XML forbids them.
func withoutControls(r rune) rune {
	if r < ' ' && r != '\n' {
		return ' '
	}
	return r
}

func xmlError(path string, line int, err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		if syntax.Msg == "unexpected EOF" {
			return source.Errorf(path, syntax.Line, "the XML is cut off here; did the test run finish?")
		}
		return source.Errorf(path, syntax.Line, "this is not well-formed XML: %s", syntax.Msg)
	}
	return &source.Error{Path: path, Line: line, Err: err}
}

func (r *junitReader) start(element xml.StartElement, line int) error {
	suite := &r.suites[len(r.suites)-1]
	switch element.Name.Local {
	case "testsuites", "testsuite":
		inner := junitSuite{names: suite.names, file: suite.file, line: line, failuresBefore: r.failures, tags: slices.Clip(suite.tags)}
		inner.failed = countOf(attribute(element, "failures")) > 0 || countOf(attribute(element, "errors")) > 0
		if name := attribute(element, "name"); element.Name.Local == "testsuite" {
			inner.names = append(slices.Clone(suite.names[max(len(suite.names)-maxSuites, 0):]), name)
			if isSource(name) {
				inner.file = name
			}
		}
		inner.file = cmp.Or(attribute(element, "file"), attribute(element, "filepath"), inner.file)
		r.suites = append(r.suites, inner)
	case "testcase":
		result := Result{
			Name: attribute(element, "name"), Class: attribute(element, "classname"), Suites: suite.names,
			File: cmp.Or(attribute(element, "file"), suite.file), Outcome: Passed, Path: r.path, Line: line, Tags: slices.Clip(suite.tags),
		}
		if result.Name == "" && result.Class == "" {
			return source.Errorf(r.path, line, "this <testcase> has no name")
		}
		switch strings.ToLower(attribute(element, "status")) {
		case "notrun", "skipped", "disabled", "untested", "pending", "undefined":
			result.Outcome = Skipped
		case "fail", "failed", "error":
			result.Outcome = Failed
			r.failures++
		}
		r.results, r.inCase = append(r.results, result), true
	case "failure", "error":
		if r.inCase {
			r.results[len(r.results)-1].Outcome = Failed
			r.failures++
		}
		suite.failed = true
	case "property":
		r.property(attribute(element, "name"), attribute(element, "value"))
	case "flakyFailure", "flakyError":
		r.failures++
	case "skipped":
		if r.inCase && r.results[len(r.results)-1].Outcome != Failed {
			r.results[len(r.results)-1].Outcome = Skipped
		}
	}
	return nil
}

// property keeps any property of a test case. A suite's are mostly its environment, so one has to say that it is about requirements.
func (r *junitReader) property(name, value string) {
	r.inProperty = name
	if tag := name + " " + value; r.inCase {
		r.results[len(r.results)-1].Tags = append(r.results[len(r.results)-1].Tags, tag)
	} else if lower := strings.ToLower(name); strings.HasPrefix(lower, "req") || lower == "verifies" || lower == "validates" ||
		lower == "covers" {
		r.suites[len(r.suites)-1].tags = append(r.suites[len(r.suites)-1].tags, tag)
	}
}

func (r *junitReader) end(name string) {
	switch name {
	case "property":
		r.inProperty = ""
	case "testsuites", "testsuite":
		suite := r.suites[len(r.suites)-1]
		r.suites = r.suites[:len(r.suites)-1]
		if suite.failed && r.failures == suite.failuresBefore {
			class := strings.Join(suite.names, " ")
			r.results = append(r.results, Result{Class: class, File: suite.file, Outcome: Failed, Path: r.path, Line: suite.line})
			r.failures++
		}
		if r.failures > suite.failuresBefore {
			r.failedSuites++
		}
	case "testcase":
		r.inCase = false
	}
}

func countOf(text string) int {
	n, _ := strconv.Atoi(text) // what is no number counts nothing
	return n
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}
