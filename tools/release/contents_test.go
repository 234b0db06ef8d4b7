package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheEmbeddedNoticesAreCurrent(t *testing.T) {
	t.Chdir("../..")
	want, err := thirdPartyNotices()
	if err != nil {
		t.Fatal(err)
	}
	for _, holder := range []string{"The PDFium Authors", "wazero", "WordNet", "tree-sitter-rust", "mousetrap"} {
		if !strings.Contains(want, holder) {
			t.Errorf("there is no notice of %s", holder)
		}
	}
	if got, err := os.ReadFile("internal/cli/third_party.txt"); err != nil || strings.ReplaceAll(string(got), "\r", "") != want {
		t.Errorf(`run "go generate ./internal/cli" (%v)`, err)
	}
}
