package markdown

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/parser"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

var inlineCases = map[string]string{
	"a **b** _c_ ***d*** e_f_g 2 * 3":                         "a b c d e_f_g 2 * 3",
	"*a* `b *c*` ``d ` e`` `f\ng`":                            "a `b *c*` ``d ` e`` `f g`",
	"[a](http://x \"t\") [b][r] [c] ![d](e.png)":              "a b [c] d",
	"see <https://x.org/a_b> \\* &lt;&nbsp;&#35; &":           "see https://x.org/a_b * < # &",
	"a<br>b <b>c</b> <!-- d --> <span id=x>e</span>":          "a b c e",
	"the <system> List<T> an <a> tag x < y":                   "the <system> List<T> an <a> tag x < y",
	"within ~~5~~ 2 s, ~3 m to ~4 m":                          "within 2 s, ~3 m to ~4 m",
	"~~all struck~~":                                          "",
	"5~10 or 20~30 l, 5V~9V, 10°C~-4°C":                       "5~10 or 20~30 l, 5V~9V, 10°C~-4°C",
	"1920*1080 or a*b, 2**10 or 2**12":                        "1920*1080 or a*b, 2**10 or 2**12",
	"2<sup>16</sup> CO<sub>2</sub> <del>5</del>2 s, ~~5~~3 s": "2¹⁶ CO₂ 2 s, 3 s",
	"a  \nb\\\nc":                "a b c",
	"> a *b*\n> c":               "a b c",
	"C:\\temp\\new and a\u00a0b": "C:\\temp\\new and a b",
	"当**用户**点击，**SHALL**显示":      "当用户点击，SHALL显示",
}

func TestInlineText(t *testing.T) {
	for markup, want := range inlineCases {
		file, _ := source.Decode("a.md", []byte(markup+"\n\n[r]: http://x\n"))
		if doc, err := Read(file); err != nil || doc.Blocks[0].Plain != want {
			t.Errorf("%q: got %+v, %v; want %q", markup, doc.Blocks[0].Plain, err, want)
		}
	}
}

// FuzzSimpleText holds the short cut to what goldmark reads.
func FuzzSimpleText(f *testing.F) {
	for markup := range inlineCases {
		f.Add(markup)
	}
	f.Add("**WHEN** a_b `c`, the [x] **SHALL**: go ~5 & R&D")
	f.Fuzz(func(t *testing.T, markup string) {
		file, err := source.Decode("a.md", []byte(markup))
		if err != nil {
			return
		}
		p := &page{file: file, src: file.Text, context: parser.NewContext()}
		line := []source.Span{p.trim(file.LineSpan(1))}
		if simple, ok := p.simpleText(line); ok && !line[0].Empty() {
			if parsed := p.parsedText(line); parsed.Plain != simple.Plain {
				t.Errorf("short cut %q, goldmark %q", simple.Plain, parsed.Plain)
			}
		}
	})
}

func TestOutline(t *testing.T) {
	file, _ := source.Decode("plan.md", []byte("---\na: b\n---\n# *Plan*\n\n<!-- x -->\nOne\ntwo.\n\n3. Item\n   - [x] inner\n\n> a | b\n> --|--\n> 1 | `c\\|d`\n\n```go\nx := 1\n```\n"))
	doc, err := Read(file)
	var got []string
	for _, b := range doc.Blocks {
		text := b.Plain + b.Name
		if b.Kind == outline.Table {
			text = b.Rows[1].Cells[1].Plain
		}
		got = append(got, fmt.Sprintf("%d %d %d %s %s", b.Kind, b.Level, b.Depth, b.Number.Plain, text))
	}
	want := "1 1 0  Plan;6 0 0  x;0 0 0  One two.;2 0 1 3 Item;2 0 2  [x] inner;3 0 0  `c|d`;5 0 0  x := 1go"
	if err != nil || strings.Join(got, ";") != want {
		t.Errorf("got %q, %v", got, err)
	}
}
