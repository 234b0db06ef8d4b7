package engine

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/earsmith/earsmith/internal/format/pdf/pdftest"
	"github.com/earsmith/earsmith/internal/workspace"
)

// textFormats write a requirement, from its ID and statement, in each way that is usual in a text format.
var textFormats = []struct{ name, head, each, foot string }{
	{"list.md", "# Pump\n\n## Requirements\n\n", "- **%s**: %s\n", ""},
	{"table.md", "# Pump\n\n| ID | Requirement |\n|---|---|\n", "| %s | %s |\n", ""},
	{"list.html", "<h1>Pump</h1><h2>Requirements</h2><ul>\n", "<li><b>%s</b>: %s</li>\n", "</ul>"},
	{"table.html", "<table><tr><th>ID</th><th>Requirement</th></tr>\n", "<tr><td>%s</td><td>%s</td></tr>\n", "</table>"},
	{"list.rst", "Requirements\n============\n\n", "- **%s**: %s\n", ""},
	{"table.rst", ".. list-table::\n   :header-rows: 1\n\n   * - ID\n     - Requirement\n", "   * - %s\n     - %s\n", ""},
	{"needs.rst", "Pump\n====\n\n", ".. req:: A title\n   :id: %s\n   :status: open\n\n   %s\n\n", ""},
	{"list.adoc", "= Pump\n\n== Requirements\n\n", "* *%s*: %s\n", ""},
	{"table.adoc", "|===\n|ID |Requirement\n\n", "|%s\n|%s\n\n", "|===\n"},
	{"nodes.sdoc", "[DOCUMENT]\nTITLE: Pump\n", "\n[REQUIREMENT]\nUID: %s\nTITLE: A title\nSTATEMENT: >>>\n%s\n<<<\n", ""},
	{"REQ-1.yml", "", "header: %s\ntext: |\n  %s\n", ""},
}

func TestEachTextFormatIsFixedInPlace(t *testing.T) {
	for _, f := range textFormats {
		write := func(statement string) string {
			return strings.ReplaceAll(f.head+fmt.Sprintf(f.each, "REQ-1", statement)+f.foot, "\n", "\r\n")
		}
		files := workspace.FromFS(fstest.MapFS{f.name: {Data: []byte(write("If the pump stalls the café shall ring."))}})
		run, err := New(files, Options{}).Validate([]string{f.name}, Validation{Fix: SafeFixes})
		if err != nil || len(run.Changes) != 1 {
			t.Errorf("%s: nothing was fixed: %v", f.name, err)
		} else if got, want := string(run.Changes[0].New), write("If the pump stalls, then the café shall ring."); got != want {
			t.Errorf("%s:\n got %q\nwant %q", f.name, got, want)
		}
	}
}

func TestNoFixBreaksMarkup(t *testing.T) {
	for name, text := range map[string]string{
		"grid.rst":  "+-------+---------------------------------------+\n| REQ-1 | If it stalls, the pump shall ring.    |\n+-------+---------------------------------------+\n",
		"csv.adoc":  ",===\nID,Requirement\n\nREQ-1,When it stalls the pump shall ring.\n,===\n",
		"bold.html": "<li>REQ-1: When <b>it stalls, while it</b> runs, the pump shall ring.",
		"word.adoc": ":must: The pump must\n\n== Requirements\n\n* REQ-1: {must} ring.\n",
	} {
		run, err := New(workspace.FromFS(fstest.MapFS{name: {Data: []byte(text)}}), Options{}).Validate([]string{name}, Validation{Fix: UnsafeFixes})
		if err != nil || len(run.Results) != 1 || run.Results[0].Requirements != 1 || len(run.Results[0].Findings) == 0 {
			t.Errorf("%s: its fault was not found: %v", name, err)
		} else if len(run.Changes) > 0 {
			t.Errorf("%s became %q", name, run.Changes[0].New)
		}
	}
}

func sampleStatement(i int) string {
	return fmt.Sprintf([...]string{
		"When sensor %[1]d reports a reading, the logger shall store the reading in channel %[1]d within 2 seconds.",
		"While valve %[1]d is open, the controller shall show the flow rate of line %[1]d.",
		"If pump %[1]d stalls, then the controller shall close the inlet of tank %[1]d.",
	}[i%3], i)
}

func benchmarkValidate(b *testing.B, files fstest.MapFS, requirements int) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		run, err := New(workspace.FromFS(files), Options{}).Validate(nil, Validation{})
		if err != nil {
			b.Fatal(err)
		}
		found := 0
		for _, result := range run.Results {
			found += result.Requirements
		}
		if found != requirements {
			b.Fatalf("found %d requirements of %d", found, requirements)
		}
	}
}

func BenchmarkValidateFormats(b *testing.B) {
	const requirements = 10_000
	for _, f := range textFormats[:len(textFormats)-1] {
		var text strings.Builder
		for i := range requirements {
			fmt.Fprintf(&text, f.each, fmt.Sprint("REQ-", i+1), sampleStatement(i))
		}
		b.Run(f.name, func(b *testing.B) {
			benchmarkValidate(b, fstest.MapFS{f.name: {Data: []byte(f.head + text.String() + f.foot)}}, requirements)
		})
	}
	// Doorstop has a file for each requirement, so it is set against Markdown that has too.
	for name, each := range map[string]string{
		"REQ-%d.md":  "## Requirements\n\n- **REQ-%d**: %s\n",
		"REQ-%d.yml": "active: true\nderived: false\nheader: ''\nlevel: 1.%d\nlinks: []\nnormative: true\nref: ''\nreviewed: null\ntext: |\n  %s\n",
	} {
		files := fstest.MapFS{".doorstop.yml": {}}
		for i := range requirements {
			files[fmt.Sprintf(name, i+1)] = &fstest.MapFile{Data: fmt.Appendf(nil, each, i+1, sampleStatement(i))}
		}
		b.Run("files"+extension(name), func(b *testing.B) { benchmarkValidate(b, files, requirements) })
	}
}

func BenchmarkValidatePDF(b *testing.B) {
	const pages, each = 200, 25
	var drawn []string
	for page := range pages {
		text := pdftest.Text(50, 770, "Pump requirements") + pdftest.Text(290, 30, fmt.Sprint(page+1))
		for i := range each {
			text += pdftest.Text(30, 720-26*i, fmt.Sprintf("REQ-%d: %s", page*each+i+1, sampleStatement(page*each+i)))
		}
		drawn = append(drawn, text)
	}
	benchmarkValidate(b, fstest.MapFS{"spec.pdf": {Data: pdftest.File(drawn...)}}, pages*each)
}
