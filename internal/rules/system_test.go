package rules

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

// TestSystems checks small projects whose lines carry the findings that they should get.
func TestSystems(t *testing.T) {
	data, err := os.ReadFile("testdata/systems.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, project := range strings.Split(string(data), "\n=== ")[1:] {
		name, files, _ := strings.Cut(project, "\n")
		t.Run(name, func(t *testing.T) {
			want, results := checkProject(t, files)
			var told []string
			for _, result := range results {
				for _, f := range result.Findings {
					if f.Category == diag.Consistency || f.Category == diag.Traceability {
						at := fmt.Sprintf("%s:%d %s", result.File.Path, strings.Count(result.File.Text[:f.Span.Start], "\n")+1, f.Rule)
						told = append(told, at+": "+f.Message)
					}
				}
			}
			matches := slices.EqualFunc(told, want, func(told, want string) bool { return told == want || strings.HasPrefix(told, want+":") })
			if !matches {
				t.Errorf("got:\n%s\nwant:\n%s", strings.Join(told, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}

// checkProject takes each file for a set of its own, and compares them with each other.
func checkProject(t *testing.T, files string) (want []string, results []*lint.Result) {
	t.Helper()
	var sets, together []*lint.Set
	var digests []*lint.Digest
	for _, file := range strings.Split("\n"+files, "\n--- ")[1:] {
		name, body, _ := strings.Cut(file, "\n")
		var text strings.Builder
		for i, line := range strings.Split(body, "\n") {
			line, expected, marked := strings.Cut(line, "  <- ")
			if text.WriteString(line + "\n"); marked {
				want = append(want, fmt.Sprintf("%s:%d %s", name, i+1, expected))
			}
		}
		doc, err := layout.ReadText(source.FromString(name, text.String()), "")
		if err != nil {
			t.Fatal(err)
		}
		target := lint.Target{Doc: doc, Settings: new(lint.Settings)}
		results = append(results, lint.CheckDocument(All(), target))
		sets = append(sets, lint.NewSet([]lint.Target{target}, results[len(results)-1:]))
		sets[len(sets)-1].Judge(All())
		digests = append(digests, sets[len(sets)-1].Digest(All()))
	}
	for i, involved := range lint.Involved(All(), digests) {
		if involved {
			together = append(together, sets[i])
		} else {
			lint.Finish(All(), sets[i])
		}
	}
	lint.Finish(All(), together...)
	return want, results
}
