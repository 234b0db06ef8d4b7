package git

import (
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Ignored returns the files and folders below dir that git ignores, by their paths from it. A tracked file is never among them.
// It returns nil if git cannot tell, or if dir itself is ignored.
func Ignored(dir string) map[string]bool {
	// A repository's own settings could name a program to run as its file monitor.
	command := exec.Command("git", "-c", "core.fsmonitor=", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	command.Dir = dir
	// In a hook these are set for the top of one repository, and would make dir the top.
	command.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	listing, err := command.Output()
	if err != nil {
		return nil
	}
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(string(listing), "\x00") {
		if name == "./" {
			return nil
		}
		ignored[strings.TrimSuffix(name, "/")] = true
	}
	return ignored
}
