package layout

import (
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func TestNewReadsBackInItsLayout(t *testing.T) {
	for _, layout := range spec.Layouts() {
		r := lidRequirement()
		text, _ := New("Washer", layout, r)
		detect := spec.Layout("")
		if layout == spec.Plain {
			detect = layout
		}
		doc := readNamed(t, "spec.md", text, detect)
		if doc.Layout != layout || len(doc.Requirements) != 1 || doc.Requirements[0].Statement.Text.Plain != r.Statement.Text.Plain {
			t.Errorf("%s was read as %s with %d requirements:\n%s", layout, doc.Layout, len(doc.Requirements), text)
		}
	}
}

func TestBlock(t *testing.T) {
	r := lidRequirement()
	r.NonFunctional, r.Statement = true, spec.NewStatement(source.Unplaced("ログは（形式：JSON）で出力する"))
	want := "### NFR-1: Stop\n\n**Priority:** Must\n\n**Statement:** ログは（形式：JSON）で出力する\n\n#### Acceptance Criteria\n\n- [ ] AC-NFR-1.1: Given a, when b, then c\n"
	if got := Block(r); got != want || readNamed(t, "spec.md", got, spec.Canonical).Requirements[0].Statement == nil {
		t.Errorf("got:\n%s", got)
	}
}

func TestIDs(t *testing.T) {
	doc := readNamed(t, "spec.md", "REQ-7: A shall go.\nFR-02: B shall go.\nFR-2: C shall go.\nD shall go.\n", spec.Plain)
	for layout, want := range map[spec.Layout][]string{
		spec.Canonical: {"FR-03", "FR-02", "FR-04", "FR-05"},
		spec.Table:     {"REQ-7", "FR-02", "FR-2", "REQ-8"},
		spec.Kiro:      {"1.1", "1.2", "1.3", "1.4"},
	} {
		ids := IDs(doc, layout)
		var got []string
		for _, r := range doc.Requirements {
			got = append(got, ids[r])
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", layout, got, want)
		}
	}
}

func TestDependenciesFollowNewIDs(t *testing.T) {
	doc := readNamed(t, "spec.md", "REQ-7: A shall go.\nREQ-9: B shall go.\n", spec.Plain)
	doc.Links = []spec.Link{{From: source.Unplaced("REQ-9"), To: source.Unplaced("REQ-7"), Depends: true}}
	if text := Write(doc, spec.Canonical); !strings.Contains(text, "## Dependencies\n\n- FR-2 depends on FR-1\n") {
		t.Errorf("got:\n%s", text)
	}
}

func TestRecase(t *testing.T) {
	const (
		upper = `WHILE it rains, IF "when" is typed, THEN the roof SHALL NOT record when it opens. [CLARIFY: shall it?]`
		lower = `While it rains, if "when" is typed, then the roof shall not record when it opens. [CLARIFY: shall it?]`
	)
	if got := Recase(lower, syntax.UpperCase); got != upper {
		t.Errorf("got %s", got)
	}
	if got := Recase(upper, syntax.SentenceCase); got != lower {
		t.Errorf("got %s", got)
	}
}

func TestAnAreaCalledMatrixKeepsItsRequirements(t *testing.T) {
	first, second := lidRequirement(), lidRequirement()
	second.Area = "Permission Matrix"
	for _, layout := range []spec.Layout{spec.Table, spec.SpecKit} {
		if text := Write(&spec.Document{Title: source.Unplaced("Washer"), Requirements: []*spec.Requirement{first, second}}, layout); len(readNamed(t, "spec.md", text, "").Requirements) != 2 {
			t.Errorf("a requirement went unread in:\n%s", text)
		}
	}
}

func TestTitleSaysItsKindOnce(t *testing.T) {
	for _, c := range []struct {
		layout      spec.Layout
		title, want string
	}{
		{spec.OpenSpec, "Washer", "Washer Specification"},
		{spec.OpenSpec, "Washer Requirements", "Washer Requirements"},
		{spec.OpenSpec, "Requirements Document", "Requirements Document"},
		{spec.SpecKit, "Requirements Document", "Feature Specification"},
		{spec.Kiro, "Requirements Document", "Requirements Document"},
		{spec.Kiro, "Feature Specification: Washer", "Requirements Document: Washer"},
	} {
		if text, _ := New(c.title, c.layout, lidRequirement()); !strings.HasPrefix(text, "# "+c.want+"\n") {
			t.Errorf("%q as %s:\n%s", c.title, c.layout, text)
		}
	}
}

func TestOpenSpecGetsShallInCapitals(t *testing.T) {
	text := Write(readNamed(t, "spec.md", "If it jams, then the washer shall stop.\n", spec.Plain), spec.OpenSpec)
	if !strings.Contains(text, "\nIF it jams, THEN the washer SHALL stop.\n") {
		t.Errorf("got:\n%s", text)
	}
}
