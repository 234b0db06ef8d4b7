package engine

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/workspace"
)

// scatteredShalls returns Markdown with "shall" in every sort of place. The word after each is its own.
func scatteredShalls(random *rand.Rand) string {
	places := []string{
		"%s", "- %s", "1. %s", "> %s", "- REQ-#: %s", "- **FR-00#**: %s", "**Rationale:** %s", "Note: %s", "Related to: SYS-#\n%s", "~~%s~~",
		"```\n%s\n```", "    %s", "<!-- %s -->", "## %s", `He wrote "%s"`, "`%s`", "![%s](a.png)", "[a](b \"%s\")", "!!! note\n\n    %s",
		"### FR-#: Title\n\n**Pattern:** Ubiquitous\n\n%s", "#### Acceptance Criteria\n\n- [ ] AC-#.1: Given a, when b, then %s",
		"### Requirement #\n\n#### Acceptance Criteria\n\n1. %s", "### Requirement: Name #\n\n%s", "#### Scenario: Case #\n\n- **THEN** %s",
		"| ID | Requirement | Notes |\n|-|-|-|\n| REQ-# | %s | none |", "| ID | Requirement | Notes |\n|-|-|-|\n| REQ-# | It stops. | %s |",
		"<table><tr><td>REQ-#</td><td>%s</td></tr></table>", "## Revision history\n\n%s", "## Glossary\n\n- **Term**: %s", "## Context\n\n%s",
	}
	parts := []string{"# Pump", "## Requirements", "- REQ-99: The pump shall start."}
	for n := range 1 + random.IntN(12) {
		place := strings.NewReplacer("-#", fmt.Sprint("-", n+1), "0#", fmt.Sprint("0", n+1), " #", fmt.Sprint(" ", n+1)).Replace(places[random.IntN(len(places))])
		parts = append(parts, fmt.Sprintf(place, fmt.Sprintf("The pump shall log code%c in full.", 'a'+n)))
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func vanished(doc *spec.Document) []string {
	var shown strings.Builder
	for _, r := range doc.Requirements {
		if r.Statement != nil {
			shown.WriteString(r.Statement.Text.Plain)
		}
	}
	for _, passage := range doc.SetAside {
		shown.WriteString(passage.Text.Plain)
	}
	var missing []string
	for _, match := range regexp.MustCompile(`(?i)shall log (code[a-z])`).FindAllStringSubmatch(doc.File.Text, -1) {
		if !strings.Contains(shown.String(), match[1]) {
			missing = append(missing, match[1])
		}
	}
	return missing
}

func TestEveryShallIsListedOrSetAside(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	e := New(workspace.FromFS(fstest.MapFS{}), Options{})
	check := func(name string, data []byte, from string) {
		target, err := e.Parse(name, data)
		if err != nil {
			t.Fatalf("%s: %v, from:\n%s", name, err, from)
		}
		if missing := vanished(target.Doc); missing != nil {
			t.Fatalf("%s lost %v, from:\n%s", name, missing, from)
		}
	}
	for round := range 300 {
		text := scatteredShalls(random)
		check("pump.md", []byte(text), text)
		for _, target := range slices.DeleteFunc(convert.Targets(), func(t convert.Target) bool { return t.IsPicture }) {
			if target.Name == "json" || round >= 25 {
				continue
			}
			result, err := e.ConvertBytes("pump.md", []byte(text), convert.Options{To: target.Name})
			if err != nil {
				t.Fatalf("to %s: %v, from:\n%s", target.Name, err, text)
			}
			check(target.Name+target.Extension, result.Output, text)
		}
	}
}
