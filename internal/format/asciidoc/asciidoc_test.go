package asciidoc

import (
	"errors"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/markup/markuptest"
	"github.com/earsmith/earsmith/internal/source"
)

var cases = map[string]string{
	"= Pump\n:name: The pump\n\n[[aims]]\n== Aims ==\n\n{name} shall +\n// old\nstop {x}.\n\n'''\n\nOld\n~~~\n\n.Title\nText": "# Pump\n## Aims\nThe pump shall⏎stop {x}.\n// old\n---\n### Old\nTitle\nText",
	"== Chapter\n\nifdef::x[]\nShown\nendif::[]\n\ninclude::a.adoc[]\n\n  literal\n\n> quoted\n> twice":                       "# Chapter\nShown\ncode() literal\n> quoted⏎twice",

	"* a\nb\n+\nc\n** d\n\n* [x] e\n\n[start=3]\n. f\n.. g\n. h\n\nIt shall:\n- i":                                "- a⏎b\n  c\n  - d\n- [x] e\n-3 f\n  -a g\n-4 h\nIt shall:\n- i",
	"R-1:: It shall stop.\nR-2::\n\n  It shall go.\n\nCall `a:: b`.":                                              "- R-1: It shall stop.\n- R-2: It shall go.\nCall `a:: b`.",
	"[source,go]\n----\nshall\n----\n\n////\nshall\n////\n\n____\nQ\n____\n\n====\nE\n====\n\n[R-1] It shall [x]": "code(go) shall\n// shall\n> Q\nE\n[R-1] It shall [x]",

	"*It* _shall_ **r**un `+a*b*+` 2*3*4, 5~10,20~30, 10^6^, H~2~O, [.line-through]##5##2, a_b_c, \\*x*, C++ or C++, &#181;s": "It shall run `a*b*` 2*3*4, 5~10,20~30, 10⁶, H₂O, 2, a_b_c, *x*, C++ or C++, µs",
	"See <<a,b>>, <<R-1>>, http://x/_a_[c^], http://x/_a_, \"`d`\"{nbsp}pass:c[e\\]] cite:[X].footnote:[It shall.][[z]]":      "See b, R-1, c, http://x/_a_, “d” e].\n// It shall.",

	"See <<a>> and <<b>>.\n\n[[a]]\n== Aims\n\n[[b,R-2]]It shall.": "See Aims and R-2.\n# Aims\nIt shall.",

	"[[REQ-1]]\n.Stop\nIt shall stop.\n\n[req,id=R-2,links=\"A, B\"]\n--\nIt shall:\n\n* go\n--": "@block{title=Stop; id=REQ-1; content=It shall stop.}\n@req{id=R-2; links=A, B; content=[It shall: / - go]}",

	"|===\n|ID |Text\n\n|R-1\n|a \\| b\n// |R-0 |old\n.2+|R-2 a|It shall:\n\n* go\n|c\n2+|Note\n|===":  "|ID|Text|= |R-1|a | b| |R-2|[It shall: / - go]| |^|c| |Note||\n// |R-0 |old",
	"[%header,cols=\"1,2\"]\n|===\n|ID\n|Text\n|R-1|a|R-2|b\n|===\n\n,===\nR-1,\"If hot, stop\"\n,===": "|ID|Text|= |R-1|a| |R-2|b|\n|R-1|If hot, stop|",
}

func TestRead(t *testing.T) { markuptest.Expect(t, Read, cases) }

func FuzzRead(f *testing.F) { markuptest.Fuzz(f, Read, cases) }

func TestLimits(t *testing.T) {
	var nested strings.Builder
	for depth := range 60 {
		nested.WriteString(strings.Repeat("*", depth+1) + " a\n")
	}
	for input, want := range map[string]error{nested.String(): markup.ErrTooDeep, "|===\n999+|a\n|===": markup.ErrTooWide} {
		if _, err := Read(source.FromString("a.adoc", input)); !errors.Is(err, want) {
			t.Errorf("%.20s: got %v, want %v", input, err, want)
		}
	}
}
