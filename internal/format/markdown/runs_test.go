package markdown

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
)

func TestPlainRunsReadAsGoldmarkDoes(t *testing.T) {
	lines := []string{
		"", "", "", "", "# A", "### FR-1: B {#b}", "## 2 C ", "## D ##", "####### E", " # F", "Text", "**Bold:** x  ", "a | b", "-|-", "[a](b) c",
		"- a", "- [ ] b", "- [x] c <!-- d -->", "- **d**", "-  e", "* f", "1. a", "1. b", "7. c", "007. d", "2) e", "  - g", "   more", "    code",
		"---", "===", "```", "> q", "> # h", "<!--", "-->", "<table>", "</table>", " ", "!!! note", "- # i", "1.2 j", "-",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 5000 {
		picked := []string{"# T"}
		for range random.IntN(10) {
			picked = append(picked, lines[random.IntN(len(lines)>>(round%2)+2*(round%2))])
		}
		file := source.FromString("a.md", strings.Join(picked, "\n"))
		quick, _ := newPage(file, source.Span{End: len(file.Text)}, nil).parse()
		p := newPage(file, source.Span{End: len(file.Text)}, nil)
		p.runs = nil
		if slow, _ := p.parse(); !reflect.DeepEqual(quick, slow) {
			t.Fatalf("%q:\nshort cut %+v\ngoldmark  %+v", file.Text, quick, slow)
		}
	}
}
