package renumber

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
)

// files is a project. Its specifications are named spec.md, and the one in "other" is not selected.
type files map[string]string

func read(path string, data []byte) (*spec.Document, error) {
	f, err := source.Decode(path, data)
	if err != nil {
		return nil, err
	}
	return layout.ReadText(f, "")
}

func (f files) project(t *testing.T) Project {
	t.Helper()
	p := Project{Read: read}
	for _, path := range slices.Sorted(maps.Keys(f)) {
		if !strings.HasSuffix(path, "spec.md") {
			p.Files = append(p.Files, source.FromString(path, f[path]))
			continue
		}
		doc, err := read(path, []byte(f[path]))
		if err != nil {
			t.Fatal(err)
		}
		p.Specs = append(p.Specs, trace.NewSpec(doc, path != "other/spec.md"))
	}
	return p
}

func (f files) after(plan *Plan) files {
	next := maps.Clone(f)
	for _, change := range plan.Files {
		next[change.File.Path] = string(change.New)
	}
	return next
}

// links lists what each line cites by its text, which a renumbering keeps.
func (f files) links(t *testing.T) []string {
	t.Helper()
	p := f.project(t)
	index := trace.NewIndex(p.Specs)
	var references []*trace.Reference
	for _, file := range p.Files {
		references = append(references, index.References(file)...)
	}
	m := index.Matrix(references, nil)
	if len(m.Problems) > 0 {
		t.Fatalf("%v in %v", m.Problems, f)
	}
	var links []string
	for _, requirement := range m.Rows {
		for _, row := range append(requirement.Criteria, requirement) {
			for _, link := range row.Links {
				links = append(links, fmt.Sprint(row.Text, link.Kind, link.Path, link.Line))
			}
		}
	}
	slices.Sort(links)
	return links
}

func canonical(ids ...string) string {
	var text string
	for i, id := range ids {
		number := id[strings.IndexByte(id, '-')+1:]
		text += fmt.Sprintf("### %s: Title\n\nThe locker SHALL open door %d.\n\n- [ ] AC-%s.2: Given door %[2]d, when b, then c\n\n", id, i, number)
	}
	return text
}

func group(number int, items ...string) string {
	return fmt.Sprintf("### Requirement %d\n\n#### Acceptance Criteria\n\n%s\n\n", number, strings.Join(items, "\n"))
}

// Verifies ESM-27.
func TestTheSameLinksAfterClosingGaps(t *testing.T) {
	forms := []string{"// FR-%d", "func TestFR%d_Opens(t *T) {}", "func Test_fr_%d(t *T) {}", "// AC-%d.2", "func TestAC%d_2(t *T) {}", "// FR-%03d"}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		numbers := random.Perm(120)[:12]
		var ids, lines []string
		for _, n := range numbers {
			ids = append(ids, fmt.Sprint("FR-", n+2))
			lines = append(lines, fmt.Sprintf(forms[random.IntN(len(forms))], n+2))
		}
		slices.Sort(numbers)
		before := files{
			"spec.md": canonical(ids...), "a_test.go": strings.Join(lines, "\r\n"),
			"tasks.md": fmt.Sprintf("- [x] Build FR-%d–FR-%d\n", numbers[2]+2, numbers[7]+2), "a.feature": "@" + ids[0] + "\nFeature: A\n",
		}
		plan, err := CloseGaps(before.project(t))
		if err != nil || len(plan.Obstacles) > 0 {
			t.Fatal(seed, err, plan)
		}
		after := before.after(plan)
		if want, got := before.links(t), after.links(t); len(want) < 19 || !slices.Equal(got, want) {
			t.Fatalf("seed %d:\n got %q\nwant %q", seed, got, want)
		}
		if after["tasks.md"] != "- [x] Build FR-3–FR-8\n" || strings.Count(after["a_test.go"], "\r\n") != 11 {
			t.Fatalf("seed %d: %q", seed, after)
		}
	}
}

func TestPlans(t *testing.T) {
	const a, b, c = "THE locker SHALL open each door", "WHEN power fails THEN the alarm SHALL sound", "THE scale SHALL weigh parcels"
	kit := func(ids ...string) string {
		return "# Feature Specification: A\n\n### Functional Requirements\n\n- **" + strings.Join(ids, "**: System MUST (a) hum.\n- **") + "**: System MUST (a) hum.\n"
	}
	for name, test := range map[string]struct {
		earlier, before, want files
		from, to, obstacle    string
	}{
		"a deleted Kiro item and group": {
			before: files{"spec.md": group(1, "1. "+a, "3. "+b) + group(3, "1. "+c), "tasks.md": "_Requirements: 1.3, 3, 3.1_"},
			want:   files{"spec.md": group(1, "1. "+a, "2. "+b) + group(2, "1. "+c), "tasks.md": "_Requirements: 1.2, 2, 2.1_"},
		},
		"padding and letters": {
			before: files{"spec.md": kit("FR-002", "FR-010", "FR-010b"), "a.c": "// FR-002a FR-2 FR-010b FR-002/010"},
			want:   files{"spec.md": kit("FR-001", "FR-002", "FR-002b"), "a.c": "// FR-001a FR-1 FR-002b FR-001/002"},
		},
		"one series in two files": {
			before: files{"other/spec.md": kit("FR-1", "FR-2"), "spec.md": kit("FR-5")},
			want:   files{"spec.md": kit("FR-3")},
		},
		"another specification's citations": {
			before: files{"other/spec.md": kit("FR-3"), "own/spec.md": kit("FR-3"), "other/tasks.md": "FR-3", "own/tasks.md": "FR-3"},
			want:   files{"own/spec.md": kit("FR-1"), "own/tasks.md": "FR-1"},
		},
		"an ambiguous citation": {
			before: files{"other/spec.md": kit("FR-3"), "own/spec.md": kit("FR-3"), "a.c": "// FR-3"}, obstacle: "FR-3 is in",
		},
		"a citation that would become ambiguous": {
			before: files{"other/spec.md": kit("FR-1", "FR-2"), "own/spec.md": kit("FR-1", "FR-3"), "a.c": "// FR-3"}, obstacle: "would not lead to the same",
		},
		"a dead number beside its heir": {
			before: files{"spec.md": kit("FR-1", "FR-3"), "a.c": "// FR-2, FR-3"}, obstacle: "FR-2 refers to nothing",
		},
		"a dead number at the end of a range": {
			before: files{"spec.md": kit("FR-1", "FR-3"), "a.c": "// FR-2..FR-3"}, obstacle: "FR-2..FR-3 refers to nothing",
		},
		"addresses": {
			before: files{"spec.md": kit("FR-7"), "a.md": "FR-7: ![](img/FR-7.png) https://x.example/?id=FR-7 [a](spec.md#fr-7)"},
			want:   files{"spec.md": kit("FR-1"), "a.md": "FR-1: ![](img/FR-7.png) https://x.example/?id=FR-7 [a](spec.md#fr-1)"},
		},
		"a rename that cuts a range": {
			from: "FR-2", to: "FR-9",
			before: files{"spec.md": canonical("FR-1", "FR-2", "FR-3", "FR-4", "FR-5"), "a.c": "// FR-1..FR-4, AC-2.2"},
			want:   files{"spec.md": canonical("FR-1", "FR-9", "FR-3", "FR-4", "FR-5"), "a.c": "// FR-1..FR-4, FR-9, AC-9.2"},
		},
		"a rename to another prefix": {
			from: "FR-2", to: "NFR-7",
			before: files{"spec.md": canonical("FR-1", "FR-2"), "test_a.py": "def test_fr_2(): pass # AC-2.2"},
			want:   files{"spec.md": strings.Replace(canonical("FR-1", "NFR-7"), "AC-7", "AC-NFR-7", 1), "test_a.py": "def test_nfr_7(): pass # AC-NFR-7.2"},
		},
		"an inserted group": {
			earlier: files{"spec.md": group(1, "1. "+a, "2. "+b), "a.c": "// Requirement 1\n// Req 1.2"},
			before:  files{"spec.md": group(1, "1. "+c) + group(2, "1. "+a, "2. "+b), "a.c": "// new\n// Requirement 1\n// Req 1.2"},
			want:    files{"a.c": "// new\n// Requirement 2\n// Req 2.2"},
		},
		"a removed item that is still cited": {
			earlier: files{"spec.md": group(1, "1. "+a, "2. "+b), "a.c": "// Req 1.1, 1.2"},
			before:  files{"spec.md": group(1, "1. "+b), "a.c": "// Req 1.1, 1.2"}, obstacle: "1.1 has been removed",
		},
		"a removed item whose citation was deleted": {
			earlier: files{"spec.md": group(1, "1. "+a, "2. "+b), "a.c": "// Req 1.1, 1.2"},
			before:  files{"spec.md": group(1, "1. "+b), "a.c": "// Req 1.2"},
			want:    files{"a.c": "// Req 1.1"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			plan, err := planFor(test.before.project(t), test.earlier, test.from, test.to)
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprint(plan.Obstacles); !strings.Contains(got, test.obstacle) || test.obstacle == "" && got != "[]" {
				t.Fatalf("obstacles are %s, want %q", got, test.obstacle)
			}
			if got := (files{}).after(plan); test.obstacle == "" && !maps.Equal(got, test.want) {
				t.Errorf("\n got %q\nwant %q", got, test.want)
			}
		})
	}
}

func planFor(project Project, earlier files, from, to string) (*Plan, error) {
	if earlier != nil {
		return Since(project, func(path string) (*source.File, error) { return source.FromString(path, earlier[path]), nil })
	}
	if from == "" {
		return CloseGaps(project)
	}
	item, err := project.Find(from)
	if err != nil {
		return nil, err
	}
	return Rename(project, item, to)
}
