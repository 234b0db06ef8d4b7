package results

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/trace/outline"
)

// isSource reports whether a suite's or class's name is the path of a source file.
func isSource(name string) bool {
	switch path.Ext(name) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".py", ".rb", ".php", ".rs", ".dart", ".bats", ".feature":
		return !strings.Contains(name, " ") && (strings.ContainsAny(name, `/\`) || outline.IsTestFile(name))
	}
	return false
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// fitsFile is false where a result is known to come from another file.
func (x *Index) fitsFile(i int, file string) bool {
	result, extension := &x.Results[i], path.Ext(file)
	switch extension {
	case ".go":
		return x.fitsPackage(result.Class, path.Dir(file))
	case ".txtar":
		// A testscript runs as a subtest, in the package that its testdata folder belongs to.
		folder, _, _ := strings.Cut("/"+path.Dir(file), "/testdata")
		return strings.HasSuffix(result.Name, "/"+strings.TrimSuffix(path.Base(file), extension)) &&
			x.fitsPackage(result.Class, path.Clean(strings.TrimPrefix(folder, "/")))
	}
	for _, named := range [...]string{result.File, result.Class} {
		if named = strings.ReplaceAll(named, `\`, "/"); path.Ext(named) == extension {
			named = path.Clean(named)
			shared := sharedTail(named, file)
			return shared > strings.Count(strings.TrimLeft(named, "./"), "/") || shared > strings.Count(strings.TrimLeft(file, "./"), "/")
		}
		if isSource(named) && withoutExtension(path.Base(named)) != withoutExtension(path.Base(file)) {
			return false // compiled code keeps its file's name, if not its folder or extension
		}
	}
	switch {
	case extension == ".py" && result.Class != "":
		return fitsModule(result.Class, withoutExtension(file))
	case extension == ".rs":
		return fitsCrate(result, file)
	}
	return true
}

// fitsClass keeps a test from taking the result of its namesake in an inner class.
func fitsClass(class, file string, chain []*outline.Test) bool {
	extension := path.Ext(file)
	if class == "" || strings.ContainsAny(class, " /") || !slices.Contains([]string{".py", ".java", ".kt", ".cs"}, extension) {
		return true
	}
	innermost := class[strings.LastIndexAny(class, ".$+")+1:]
	if len(chain) == 1 {
		return extension != ".py" || innermost == strings.TrimSuffix(path.Base(file), extension)
	}
	parent := chain[len(chain)-2]
	return innermost == parent.Name || innermost == parent.Alias
}

// fitsModule reports whether "tests.unit.test_door.TestLock" can be in tests/unit/test_door.py.
func fitsModule(class, file string) bool {
	module, _, ok := strings.Cut("."+class+".", "."+path.Base(file)+".")
	folder := path.Dir(file)
	return ok && (module == "" || folder == "." || strings.HasSuffix(module, "."+path.Base(folder)))
}

// fitsPackage reports whether no folder of the project fits a Go import path better than this one.
func (x *Index) fitsPackage(importPath, folder string) bool {
	if importPath == "" || importPath == "command-line-arguments" {
		return true
	}
	best, known := x.bestFit[importPath]
	if !known {
		for other := range x.goFolders {
			best = max(best, sharedTail(importPath, other))
		}
		x.bestFit[importPath] = best
	}
	return sharedTail(importPath, folder) == best && (best > 0 || folder == "." || x.goFolders[folder])
}

// sharedTail counts the elements that two paths end with.
func sharedTail(a, b string) int {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	n := 0
	for n < min(len(x), len(y)) && x[len(x)-1-n] == y[len(y)-1-n] {
		n++
	}
	return n
}

// fitsCrate reports whether "pump::beep::tests::works" can be in src/beep.rs.
func fitsCrate(result *Result, file string) bool {
	if !strings.Contains(result.Class+result.Name, "::") {
		return true
	}
	module := "/" + withoutExtension(file)
	if i := max(strings.LastIndex(module, "/src/"), strings.LastIndex(module, "/bin/")); i >= 0 {
		module = module[i+len("/src"):]
	} else if _, below, ok := strings.Cut(module, "/tests/"); ok {
		module = "/" + below
	} else {
		module = "/" + path.Base(module)
	}
	for _, root := range [...]string{"/mod", "/lib", "/main"} {
		module = strings.TrimSuffix(module, root)
	}
	return strings.Contains(strings.ReplaceAll("/"+result.Class+"/"+result.Name, "::", "/"), module+"/")
}

// namedTail counts the elements at the end of a file's path that a result's words spell out.
func namedTail(said, file string) int {
	elements := strings.Split(withoutExtension(file), "/")
	n := 0
	for n < len(elements) && strings.Contains(said, words(strings.Join(elements[len(elements)-1-n:], " "))) {
		n++
	}
	if n == len(elements) {
		n++ // all of a short path is better evidence than as much of a longer one
	}
	return n
}

// namedFolders counts the folders of a file that a result's words name, apart from the test's own name.
func namedFolders(said, file, name string) int {
	return len(slices.DeleteFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return !strings.Contains(said, words(folder)) || strings.Contains(name, words(folder))
	}))
}
