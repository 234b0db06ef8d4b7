package page_test

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/report/page"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/workspace"
)

type files map[string]string

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t testing.TB, project fs.FS, tracing engine.Tracing) page.Content {
	t.Helper()
	r, err := engine.New(workspace.FromFS(project), engine.Options{}).Report(nil, "", tracing)
	check(t, err)
	return r.Content
}

func (f files) project() fs.FS {
	project := fstest.MapFS{}
	for name, text := range f {
		project[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return project
}

func written(t *testing.T, content page.Content) string {
	t.Helper()
	var out strings.Builder
	check(t, page.Write(&out, content, report.Options{Version: "test"}))
	return out.String()
}

func pageOf(t *testing.T, f files) string {
	t.Helper()
	return written(t, contentOf(t, f.project(), engine.Tracing{}))
}

func tracedPage(t *testing.T, f files) string {
	t.Helper()
	return written(t, contentOf(t, f.project(), engine.Tracing{Search: engine.Search{In: []string{"."}}}))
}

func tracedExample(t *testing.T, name string) string {
	t.Helper()
	return written(t, contentOf(t, os.DirFS("../../../examples/"+name), engine.Tracing{Results: []string{"results.xml"}}))
}

type data struct {
	Files        []struct{ Findings []struct{ Rule string } }
	Dependencies []struct{ From, To struct{ Index int } }
	Requirements []struct {
		Statement []run
		Criteria  []struct{ Text []run }
		Findings  []struct{ Rule string }
	}
}

type run struct {
	T, C string
	K    bool
	F    int
}

func dataOf(t *testing.T, f files) data {
	t.Helper()
	_, rest, _ := strings.Cut(pageOf(t, f), `id="data">`)
	text, _, _ := strings.Cut(rest, "</script>")
	var d data
	check(t, json.Unmarshal([]byte(text), &d))
	return d
}

// sketch writes runs as "clause(text)", with keywords in stars and the words of a finding in tildes.
func sketch(runs []run) string {
	var out strings.Builder
	for i, r := range runs {
		if r.C != "" && (i == 0 || runs[i-1].C != r.C) {
			out.WriteString(r.C + "(")
		}
		if r.K {
			r.T = "*" + r.T + "*"
		}
		if r.F > 0 {
			r.T = "~" + r.T + "~"
		}
		out.WriteString(r.T)
		if r.C != "" && (i == len(runs)-1 || runs[i+1].C != r.C) {
			out.WriteString(")")
		}
	}
	return out.String()
}

func TestStatementsAreCutAtClausesAndFindings(t *testing.T) {
	for text, want := range map[string]string{
		"IF the lid opens, THEN the drum SHALL NOT spin.":                       "if(*IF* the lid opens,) *THEN* system(the drum) response(*SHALL* *NOT* spin.)",
		"**WHEN** the café &amp; bar opens, the till SHALL\n  start _quickly_.": "when(*WHEN* the café & bar opens,) system(the till) response(*SHALL* start ~quickly~.)",
		"The pump SHALL fill [CLARIFY: which one?] tank.":                       "system(The pump) response(*SHALL* fill )question([CLARIFY: which one?])response( tank.)",
	} {
		r := dataOf(t, files{"spec.md": "# Requirements\n\n- FR-1: " + text + "\n"}).Requirements[0]
		for i, part := range r.Statement {
			if part.F > 0 && r.Findings[part.F-1].Rule != "vague-term" {
				r.Statement[i].F = 0
			}
		}
		if got := sketch(r.Statement); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestCriteriaShowTheirKeywords(t *testing.T) {
	d := dataOf(t, files{"spec.md": "### FR-1: Log\n\nThe door SHALL log each use.\n\n#### Acceptance Criteria\n\n" +
		"- [ ] AC-1.1: Given a door, when it opens, then the log records when it opened\n"})
	if got, want := sketch(d.Requirements[0].Criteria[0].Text), "*Given* a door, *when* it opens, *then* the log records when it opened"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEveryFindingIsShownOnce(t *testing.T) {
	f := files{"spec.md": cyclic, "bare.md": "# Lid\n\n### FR-1: Lock\n\n**Pattern:** Sometimes\n\nThe lid should lock quickly.\n"}
	var got, want []string
	for _, result := range contentOf(t, f.project(), engine.Tracing{}).Run.Results {
		for _, finding := range result.Findings {
			want = append(want, finding.Rule)
		}
	}
	d := dataOf(t, f)
	for _, finding := range slices.Concat(d.Files[0].Findings, d.Files[1].Findings) {
		got = append(got, finding.Rule)
	}
	if !slices.Contains(got, "missing-section") || slices.Contains(got, "vague-term") {
		t.Errorf("the files' own findings are %q", got)
	}
	for _, r := range d.Requirements {
		for _, finding := range r.Findings {
			got = append(got, finding.Rule)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDependenciesCrossFilesOnlyWithinASet(t *testing.T) {
	f := files{
		"a.md": "# Requirements\n\n- FR-1: The pump SHALL start.\n",
		"b.md": "# Requirements\n\n- FR-2: The pump SHALL hum.\n\n## Dependencies\n\n- FR-2 depends on FR-001\n",
	}
	for settings, want := range map[string]string{"": "[{{1} {-1}}]", "sets:\n  pump: ['*.md']\n": "[{{1} {0}}]"} {
		f[".earsmith.yaml"] = settings
		if got := fmt.Sprint(dataOf(t, f).Dependencies); got != want {
			t.Errorf("with settings %q: got %s, want %s", settings, got, want)
		}
	}
}

func TestPageIsInertAndRepeatable(t *testing.T) {
	f := files{"spec.md": "# A `</title><script>` title\n\n- FR-1: The form SHALL show `</script><!--` \u202e \u009b.\n"}
	text := pageOf(t, f)
	if n := strings.Count(text, "<script"); n != 2 || strings.Contains(text, "<!--") {
		t.Errorf("the user's markup reached the page, which has %d scripts", n)
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && escape.Hidden(r) }) {
		t.Error("the page holds a control character")
	}
	if !strings.Contains(text, "default-src 'none'") || strings.Contains(text, "unsafe-") {
		t.Error("the security policy is not strict")
	}
	if !trace.IsReport(text) {
		t.Error("trace would take the page for a document that cites everything")
	}
	if first, second := tracedExample(t, "report"), tracedExample(t, "report"); first != second {
		t.Error("two runs differ")
	}
}

func BenchmarkWrite10000(b *testing.B) {
	content := contentOf(b, files{"spec.md": chain(10000)}.project(), engine.Tracing{})
	for b.Loop() {
		check(b, page.Write(io.Discard, content, report.Options{}))
	}
}
