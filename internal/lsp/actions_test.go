package lsp

import (
	"strings"
	"testing"
)

func TestActions(t *testing.T) {
	const block = "### FR-1: Stop\n\n**Pattern:** Event-Driven\n**Priority:** Must\n\nWHEN the lid opens, the washer SHALL stop the drum.\n"
	for _, c := range []struct{ name, file, text, at, title, want string }{
		{"a safe fix", "a.ears", "IF the \"😀\" key sticks, the washer SHALL beep.\n", "IF", "Add THEN", "IF the \"😀\" key sticks, THEN the washer SHALL beep.\n"},
		{"a split", "a.ears", "R-1: The washer SHALL lock the lid and sound the buzzer.\n", "sound", "Split off R-2 (check the meaning)",
			"R-1: The washer SHALL lock the lid.\nR-2: The washer SHALL sound the buzzer.\n"},
		{"all safe fixes", "a.ears", "IF the drain blocks, the washer SHALL beep.\nThe washer should spin.\nIF the lid jams, the washer SHALL stop.\n", "spin", "Apply all",
			"IF the drain blocks, THEN the washer SHALL beep.\nThe washer should spin.\nIF the lid jams, THEN the washer SHALL stop.\n"},
		{"a rewrite", "a.ears", "R-1: The washer must stop the drum when the lid opens.\n", "R-1", "Rewrite as EARS",
			"R-1: WHEN the lid opens, the washer SHALL stop the drum.\n"},
		{"a rewrite in the file's case", "a.ears", "The washer shall weigh 70 kg.\nThe washer needs to stop the drum when the lid opens.\n", "needs", "Rewrite as EARS",
			"The washer shall weigh 70 kg.\nWhen the lid opens, the washer shall stop the drum.\n"},
		{"a rewrite keeps the other sentences", "a.ears", "The washer must beep after a cycle ends. See the manual.\n", "beep", "Rewrite as EARS",
			"WHEN a cycle ends, the washer SHALL beep. See the manual.\n"},
		{"a rewrite before a semicolon", "a.ears", "After a cycle ends, the washer SHALL beep; the pump SHALL stop.\n", "beep", "Rewrite as EARS",
			"WHEN a cycle ends, the washer SHALL beep; the pump SHALL stop.\n"},
		{"a rewrite keeps the reason", "a.ears", "The washer must lock the lid so that children can stay safe.\n", "lock", "Rewrite as EARS",
			"The washer SHALL lock the lid. Rationale: children can stay safe.\n"},
		{"a rewrite of selected prose", "requirements.md", strings.Replace(kiro, "A washer.", "A washer. The pump must run while the drum drains.", 1),
			"The pump must run while the drum drains.", "Rewrite as EARS", strings.Replace(kiro, "A washer.", "A washer. WHILE the drum drains, the pump SHALL run.", 1)},
		{"no rewrite of EARS", "a.ears", "The washer SHALL weigh 70 kg.\n", "weigh", "Rewrite", ""},
		{"no rewrite over a link", "a.md", strings.Replace(block, "SHALL stop the drum", "must stop the [drum](drum.md)", 1), "must stop", "Rewrite", ""},
		{"criteria", "a.md", block, "FR-1", "Add acceptance criteria", block + "\n#### Acceptance Criteria\n\n" +
			"- [ ] AC-1.1: When the lid opens, then the washer stops the drum\n"},
		{"no criteria where they have no place", "a.ears", "The washer SHALL weigh 70 kg.\n", "weigh", "Add acceptance", ""},
	} {
		for capabilities, lineEnd := range map[string]string{capable: "\n", "{}": "\r\n"} {
			t.Run(c.name, func(t *testing.T) {
				e := start(t, capabilities, map[string]string{c.file: strings.ReplaceAll(c.text, "\n", lineEnd)})
				e.open(c.file)
				if offered := e.choose(c.file, c.at, c.title); offered != (c.want != "") {
					t.Fatalf("the actions are %+v", e.actions(c.file, e.find(c.file, c.at)))
				} else if want := strings.ReplaceAll(c.want, "\n", lineEnd); offered && e.texts[c.file] != want {
					t.Errorf("got  %q\nwant %q", e.texts[c.file], want)
				}
			})
		}
	}
}

func TestScenariosAreAddedOnce(t *testing.T) {
	const name = "openspec/specs/lid/spec.md"
	e := opened(t, name, openSpec)
	if actions := e.actions(name, e.find(name, "Stop for"), kindQuickFix); len(actions) != 1 || actions[0].Diagnostics[0].Code != "missing-scenario" {
		t.Fatalf("got %+v", actions)
	}
	e.choose(name, "Stop for", "Add acceptance criteria")
	if !strings.Contains(e.texts[name], "- **THEN** the washer stops the drum\n") || e.choose(name, "Stop for", "Add acceptance criteria") {
		t.Errorf("got:\n%s", e.texts[name])
	}
}

func TestFixAllOnSave(t *testing.T) {
	e := opened(t, "a.ears", "IF the lid jams, the washer SHALL stop.\n")
	if actions := e.actions("a.ears", textRange{}, "source.fixAll"); len(actions) != 1 || actions[0].Kind != kindFixAll || actions[0].Edit == nil {
		t.Errorf("got %+v", actions)
	}
	if actions := e.actions("a.ears", textRange{}, "source.organizeImports"); len(actions) != 0 {
		t.Errorf("got %+v", actions)
	}
	offered := e.actions("a.ears", textRange{})
	e.replace("a.ears", "lid", "door")
	wantCode(t, e.try("codeAction/resolve", offered[len(offered)-1], nil), codeContentModified)
}
