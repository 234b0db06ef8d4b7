package workspace

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/testenv"
)

func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := LocalAt(dir).Save(Output{Path: name, Force: true}, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func content(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		testenv.Missing(t, "symbolic links cannot be made here: "+err.Error())
	}
}

func everything(string, bool) bool { return true }

func TestWalkAgreesWithGit(t *testing.T) {
	git := testenv.Need(t, "git")
	files := map[string]string{
		".gitignore":      "# comment\n*.log\n!keep.log\n/top.md\nbuild/\ndocs/*.tmp\nvault/**\n!vault/open.md\n**/gen/*.md\n\\#odd\n{a,b}.md\ntrailing.md  \ndraft-?.md\n[xy].md\r\n",
		"docs/.gitignore": "local.md\n!again.log\n/only-here.md\n",
	}
	for _, name := range strings.Fields(`a.log keep.log top.md docs/top.md build/x.txt docs/build/y.md other/build docs/a.tmp docs/deep/b.tmp
		vault/open.md vault/shut.md p/q/gen/z.md p/q/gen/r/z.md #odd a.md {a,b}.md trailing.md draft-1.md draft-10.md x.md z.md
		docs/local.md local.md docs/again.log docs/only-here.md docs/deep/only-here.md .kiro/specs/r.md`) {
		files[name] = ""
	}
	dir := tree(t, files)
	run := func(args ...string) string {
		cmd := exec.Command(git, append([]string{"-c", "core.excludesFile=" + os.DevNull}, args...)...)
		cmd.Dir = dir
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	run("init", "-q")
	for _, root := range []string{".", "docs", "docs/deep"} {
		want := strings.Fields(run("ls-files", "--others", "--exclude-standard", root))
		got, errs := LocalAt(dir).Walk(root, everything)
		if slices.Sort(got); !slices.Equal(got, want) || errs != nil {
			t.Errorf("%s:\n got %v, %v\nwant %v", root, got, errs, want)
		}
	}
	if got, _ := LocalAt(dir).Walk("vault", everything); !slices.Equal(got, []string{"vault/open.md"}) {
		t.Errorf("vault: got %v", got)
	}
	if got, _ := LocalAt(dir).Walk("build", everything); !slices.Equal(got, []string{"build/x.txt"}) {
		t.Errorf("an ignored folder that was named: got %v", got)
	}
}

func TestWalkDoesNotFollowALoop(t *testing.T) {
	dir := tree(t, map[string]string{"a/spec.md": ""})
	link(t, "..", filepath.Join(dir, "a", "loop"))
	if got, errs := LocalAt(dir).Walk(".", everything); !slices.Equal(got, []string{"a/spec.md"}) || errs != nil {
		t.Errorf("got %v, %v", got, errs)
	}
}

func TestWriteKeepsModeAndLink(t *testing.T) {
	dir := tree(t, map[string]string{"real/spec.md": "old"})
	link(t, "real/spec.md", filepath.Join(dir, "link.md"))
	if err := os.Chmod(filepath.Join(dir, "real/spec.md"), 0o640); err != nil {
		t.Fatal(err)
	}
	if err := LocalAt(dir).Apply(Change{"link.md", []byte("old"), []byte("new")}); err != nil {
		t.Fatal(err)
	}
	info, _ := os.Stat(filepath.Join(dir, "real/spec.md"))
	if _, err := os.Readlink(filepath.Join(dir, "link.md")); err != nil || content(t, dir, "real/spec.md") != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("link: %v; mode %v", err, info.Mode())
	}
}

// Verifies ESM-33.
func TestApplyChangesAllOrNone(t *testing.T) {
	dir := tree(t, map[string]string{"a": "a", "b": "edited meanwhile", "locked": "c"})
	if err := os.Chmod(filepath.Join(dir, "locked"), 0o444); err != nil {
		t.Fatal(err)
	}
	files, first := LocalAt(dir), Change{"a", []byte("a"), []byte("A")}
	if err := files.Apply(first, Change{"b", []byte("b"), []byte("B")}); !errors.Is(err, ErrChanged) {
		t.Errorf("a changed file: %v", err)
	}
	if err := files.Apply(first, Change{"locked", []byte("c"), []byte("C")}); err == nil || err.Error() != "locked: the file is read-only" {
		t.Errorf("a read-only file: %v", err)
	}
	if left, _ := files.Walk(".", everything); content(t, dir, "a") != "a" || len(left) != 3 {
		t.Errorf("a holds %q, and the folder %v", content(t, dir, "a"), left)
	}
}

func TestConfinedStaysInside(t *testing.T) {
	dir := tree(t, map[string]string{"secret.md": "secret", "work/spec.md": "spec"})
	link(t, "../secret.md", filepath.Join(dir, "work", "out.md"))
	link(t, dir, filepath.Join(dir, "work", "up"))
	root, err := os.OpenRoot(filepath.Join(dir, "work"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = root.Close() })
	files := Confined(root)
	for _, name := range []string{"../secret.md", "out.md", "up/secret.md", filepath.Join(dir, "secret.md")} {
		if data, err := files.ReadFile(name); err == nil {
			t.Errorf("read %q from %s", data, name)
		}
		if err := files.Save(Output{Path: name, Force: true}, []byte("changed")); err == nil || content(t, dir, "secret.md") != "secret" {
			t.Errorf("wrote %s", name)
		}
	}
	if data, err := files.ReadFile(filepath.Join(dir, "work", "spec.md")); string(data) != "spec" {
		t.Errorf("an absolute path inside: %q, %v", data, err)
	}
}

func TestDiff(t *testing.T) {
	got := Change{"spec.md", []byte("a\nb\n"), []byte("a\nB\n")}.Diff()
	if want := "--- a/spec.md\n+++ b/spec.md\n@@ -1,2 +1,2 @@\n a\n-b\n+B\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
