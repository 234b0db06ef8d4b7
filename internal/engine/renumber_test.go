package engine

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/earsmith/earsmith/internal/workspace"
)

func TestRenumberStopsForACitationThatItCannotEdit(t *testing.T) {
	files := workspace.FromFS(fstest.MapFS{
		"s.ears": {Data: []byte("FR-1: The pump shall stop.\nFR-3: The pump shall hum.\n")},
		"a.c":    {Data: []byte("// caf\xe9\n// FR-3\n")},
		"b.c":    {Data: []byte("// caf\xe9\n")},
	})
	plan, err := New(files, Options{}).Renumber(nil, Renumbering{})
	if err != nil {
		t.Fatal(err)
	}
	if got := plan.Obstacles; len(got) != 1 || got[0].Path != "a.c" || got[0].Line != 2 || !strings.HasPrefix(got[0].Message, "FR-3 is cited") {
		t.Errorf("the obstacles are %v", got)
	}
}
