package workspace

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
)

func TestHelpersKeepTheOrderOfAListing(t *testing.T) {
	files := fstest.MapFS{}
	var want []string
	for i := range 300 {
		want = append(want, fmt.Sprintf("specs/%03d/spec.md", i))
		files[want[i]] = &fstest.MapFile{}
	}
	if got := FromFS(files).list(".", func(string, bool) bool { return true }, 3).Files; !slices.Equal(got, want) {
		t.Errorf("listed %v", got)
	}
}
