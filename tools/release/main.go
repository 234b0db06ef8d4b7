// Command release builds an archive with the binary, shell completions, manual pages, docs and licence notices.
// Run it from the top of the repository; GOOS, GOARCH and CGO_ENABLED choose the target as they do for "go build".
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

func main() {
	version := flag.String("version", "", `the version to stamp; by default that of "git describe"`)
	out := flag.String("o", "dist", "the folder for the archive")
	notices := flag.String("notices", "", "write only the licence notices, to this file")
	flag.Parse()
	log.SetFlags(0)
	if *notices != "" {
		if err := writeNotices(*notices); err != nil {
			log.Fatal("release: ", err)
		}
		return
	}
	archive, err := release(*version, *out)
	if err != nil {
		log.Fatal("release: ", err)
	}
	fmt.Println(archive)
}

func release(version, out string) (string, error) {
	commit, err := output("git", "log", "-1", "--format=%ct")
	if err != nil {
		return "", err
	}
	seconds, err := strconv.ParseInt(commit, 10, 64)
	if err != nil {
		return "", err
	}
	if version == "" {
		if version, err = output("git", "describe", "--tags", "--always", "--dirty"); err != nil {
			return "", err
		}
	}
	target, err := output("go", "env", "GOOS", "GOARCH")
	if err != nil {
		return "", err
	}
	work, err := os.MkdirTemp("", "earsmith-release")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work) //nolint:errcheck // the archive is whole by then
	name := "earsmith_" + version + "_" + strings.Join(strings.Fields(target), "_")
	date := time.Unix(seconds, 0).UTC() // the commit's, so that one commit always gives the same archive
	if err := assemble(filepath.Join(work, name), version, date); err != nil {
		return "", err
	}
	pack, extension := packTar, ".tar.gz"
	if strings.HasPrefix(target, "windows") {
		pack, extension = packZip, ".zip"
	}
	var archive bytes.Buffer
	if err := pack(&archive, os.DirFS(work), date); err != nil {
		return "", err
	}
	path := filepath.Join(out, name+extension)
	if err := write(path, archive.Bytes()); err != nil {
		return "", err
	}
	return path, write(path+".sha256", fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(archive.Bytes()), name+extension))
}

func output(program string, args ...string) (string, error) {
	return outputWith(nil, program, args...)
}

func outputWith(environment []string, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Stderr, cmd.Env = os.Stderr, append(os.Environ(), environment...)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}
