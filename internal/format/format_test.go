package format

import (
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	for _, c := range []struct {
		name, data string
		want       Name
	}{
		{"SPEC.MD", "", Markdown},
		{"spec.req", "The pump shall stop.", Text},
		{"<stdin>", "The pump shall stop.", Text},
		{"export.xml", `<REQ-IF xmlns="x">`, ReqIF},
		{"renamed.doc", "PK\x03\x04word/document.xml", Word},
	} {
		if got, err := Of(c.name, []byte(c.data)); err != nil || got.Name != c.want {
			t.Errorf("%s: got %v, %v; want %s", c.name, got, err, c.want)
		}
	}
}

func TestOtherMarkupIsRefusedByName(t *testing.T) {
	for name, want := range map[string]string{"a.tex": "a.tex: this is LaTeX, which", "a.trlc": "TRLC", "a.xml": "XML", "a.py": "generate"} {
		if _, err := Of(name, []byte("The pump shall stop.")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
