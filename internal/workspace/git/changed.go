package git

import (
	"slices"
	"strings"
)

// Changed lists the files below dir that differ from where the present branch left a revision, as a pull request shows
// them, with those not yet committed or added. The paths are from dir, and base names that earlier commit.
func Changed(dir, name string) (base string, files []string, err error) {
	if _, err := run(dir, "rev-parse", "--show-prefix"); err != nil {
		return "", nil, err
	}
	if name == "" || name[0] == '-' {
		return "", nil, ErrUnknown
	}
	base, err = run(dir, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
	if err != nil && name == "HEAD" { // before the first commit, all differs from the empty tree
		base, err = run(dir, "hash-object", "-t", "tree", "--stdin")
	}
	if err != nil || strings.HasPrefix(base, "^") {
		return "", nil, ErrUnknown
	}
	// A shallow clone may lack the common ancestor; the revision itself is then the best there is.
	if ancestor, err := run(dir, "merge-base", base, "HEAD"); err == nil {
		base = ancestor
	}
	changed, err := run(dir, "diff", "--name-only", "--relative", "--no-renames", "--no-ext-diff", "-z", base, "--")
	if err != nil {
		return "", nil, err
	}
	added, err := run(dir, "ls-files", "--others", "--exclude-standard", "-z")
	files = strings.FieldsFunc(changed+"\x00"+added, func(r rune) bool { return r == 0 })
	slices.Sort(files)
	return base, files, err
}
