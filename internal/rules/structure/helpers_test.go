package structure_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

// edited returns the clean canonical file with pairs of old and new text replaced.
func edited(t testing.TB, pairs ...string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/clean.md")
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(text, pairs[i]) {
			t.Fatalf("there is no %q to replace", pairs[i])
		}
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

// check runs rules on a set of Markdown files.
func check(t testing.TB, rules []*lint.Rule, settings lint.Settings, texts ...string) []*lint.Result {
	t.Helper()
	var set []lint.Target
	for i, text := range texts {
		doc, err := layout.ReadText(source.FromString(fmt.Sprintf("%d/spec.md", i+1), text), "")
		if err != nil {
			t.Fatal(err)
		}
		set = append(set, lint.Target{Doc: doc, Settings: &settings})
	}
	return lint.CheckSet(rules, set)
}

// found lists the rules of the findings of at least a severity.
func found(result *lint.Result, least diag.Severity) string {
	var names []string
	for _, f := range result.Findings {
		if f.Severity >= least {
			names = append(names, f.Rule)
		}
	}
	return strings.Join(names, " ")
}

func messages(result *lint.Result) string {
	var out strings.Builder
	for _, f := range result.Findings {
		fmt.Fprintf(&out, "%d: %s %s: %s; %s\n", result.File.Line(f.Span.Start), f.Severity, f.Rule, f.Message, f.Help)
	}
	return out.String()
}

// fixed returns the file after one round of fixes.
func fixed(t testing.TB, result *lint.Result) string {
	t.Helper()
	var edits []source.Edit
	for _, f := range result.Findings {
		if f.Fix != nil {
			edits = append(edits, f.Fix.Edits...)
		}
	}
	data, err := result.File.Apply(edits)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
