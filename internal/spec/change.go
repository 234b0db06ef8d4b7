package spec

import (
	"path"
	"path/filepath"
	"strings"
)

// Change says where a file stands in an OpenSpec change.
type Change struct {
	// Folder is that of the change, with its proposal and tasks.
	Folder string
	// Base is the path of the main specification that the file changes, which need not exist.
	Base string
	// Archived is true for a change that has been applied to its base.
	Archived bool
}

// ChangeOf reads a path such as openspec/changes/NAME/specs/CAPABILITY/spec.md.
func ChangeOf(file string) (Change, bool) {
	file = filepath.ToSlash(file)
	start := strings.LastIndex("/"+file, "/changes/")
	if start < 0 || path.Base(file) != "spec.md" {
		return Change{}, false
	}
	root := file[:start]
	name, capability, ok := strings.Cut(file[start+len("changes/"):], "/specs/")
	archived := strings.HasPrefix(name, "archive/")
	if !ok || strings.Contains(name, "/") && !archived {
		return Change{}, false
	}
	return Change{Folder: root + "changes/" + name, Base: root + "specs/" + capability, Archived: archived}, true
}

// IsMainSpec reports a path such as openspec/specs/CAPABILITY/spec.md.
func IsMainSpec(file string) bool {
	return path.Base(file) == "spec.md" && strings.Contains("/"+filepath.ToSlash(file), "/openspec/specs/")
}

// ShortestPurpose is the number of characters that OpenSpec asks of a main specification's Purpose.
const ShortestPurpose = 50

// Shouts reports whether a text has SHALL or MUST in capitals, by which OpenSpec knows a requirement.
func Shouts(text string) bool {
	return strings.Contains(text, "SHALL") || strings.Contains(text, "MUST")
}
