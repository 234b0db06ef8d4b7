package mcp

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/testenv"
)

// private is a word that only the files outside the project hold.
const private = "zeppelin"

func (s *session) link(name, target string) {
	s.t.Helper()
	if err := os.Symlink(target, filepath.Join(s.dir, name)); err != nil {
		testenv.Missing(s.t, "symbolic links cannot be made: "+err.Error())
	}
}

// startBesideOutside starts a server whose project has links to a folder next to it.
func startBesideOutside(t *testing.T) (s *session, outside string) {
	t.Helper()
	s = start(t, files{"a.ears": goodSpec})
	outside = filepath.Join(filepath.Dir(s.dir), "outside")
	write(t, outside, files{
		"spec.ears": "FR-1: IF the " + private + " lands, the mast SHALL turn quickly.\n",
		"code.py":   "# FR-1\n" + strings.ReplaceAll(code, "load", private),
	})
	s.link("folder", "../outside")
	s.link("file.ears", "../outside/spec.ears")
	s.link("file.py", "../outside/code.py")
	s.link("absolute.ears", filepath.Join(outside, "spec.ears"))
	s.link("chain.ears", "file.ears")
	s.link("dangling.ears", "../outside/new.ears")
	return s, outside
}

// Verifies ESM-31.
func TestNoPathLeadsOut(t *testing.T) {
	s, outside := startBesideOutside(t)
	before := snapshot(t, filepath.Dir(s.dir))
	for _, path := range []string{
		"..", "../outside/spec.ears", "../outside/new.ears", "missing/../../outside/spec.ears", outside, filepath.Join(outside, "spec.ears"),
		"folder", "folder/spec.ears", "folder/deep/new.ears", "file.ears", "file.py", "absolute.ears", "chain.ears", "dangling.ears",
	} {
		paths := []string{path}
		for _, c := range []struct {
			tool      string
			arguments args
		}{
			{"validate", args{"paths": paths}},
			{"validate", args{"paths": []string{"a.ears"}, "baseline": path}},
			{"list", args{"paths": paths}},
			{"fix", args{"paths": paths, "write": true}},
			{"convert", args{"path": path}},
			{"convert", args{"path": "a.ears", "output": path, "force": true}},
			{"generate", args{"path": path}},
			{"generate", args{"text": plan, "output": path, "force": true}},
			{"author", args{"shall": "stop", "finish": true, "file": path, "write": true}},
			{"trace", args{"paths": paths, "in": []string{"a.ears"}}},
			{"trace", args{"paths": []string{"a.ears"}, "in": paths}},
			{"trace", args{"paths": []string{"a.ears"}, "in": []string{"a.ears"}, "results": paths}},
		} {
			text, failed := s.answer(c.tool, c.arguments)
			// author judges the kind of file before it reads it.
			refused := strings.Contains(text, "leads outside the working folder") || failed && c.tool == "author" && filepath.Ext(path) != ".ears"
			if !refused || strings.Contains(text, private) {
				t.Errorf("%s %v gives %s", c.tool, c.arguments, text)
			}
		}
	}
	if after := snapshot(t, filepath.Dir(s.dir)); !maps.Equal(before, after) {
		t.Errorf("the files were %q, and are now %q", before, after)
	}
}

func TestWalksNameTheLinksThatTheyWillNotFollow(t *testing.T) {
	s, outside := startBesideOutside(t)
	before := snapshot(t, outside)
	for tool, arguments := range map[string]args{"validate": nil, "list": nil, "fix": {"write": true}, "trace": nil, "generate": {"path": "."}} {
		if text, _ := s.answer(tool, arguments); !strings.Contains(text, "a symbolic link leads outside") || strings.Contains(text, private) {
			t.Errorf("%s gives %s", tool, text)
		}
	}
	if got := call[validateOutput](s, "validate", nil); got.Status != diag.Fail {
		t.Errorf("a project with unread files is %s", got.Status)
	}
	got := call[traceOutput](s, "trace", args{"paths": []string{"a.ears"}, "exclude": []string{"folder", "file.py", "*.ears"}})
	if got.Requirements[0].State != "unplanned" {
		t.Errorf("code outside the project was searched: %+v", got)
	}
	if !maps.Equal(before, snapshot(t, outside)) {
		t.Error("a file outside the project changed")
	}
}

func TestSettingsOutsideAreNotRead(t *testing.T) {
	s := start(t, files{"a.ears": goodSpec})
	write(t, filepath.Dir(s.dir), files{".earsmith.yaml": private + ": [", ".gitignore": "*.ears\n", "earsmith.lock": private, ".git/HEAD": ""})
	if got := call[validateOutput](s, "validate", nil); got.Status != diag.Pass {
		t.Errorf("%+v", got)
	}
	call[traceOutput](s, "trace", nil)
	if text, _ := s.answer("validate", args{"text": goodSpec, "name": "../a.ears"}); strings.Contains(text, private) {
		t.Errorf("a name outside gives %s", text)
	}
	// The defaults are not the team's settings, so there is no verdict.
	s.link(".earsmith.yaml", "../.earsmith.yaml")
	s.wantRefusal("validate", nil, ".earsmith.yaml: a symbolic link leads outside")
}

func TestPathsInsideWork(t *testing.T) {
	s := start(t, files{"specs/a.ears": faultySpec})
	s.link("link.ears", "specs/a.ears")
	if got := call[listOutput](s, "list", args{"paths": []string{filepath.Join(s.dir, "specs")}}); got.Total != 3 {
		t.Errorf("an absolute path: %+v", got)
	}
	call[fixOutput](s, "fix", args{"paths": []string{"link.ears"}, "write": true})
	s.wantFiles(files{"specs/a.ears": strings.Replace(faultySpec, "blocked, ", "blocked, THEN ", 1)})
}

func TestNothingIsReplacedUnasked(t *testing.T) {
	content := files{
		"a.ears": goodSpec, "old.md": "mine", "empty.md": "", "plan.md": plan, ".earsmith.yaml": "rules: {}\n",
		"src/cycle.py": code, "src/package.json": `{"name": "washer"}`,
	}
	s := start(t, content)
	s.link("alias.md", "a.ears")
	s.wantRefusal("convert", args{"path": "a.ears", "output": "old.md"}, "the file exists")
	s.wantRefusal("generate", args{"path": "src", "output": "old.md"}, "the file exists")
	for _, output := range []string{"a.ears", "./src/../a.ears", "alias.md", filepath.Join(s.dir, "a.ears"), ".earsmith.yaml"} {
		s.wantRefusal("convert", args{"path": "a.ears", "output": output, "force": true}, "this is an input")
	}
	for output, path := range map[string]string{"plan.md": "plan.md", "src/cycle.py": "src", "src/package.json": "src"} {
		s.wantRefusal("generate", args{"path": path, "output": output, "force": true}, "this is an input")
	}
	s.wantFiles(content)
	call[convertOutput](s, "convert", args{"path": "a.ears", "output": "old.md", "force": true})
	call[convertOutput](s, "convert", args{"path": "a.ears", "output": "empty.md"})
	content["old.md"], content["empty.md"] = goodSpec, goodSpec
	s.wantFiles(content)
}

func TestAnAnswerNamesWhatAWalkDidNotRead(t *testing.T) {
	s := start(t, files{"a.ears": goodSpec, "requirements.xls": "", "pump.xlsx": "PK\x03\x04"})
	out := call[validateOutput](s, "validate", args{})
	if len(out.Unreadable) != 1 || out.Unreadable[0].Path != "requirements.xls" || out.Status != "FAIL" {
		t.Errorf("%s, and unreadable: %v", out.Status, out.Unreadable)
	}
	if listed := call[listOutput](s, "list", args{}); len(listed.Unchecked) != 1 || !slices.Equal(listed.Unchecked, out.Unchecked) {
		t.Errorf("unchecked: %v and %v", listed.Unchecked, out.Unchecked)
	}
}
