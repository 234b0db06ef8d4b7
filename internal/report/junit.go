package report

import (
	"bufio"
	"encoding/xml"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

type junitTotals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string      `xml:"name,attr"`
	Class   string      `xml:"classname,attr"`
	File    string      `xml:"file,attr"`
	Failure *junitFault `xml:"failure"`
	Error   *junitFault `xml:"error"`
	Skipped *junitFault `xml:"skipped"`
	Output  string      `xml:"system-out,omitempty"`
}

type junitFault struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each file and a case for each rule that ran, so that a case keeps its name from run to run.
func writeJUnit(out *bufio.Writer, run *lint.Run, opts Options) error {
	all := junitSuites{junitTotals: junitTotals{Name: "earsmith"}}
	for _, result := range run.Results {
		all.Suites = append(all.Suites, resultSuite(result, opts))
	}
	for _, err := range run.Errors {
		all.Suites = append(all.Suites, unreadableSuite(err))
	}
	for _, err := range run.Unchecked {
		suite := unreadableSuite(err)
		c := &suite.Cases[0]
		suite.Errors, c.Error, c.Skipped = 0, nil, &junitFault{Message: c.Error.Message}
		all.Suites = append(all.Suites, suite)
	}
	for _, suite := range all.Suites {
		all.Tests += suite.Tests
		all.Failures += suite.Failures
		all.Errors += suite.Errors
	}
	out.WriteString(xml.Header)
	encoder := xml.NewEncoder(out)
	encoder.Indent("", "  ")
	if err := encoder.Encode(all); err != nil {
		return err
	}
	return out.WriteByte('\n')
}

func resultSuite(result *lint.Result, opts Options) junitSuite {
	var rules []string
	byRule := map[string][]*diag.Finding{}
	for _, check := range result.Checks {
		rules, byRule[check.Rule.Name] = append(rules, check.Rule.Name), nil
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		if _, listed := byRule[f.Rule]; !listed {
			rules = append(rules, f.Rule)
		}
		byRule[f.Rule] = append(byRule[f.Rule], f)
	}
	suite := junitSuite{junitTotals: junitTotals{Name: escape.Terminal(result.File.Path), Tests: len(rules)}}
	for _, rule := range rules {
		c := ruleCase(result.File, rule, byRule[rule], opts)
		if c.Failure != nil {
			suite.Failures++
		}
		suite.Cases = append(suite.Cases, c)
	}
	return suite
}

// ruleCase fails when its findings would fail the run; milder ones are the case's output.
func ruleCase(file *source.File, rule string, findings []*diag.Finding, opts Options) junitCase {
	path := escape.Terminal(file.Path)
	c := junitCase{Name: rule, Class: path, File: path}
	var text strings.Builder
	var worst *diag.Finding
	for _, f := range findings {
		if worst == nil || f.Severity > worst.Severity {
			worst = f
		}
		text.WriteString(location(file, f.Span.Start) + ": " + f.Severity.String() + ": " + strings.Join(described(file, f), "\n  ") + "\n")
	}
	fails := worst != nil && (worst.Severity == diag.Error || opts.Strict && worst.Severity == diag.Warning)
	if all := escape.TerminalLines(text.String()); fails {
		c.Failure = &junitFault{Message: escape.Terminal(worst.Message), Type: worst.Severity.String(), Text: all}
	} else {
		c.Output = all
	}
	return c
}

func unreadableSuite(err *source.Error) junitSuite {
	path := escape.Terminal(err.Path)
	fault := &junitFault{Message: escape.Terminal(err.Err.Error()), Type: "unreadable", Text: escape.Terminal(err.Error())}
	return junitSuite{junitTotals{Name: path, Tests: 1, Errors: 1}, []junitCase{{Name: "read", Class: path, File: path, Error: fault}}}
}
