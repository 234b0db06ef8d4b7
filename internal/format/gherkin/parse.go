// Package gherkin reads and writes Cucumber feature files.
//
// A Rule is a requirement: its ID is a tag, its statement is the description, and its Scenarios are its criteria.
// A Scenario under no such Rule is a requirement with one criterion and no statement.
package gherkin

import (
	"strconv"
	"strings"

	cucumber "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"

	"github.com/earsmith/earsmith/internal/source"
)

// Is reports whether a text opens as a feature file does, with a language header or an English Feature line.
func Is(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(strings.ReplaceAll(line, " ", ""), "#language:"):
			return true
		case line == "" || line[0] == '#' || line[0] == '@':
		default:
			// A ticket may open with "Feature:" too, but has no scenario.
			return strings.HasPrefix(line, "Feature:") &&
				(strings.Contains(text, "Scenario") || strings.Contains(text, "Rule:") || strings.Contains(text, "Example:"))
		}
	}
	return false
}

// parse runs Cucumber's parser, and its compiler, which applies Backgrounds and fills in Examples.
// The second result holds the runs of each scenario, by the scenario's node ID.
func parse(f *source.File) (*messages.Feature, map[string][]*messages.Pickle, error) {
	ids := &messages.Incrementing{}
	builder := cucumber.NewAstBuilder(ids.NewId)
	parser := cucumber.NewParser(builder)
	parser.StopAtFirstError(true)
	if err := parser.Parse(&scanner{rest: f.Text}, cucumber.NewMatcher(cucumber.DialectsBuiltin())); err != nil {
		return nil, nil, explain(f.Path, err)
	}
	document := builder.GetGherkinDocument()
	if err := checkExpansion(f.Path, document.Feature); err != nil {
		return nil, nil, err
	}
	runs := map[string][]*messages.Pickle{}
	for _, pickle := range cucumber.Pickles(*document, f.Path, ids.NewId) {
		runs[pickle.AstNodeIds[0]] = append(runs[pickle.AstNodeIds[0]], pickle)
	}
	return document.Feature, runs, nil
}

// scanner feeds lines to the parser. Cucumber's own gives up on a line of more than 64 KB.
type scanner struct {
	rest string
	line int
}

func (s *scanner) Scan() (*cucumber.Line, bool, error) {
	atEnd := s.rest == ""
	var text string
	text, s.rest, _ = strings.Cut(s.rest, "\n")
	s.line++
	return &cucumber.Line{LineText: text, LineNumber: s.line, TrimmedLineText: strings.TrimLeft(text, " \t"), AtEof: atEnd}, atEnd, nil
}

// explain turns the parser's first "(line:column): message", which it offers only as text, into a source.Error.
func explain(path string, err error) error {
	first, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "Parser errors:\n"), "\n")
	place, message, found := strings.Cut(first, "): ")
	if !found {
		message = first
	}
	digits, _, _ := strings.Cut(strings.TrimPrefix(place, "("), ":")
	line, _ := strconv.Atoi(digits) // 0, for no line, if the message has none
	expected, got, found := strings.Cut(message, ", got ")
	expected = strings.NewReplacer(
		"expected:", "expected", "#EOF, ", "", "#Language, ", "", ", #Comment", "", ", #Empty", "", "#TagLine", "a tag",
		"#StepLine", "a step", "#TableRow", "a table row", "#DocStringSeparator", `"""`, "#Other", "text",
		"#FeatureLine", "Feature:", "#RuleLine", "Rule:", "#BackgroundLine", "Background:", "#ScenarioLine", "Scenario:", "#ExamplesLine", "Examples:",
	).Replace(expected)
	if found {
		expected += " but found " + got
	}
	return source.Errorf(path, line, "not valid Gherkin: %s", expected)
}
