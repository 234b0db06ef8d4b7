package workspace

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/earsmith/earsmith/internal/workspace/git"
)

// ignores says what a walk leaves out. Git is asked where it can be, since only it knows which files are tracked.
// Elsewhere, as in an unpacked archive, the ignore files are read here.
type ignores struct {
	// byGit holds paths from folder; it is nil where git was not asked.
	byGit    map[string]bool
	folder   string
	patterns ignoreStack
}

// ignoresAbove returns what is in force in a folder, by the files above it: up to the top of its repository,
// or up to the working folder when there is no repository.
func (w *Workspace) ignoresAbove(key string) ignores {
	top, inRepository := w.Upward(key, ".git")
	var patterns ignoreStack
	if inRepository {
		patterns = patterns.with(w, top, ".git/info/exclude")
	} else if top = w.Key("."); !IsBelow(top, key) {
		return ignores{}
	}
	var above []string
	for dir := key; dir != top && dir != path.Dir(dir); {
		dir = path.Dir(dir)
		above = append(above, dir)
	}
	for _, dir := range slices.Backward(above) {
		patterns = patterns.with(w, dir, ".gitignore")
	}
	switch {
	case patterns.ignoresFolder(top, key):
		return ignores{} // whoever names an ignored folder wants what is in it
	case inRepository && top != key:
		return ignores{git.Ignored(w.onHost(key)), key, patterns}
	}
	return ignores{patterns: patterns}
}

// enter returns what is in force inside a folder. holds tells whether that has an entry of some name.
func (i ignores) enter(w *Workspace, key string, holds func(name string) bool) ignores {
	if holds(".git") && w.disk != nil {
		i.byGit, i.folder = git.Ignored(w.onHost(key)), key
	}
	if i.byGit == nil && holds(".gitignore") {
		i.patterns = i.patterns.with(w, key, ".gitignore")
	}
	return i
}

func (i ignores) has(key string, isDir bool) bool {
	if i.byGit == nil {
		return i.patterns.ignores(key, isDir)
	}
	name, _ := Below(i.folder, key)
	return i.byGit[name]
}

// ignoreStack holds the patterns of the ignore files in force, the outermost first.
type ignoreStack []ignorePattern

type ignorePattern struct {
	folder, glob string
	// anchored patterns match the path from their folder; the others match a name at any depth.
	anchored, negated, foldersOnly bool
}

// with returns the stack with the patterns of one more file, if it can be read.
func (s ignoreStack) with(w *Workspace, folder, file string) ignoreStack {
	data, err := w.ReadFound(path.Join(folder, file))
	// A revision holds only tracked files.
	if _, isRevision := w.files.(*git.Revision); err != nil || isRevision {
		return s
	}
	s = slices.Clip(s)
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		if pattern, ok := parseIgnore(strings.TrimRight(line, "\r\n")); ok {
			pattern.folder = folder
			s = append(s, pattern)
		}
	}
	return s
}

func parseIgnore(line string) (ignorePattern, bool) {
	var p ignorePattern
	for strings.HasSuffix(line, " ") && !strings.HasSuffix(line, `\ `) {
		line = line[:len(line)-1]
	}
	if line == "" || line[0] == '#' {
		return p, false
	}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.foldersOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	line = strings.TrimPrefix(line, "/")
	if strings.HasSuffix(line, "/**") {
		line += "/*" // for git, what is inside the folder but not the folder
	}
	p.glob = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`).Replace(line) // git has no alternatives
	return p, doublestar.ValidatePattern(p.glob)
}

// ignores applies git's rule that the last pattern to match decides.
func (s ignoreStack) ignores(key string, isDir bool) bool {
	for _, p := range slices.Backward(s) {
		name := path.Base(key)
		if p.anchored {
			name, _ = Below(p.folder, key)
		}
		if (isDir || !p.foldersOnly) && doublestar.MatchUnvalidated(p.glob, name) {
			return !p.negated
		}
	}
	return false
}

// ignoresFolder reports whether a folder, or one between it and top, is ignored.
func (s ignoreStack) ignoresFolder(top, key string) bool {
	for ; key != top && !IsTop(key); key = path.Dir(key) {
		if s.ignores(key, true) {
			return true
		}
	}
	return false
}
