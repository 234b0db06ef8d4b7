package results

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
)

type goEvent struct{ Action, Package, Test string }

func readGoTest(f *source.File) ([]Result, error) {
	var results []Result
	// running holds, for each package that has not ended, the tests that have not.
	running := map[string]map[string]int{}
	announced, failed, number := map[string]bool{}, map[string]bool{}, 0
	for line := range strings.Lines(f.Text) {
		number++
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "go: downloading ") {
			continue
		}
		var event goEvent
		if err := json.Unmarshal([]byte(line), &event); err != nil || event.Action == "" {
			return nil, source.Errorf(f.Path, number,
				`this line is not an event of "go test -json"; the file may be cut off or mixed with other output`)
		}
		outcome := goOutcome(event.Action)
		if running[event.Package] == nil && (event.Action == "start" || event.Action == "run") {
			running[event.Package] = map[string]int{}
		}
		announced[event.Package] = announced[event.Package] || event.Action == "start"
		tests := running[event.Package]
		i, started := tests[event.Test]
		failed[event.Package] = failed[event.Package] || event.Test != "" && outcome == Failed
		switch {
		case event.Test == "" && outcome != NotRun:
			if outcome == Failed && !failed[event.Package] && len(tests) == 0 {
				results = append(results, Result{Class: event.Package, Outcome: Failed, Path: f.Path, Line: number})
			}
			// A test that never ended was stopped by a panic or a timeout; a benchmark reports no end.
			for _, i := range tests {
				results[i].Outcome = outcome
			}
			delete(running, event.Package)
			delete(failed, event.Package)
		case event.Action == "run":
			tests[event.Test] = len(results)
			results = append(results, Result{Name: event.Test, Class: event.Package, Path: f.Path, Line: number})
		case outcome != NotRun && started:
			results[i].Outcome = outcome
			delete(tests, event.Test)
		case outcome != NotRun:
			results = append(results, Result{Name: event.Test, Class: event.Package, Outcome: outcome, Path: f.Path, Line: number})
		}
	}
	for _, result := range results {
		if result.Outcome == NotRun {
			return nil, source.Errorf(f.Path, number, "the results stop before %s ends; did the test run finish?", result.Name)
		}
	}
	maps.DeleteFunc(running, func(name string, _ map[string]int) bool { return !announced[name] })
	if len(running) > 0 {
		return nil, source.Errorf(f.Path, number, "the results stop before %s ends; did the test run finish?",
			slices.Min(slices.Collect(maps.Keys(running))))
	}
	return results, nil
}

func goOutcome(action string) Outcome {
	switch action {
	case "pass":
		return Passed
	case "fail":
		return Failed
	case "skip":
		return Skipped
	}
	return NotRun
}
