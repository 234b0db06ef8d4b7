package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra/doc"

	"github.com/earsmith/earsmith/internal/cli"
)

// assemble fills the folder that the archive holds.
func assemble(dir, version string, date time.Time) error {
	for _, folder := range []string{"completions", "man"} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o777); err != nil {
			return err
		}
	}
	stamp := "-s -w -X github.com/earsmith/earsmith/internal/cli.release=" + version
	if _, err := output("go", "build", "-trimpath", "-ldflags", stamp, "-o", dir, "./cmd/earsmith"); err != nil {
		return err
	}
	commands, completions := cli.Commands(), filepath.Join(dir, "completions")
	return errors.Join(
		writeNotices(filepath.Join(dir, "THIRD_PARTY_NOTICES.txt")),
		copyFile(dir, "LICENSE"),
		copyFile(dir, "README.md"),
		os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")),
		os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("examples")),
		commands.GenBashCompletionFileV2(filepath.Join(completions, "earsmith.bash"), true),
		commands.GenZshCompletionFile(filepath.Join(completions, "_earsmith")),
		commands.GenFishCompletionFile(filepath.Join(completions, "earsmith.fish"), true),
		commands.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "earsmith.ps1")),
		doc.GenManTree(commands, &doc.GenManHeader{Section: "1", Source: "earsmith " + version, Date: &date}, filepath.Join(dir, "man")),
	)
}

func copyFile(dir, name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return write(filepath.Join(dir, name), data)
}

func writeNotices(path string) error {
	notices, err := thirdPartyNotices()
	if err != nil {
		return err
	}
	return write(path, []byte(notices))
}

// thirdPartyNotices gathers the licences of Go, of each module in any binary, and of the data and grammars in it.
func thirdPartyNotices() (string, error) {
	const format = `{{if eq .ImportPath "runtime"}}Go|{{.Root}}{{else if .Standard}}{{else if .Module.Main}}earsmith|{{.Dir}}{{else}}{{.Module.Path}}|{{.Module.Dir}}{{end}}`
	var listing string
	for _, system := range []string{"linux", "darwin", "windows"} {
		packages, err := outputWith([]string{"GOOS=" + system, "GOARCH=amd64", "CGO_ENABLED=1"}, "go", "list", "-deps", "-f", format, "./cmd/earsmith")
		if err != nil {
			return "", err
		}
		listing += packages + "\n"
	}
	var texts []string
	headings := map[string]string{}
	isNotice := regexp.MustCompile(`(?i)^(.*[-_.])?(licen[cs]e|notices?|copying)([-_.].*)?$`)
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(listing, "\n"))) {
		module, dir, ok := strings.Cut(line, "|")
		if !ok {
			continue
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			return "", err
		}
		entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
			return e.IsDir() || filepath.Ext(e.Name()) == ".go" || !isNotice.MatchString(e.Name())
		})
		if len(entries) == 0 && module != "earsmith" {
			return "", fmt.Errorf("%s has no licence file in %s", module, dir)
		}
		for _, entry := range entries {
			text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				return "", err
			}
			notice := strings.TrimSpace(strings.ReplaceAll(string(text), "\r", ""))
			if headings[notice] == "" {
				texts = append(texts, notice)
			}
			headings[notice] += fmt.Sprintf("==== %s: %s\n", module, entry.Name())
		}
	}
	var notices strings.Builder
	notices.WriteString("earsmith is under the Apache License 2.0. These are the notices of the libraries and data in it.\n")
	for _, text := range texts {
		fmt.Fprintf(&notices, "\n%s\n%s\n", headings[text], text)
	}
	return notices.String(), nil
}
