package doorstop

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markup/markuptest"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

var cases = map[string]string{
	"header: |\n  Stop\nlevel: 1.10\nlinks:\n- SYS4: abc=\n- SYS5\nreviewed: x\ntext: |\n    It **shall**:\n\n    - stop\n": "@item{id=R1; title=Stop; level=1.10; parents=SYS4⏎SYS5; text=[It shall: / - stop]}",

	"links: [A1, A2]\ntext: \"At 5 \\xB0C \\\"it\\\"\\\n  \\ shall\\nstop.\"\n":   "@item{id=R1; parents=A1⏎A2; text=At 5 °C \"it\" shall⏎stop.}",
	"active: false\ntext: 'It''s so, and\n  shall stay.'\n":                       "(in an item that is not active) @item{id=R1; active=false; text=It's so, and shall stay.}",
	"text: >-\n  It\n  shall stop.\nref: ''\n":                                    "@item{id=R1; text=It shall stop.}",
	"---\nlinks: []\nnormative: true\n---\n\n# Stop\n\nIt shall.\n\n## Why\nHeat": "@item{id=R1; title=Stop; text=[It shall. / ## Why / Heat]}",
}

func named(text string) string {
	if strings.HasPrefix(text, "---") {
		return "reqs/R1.md"
	}
	return "reqs/R1.yml"
}

func read(f *source.File) (*outline.Document, error) {
	return Read(source.FromString(named(f.Text), f.Text))
}

func TestRead(t *testing.T) { markuptest.Expect(t, read, cases) }

func FuzzRead(f *testing.F) { markuptest.Fuzz(f, read, cases) }

func TestIs(t *testing.T) {
	for text := range cases {
		if !Is(named(text), []byte(text)) {
			t.Errorf("%q is an item", text)
		}
	}
	for _, text := range []string{"jobs:\n  text: a\n", "---\ntitle: A\nlevel: 2\n---\nnormative: true\n"} {
		if Is(named(text), []byte(text)) {
			t.Errorf("%q is no item", text)
		}
	}
}
