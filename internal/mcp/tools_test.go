package mcp

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/rewrite"
)

func TestValidate(t *testing.T) {
	s := start(t, files{
		"good.ears": goodSpec, "bad.ears": faultySpec,
		"lax/.earsmith.yaml": "rules:\n  vague-term: off\n",
	})
	bad := []string{"bad.ears"}
	for _, c := range []struct {
		name      string
		arguments args
		status    diag.Status
		findings  string
	}{
		{"a clean file", args{"paths": []string{"good.ears"}}, diag.Pass, ""},
		{"errors come first", args{"paths": bad}, diag.Fail, "bad.ears:2 missing-then, bad.ears:3 missing-shall, bad.ears:1 vague-term"},
		{"the whole project", args{"severity": "error"}, diag.Fail, "bad.ears:2 missing-then, bad.ears:3 missing-shall"},
		{"a filter leaves the verdict", args{"paths": bad, "rules": []string{"vague-term"}}, diag.Fail, "bad.ears:1 vague-term"},
		{"text", args{"text": "The washer SHALL start quickly."}, diag.Warnings, "<text>:1 vague-term"},
		{"text has its name's settings", args{"text": "The washer SHALL start quickly.", "name": "lax/a.ears"}, diag.Pass, ""},
		{"text wins over its name's file", args{"text": goodSpec, "name": "bad.ears"}, diag.Pass, ""},
		{"empty text is no pass", args{"text": ""}, diag.Fail, "<text>:1 no-requirements"},
		{"empty text beside paths", args{"text": "", "paths": []string{"good.ears"}}, diag.Pass, ""},
		{"a missing file is no pass", args{"paths": []string{"good.ears", "gone.md"}}, diag.Fail, ""},
	} {
		got := call[validateOutput](s, "validate", c.arguments)
		var findings []string
		for _, f := range got.Findings {
			findings = append(findings, fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Rule))
		}
		if got.Status != c.status || strings.Join(findings, ", ") != c.findings {
			t.Errorf("%s: got %s %q, want %s %q", c.name, got.Status, findings, c.status, c.findings)
		}
	}
}

func TestEachCallSeesTheFilesAndSettingsAsTheyAreNow(t *testing.T) {
	s := start(t, nil)
	s.wantRefusal("validate", nil, "found no specification")
	write(t, s.dir, files{"a.ears": "The washer SHALL start quickly.\n"})
	before := call[validateOutput](s, "validate", nil).Status
	write(t, s.dir, files{".earsmith.yaml": "rules:\n  vague-term: error\n"})
	if after := call[validateOutput](s, "validate", nil).Status; before != diag.Warnings || after != diag.Fail {
		t.Errorf("got %s and then %s", before, after)
	}
}

func TestFix(t *testing.T) {
	content := files{"a.ears": faultySpec, "b.csv": "ID,Requirement\nR-1,\"IF the lid jams, the washer SHALL stop.\"\n"}
	s := start(t, content)
	safe := strings.Replace(faultySpec, "blocked, ", "blocked, THEN ", 1)
	if got := call[fixOutput](s, "fix", args{"text": faultySpec, "name": "a.ears"}); got.Text != safe || got.Fixed != 1 {
		t.Errorf("text: %+v", got)
	}
	got := call[fixOutput](s, "fix", args{"unsafe": true})
	if got.Written || got.Status != diag.Warnings || !strings.Contains(got.Diff, "+FR-3: WHEN the lid opens, the washer SHALL stop") ||
		!slices.Equal(got.LeftAlone, []string{"b.csv"}) {
		t.Errorf("dry run: %+v", got)
	}
	s.wantFiles(content)
	if got := call[fixOutput](s, "fix", args{"write": true}); !got.Written || !slices.Equal(got.Changed, []string{"a.ears"}) || got.Status != diag.Fail {
		t.Errorf("write: %+v", got)
	}
	s.wantFiles(files{"a.ears": safe, "b.csv": content["b.csv"]})
}

func TestList(t *testing.T) {
	got := call[listOutput](start(t, files{"a.ears": faultySpec + "FR-4: WHILE it rains, the washer SHALL hum.\n"}), "list",
		args{"paths": []string{"a.ears", "gone.md"}, "ids": []string{"FR-3", "FR-4"}})
	if got.Total != 2 || got.Statements[0].Pattern != nil || got.Statements[0].Problem == "" ||
		*got.Statements[1].Pattern != "state-driven" || got.Unreadable[0].Path != "gone.md" {
		t.Errorf("%+v", got)
	}
}

func TestConvert(t *testing.T) {
	s := start(t, files{"a.ears": goodSpec})
	got := call[convertOutput](s, "convert", args{"text": "Stop the drum if the lid jams.", "system": "washer"})
	if got.Document != "IF the lid jams, THEN the washer SHALL stop the drum.\n" || got.Conversions[0].Status != rewrite.Converted {
		t.Errorf("prose: %+v", got)
	}
	got = call[convertOutput](s, "convert", args{"path": "a.ears", "to": "gherkin"})
	if !strings.Contains(got.Document, "When the lid opens") || len(got.Conversions) != 0 || got.Summary.Converted != 1 {
		t.Errorf("a copy: %+v", got)
	}
	s.wantFiles(files{"a.ears": goodSpec})
	if got = call[convertOutput](s, "convert", args{"path": "a.ears", "output": "out/a.xlsx"}); got.To != "xlsx" || got.Document != "" {
		t.Errorf("a workbook: %+v", got)
	}
	if back := call[listOutput](s, "list", args{"paths": []string{got.Written}}); !strings.Contains(goodSpec, back.Statements[0].Text) {
		t.Errorf("read back: %+v", back)
	}
}

func TestConvertJudgesDrafts(t *testing.T) {
	const original = "The door should unlock quickly after the cycle ends."
	s := start(t, nil)
	offline := call[convertOutput](s, "convert", args{"text": original}).Document
	for draft, accepted := range map[string]bool{
		"WHEN the cycle ends, the system SHALL unlock the door quickly. [CLARIFY: how soon?]":     true,
		"WHEN the cycle ends, the system SHALL unlock the door within 2 seconds.":                 false,
		"WHEN the cycle ends, the system SHALL NOT unlock the door quickly. [CLARIFY: how soon?]": false,
		"The system SHALL unlock the door quickly. [CLARIFY: how soon?]":                          false,
		"When the cycle ends the door unlocks quickly.":                                           false,
		"": false,
	} {
		got := call[convertOutput](s, "convert", args{"text": original, "drafts": []proposal{{original, []string{draft}}}})
		want, note := offline, "refused"
		if accepted {
			want, note = draft+"\n", "accepted"
		}
		if item := got.Conversions[0]; got.Document != want || item.Status != rewrite.NeedsReview || !strings.Contains(strings.Join(item.Notes, ""), note) {
			t.Errorf("%q should be %s: %+v", draft, note, got)
		}
	}
	s.wantRefusal("convert", args{"text": original, "drafts": []proposal{{"The door unlocks.", []string{goodSpec}}}}, "copy it from")
}

func TestGenerate(t *testing.T) {
	content := files{"src/cycle.py": code}
	s := start(t, content)
	got := call[generateOutput](s, "generate", args{"path": "src", "system": "washer", "prefix": "W"})
	if item := got.Statements[0]; item.ID != "W-001" || !strings.Contains(item.Text, "8") || item.Sources[0].Path != "cycle.py" {
		t.Errorf("code: %+v", got)
	}
	shown := call[generateOutput](s, "generate", args{"text": plan, "to": "table"})
	if !strings.Contains(shown.Document, "stop the drum within 2 seconds") || !strings.Contains(shown.Document, "2026-01-01") || shown.Statements != nil {
		t.Errorf("a plan: %+v", shown)
	}
	s.wantFiles(content)
	call[generateOutput](s, "generate", args{"text": plan, "output": "spec.md"})
	s.wantFiles(files{"src/cycle.py": code, "spec.md": shown.Document})
}

func TestTrace(t *testing.T) {
	s := start(t, files{
		"a.ears":      goodSpec + "FR-2: The washer SHALL weigh the load.\n",
		"lid.py":      strings.Repeat("# FR-1\npass\n", 12) + "# FR-7\n",
		"test_lid.py": "def test_fr_1_stops():\n    pass\n",
		"results.xml": `<testsuite><testcase classname="test_lid" name="test_fr_1_stops"><failure/></testcase></testsuite>`,
	})
	got := call[traceOutput](s, "trace", args{"min_coverage": 60})
	if row := got.Requirements[0]; got.Status != "FAIL" || row.State != "tested" || len(row.Links) != 10 || row.MoreLinks != 3 || got.Problems[0].Citation != "FR-7" {
		t.Errorf("all: %+v", got)
	}
	if got = call[traceOutput](s, "trace", args{"states": []string{"unplanned"}}); len(got.Requirements) != 1 || got.Requirements[0].ID != "FR-2" {
		t.Errorf("by state: %+v", got)
	}
	got = call[traceOutput](s, "trace", args{"ids": []string{"FR-1"}, "results": []string{"results.xml"}})
	if len(got.Requirements) != 1 || len(got.Requirements[0].Links) != 13 || got.Requirements[0].State != "failing" {
		t.Errorf("by ID: %+v", got)
	}
}

func TestAuthorStepByStep(t *testing.T) {
	s := start(t, files{"a.ears": goodSpec})
	arguments := args{"idea": "Sound the alarm quickly when the cycle ends", "file": "a.ears"}
	var answers, steps []string
	got := call[authorOutput](s, "author", arguments)
	for ; !got.Done && len(steps) < 40; got = call[authorOutput](s, "author", arguments) {
		answer := ""
		if steps = append(steps, got.Step.Name); got.Step.Name == "mend" {
			answer = "within 3 seconds"
		} else if len(steps) == 1 && (len(got.Warnings) != 1 || got.Warnings[0].Rule != "vague-term") {
			t.Errorf("the first draft has the warnings %+v", got.Warnings)
		}
		answers = append(answers, answer)
		arguments["answers"] = answers
	}
	const added = "FR-2: WHEN the cycle ends, the washer SHALL sound the alarm within 3 seconds.\n"
	if !got.Done || got.Result.Written || !strings.Contains(got.Result.Diff, "+"+added) {
		t.Fatalf("after %v: %+v %+v", steps, got, got.Result)
	}
	s.wantFiles(files{"a.ears": goodSpec})

	arguments["write"], arguments["answers"] = true, append(slices.Clone(answers[:slices.Index(steps, "warning")]), "sideways")
	s.wantRefusal("author", arguments, `(warning): "sideways" is none of the choices`)
	arguments["answers"] = answers[:len(answers)-1]
	call[authorOutput](s, "author", arguments)
	s.wantFiles(files{"a.ears": goodSpec})
	arguments["answers"] = answers
	call[authorOutput](s, "author", arguments)
	s.wantFiles(files{"a.ears": goodSpec + added})
}

func TestCallsSideBySideLoseNoRequirement(t *testing.T) {
	const calls = 8
	s := start(t, files{"a.ears": goodSpec})
	var callers sync.WaitGroup
	for i := range calls {
		callers.Go(func() {
			arguments := args{"shall": fmt.Sprintf("light lamp %d", i), "file": "a.ears", "finish": true, "write": true}
			if result, err := s.CallTool(t.Context(), &sdk.CallToolParams{Name: "author", Arguments: arguments}); err != nil || result.IsError {
				t.Errorf("call %d: %v %+v", i, err, result)
			}
		})
	}
	callers.Wait()
	if got := call[listOutput](s, "list", nil); got.Total != calls+1 || got.Statements[calls].ID != "FR-9" {
		t.Errorf("%+v", got)
	}
}

func TestPagesHoldEverythingOnce(t *testing.T) {
	const statements = 400
	var spec strings.Builder
	for i := range statements {
		fmt.Fprintf(&spec, "FR-%d: IF sensor %d fails, the washer SHALL light lamp %d.\n", i+1, i, i)
	}
	s := start(t, files{"a.ears": spec.String()})
	var lines []int
	for page, pages := 1, 1; page <= pages; page++ {
		arguments := args{"page": page, "rules": []string{"missing-then"}}
		if text, _ := s.answer("validate", arguments); len(text) > pageBytes+1024 {
			t.Errorf("page %d has %d bytes", page, len(text))
		}
		got := call[validateOutput](s, "validate", arguments)
		if pages = got.Pages; pages < 2 || got.ByRule["missing-then"] != statements {
			t.Fatalf("page %d of %d counts %v", got.Page, pages, got.ByRule)
		}
		for _, f := range got.Findings {
			lines = append(lines, f.Line)
		}
	}
	if len(lines) != statements || !slices.IsSorted(lines) || len(slices.Compact(lines)) != statements {
		t.Errorf("the pages hold the lines %v", lines)
	}

	longLine := "# a" + strings.Repeat("é😀", 9000) + "\n"
	text := ""
	for page, pages := 1, 1; page <= pages; page++ {
		got := call[fixOutput](s, "fix", args{"text": longLine + spec.String(), "name": "b.ears", "page": page})
		text, pages = text+got.Text, got.Pages
	}
	if text != longLine+strings.ReplaceAll(spec.String(), "fails, ", "fails, THEN ") {
		t.Errorf("the pages join to %d bytes, which are not the mended text", len(text))
	}
}
