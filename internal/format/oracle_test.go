package format

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markup/markuptest"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func blocksOf(name string, data []byte) []outline.Block {
	return must(must(Of(name, data)).Read(Input{Path: name, Data: data})).Blocks
}

// shown sketches the blocks that say "shall", without what only one of a source and its page has.
func shown(blocks []outline.Block) string {
	blocks = slices.DeleteFunc(blocks, func(b outline.Block) bool {
		return b.Kind == outline.Comment || !strings.Contains(markuptest.Sketch([]outline.Block{b}), "shall")
	})
	return strings.NewReplacer("⏎", " ", "> ", "", "`", "", "code(literal-block)", "code()").Replace(markuptest.Sketch(blocks))
}

// Each of our readers must find what the markup's own program shows.
func TestReadersAgreeWithTheOwnersOfTheirMarkup(t *testing.T) {
	for name, command := range map[string][]string{
		"testdata/sample.rst":  {"rst2html5", "--halt=2"},
		"testdata/sample.adoc": {"asciidoctor", "--failure-level=warn", "--out-file=-"},
	} {
		t.Run(command[0], func(t *testing.T) {
			page := must(exec.CommandContext(t.Context(), testenv.Need(t, command[0]), append(command[1:], name)...).Output())
			if got, want := shown(blocksOf(name, must(os.ReadFile(name)))), shown(blocksOf("page.html", page)); got != want {
				t.Errorf("got\n%s\n\nwant\n%s", got, want)
			}
		})
	}
}

type strictNode struct {
	Type             string `json:"_NODE_TYPE"`
	UID, Statement   string
	Relations        []struct{ Value string }
	Documents, Nodes []strictNode
}

func (n strictNode) requirements() (all []string) {
	if n.Type == "REQUIREMENT" {
		all = append(all, n.UID, strings.Join(strings.Fields(n.Statement), " "))
		for _, relation := range n.Relations {
			all = append(all, relation.Value)
		}
	}
	for _, inner := range slices.Concat(n.Documents, n.Nodes) {
		all = append(all, inner.requirements()...)
	}
	return all
}

func TestReaderAgreesWithStrictDoc(t *testing.T) {
	const name = "testdata/sample.sdoc"
	folder := t.TempDir()
	export := exec.CommandContext(t.Context(), testenv.Need(t, "strictdoc"), "export", must(filepath.Abs(name)), "--formats=json", "--output-dir=.")
	export.Dir = folder
	if out, err := export.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var project strictNode
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "json", "index.json"))), &project); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, block := range blocksOf(name, must(os.ReadFile(name))) {
		for _, field := range block.Fields {
			if block.Name == "REQUIREMENT" && slices.Contains([]string{"UID", "STATEMENT", "Parent"}, field.Name) {
				got = append(got, field.Value.Plain)
			}
		}
	}
	if want := project.requirements(); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
}
