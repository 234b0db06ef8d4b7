// Package baseline records a team's old findings, so that only new ones fail a run.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
)

// Version is the newest version of the file format.
const Version = 1

// Entry is one accepted finding. It holds text and no position, so that it survives moved lines.
type Entry struct {
	// Path is the file's path from the baseline's folder.
	Path string `json:"path"`
	Rule string `json:"rule"`
	// Text is the statement, or else the line, that the finding is about.
	Text string `json:"text"`
}

// loosened drops what the safe fixes change: case, commas and THEN. Otherwise each fix would bring back a statement's old findings.
func (e Entry) loosened() Entry {
	words := strings.FieldsFunc(strings.ToLower(e.Text), func(r rune) bool { return r == ' ' || r == ',' })
	e.Text = strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "then" }), " ")
	return e
}

// Baseline counts the accepted findings.
type Baseline map[Entry]int

// Accept adds an entry in the form in which Set.Remove looks for it.
func (b Baseline) Accept(entry Entry) { b[entry.loosened()]++ }

type stored struct {
	Version  int     `json:"version"`
	Findings []Entry `json:"findings"`
}

// Parse reads a baseline file, for Set.Remove.
func Parse(path string, data []byte) (Baseline, error) {
	file, err := source.Decode(path, data)
	if err != nil {
		return nil, err
	}
	var content stored
	if err := json.Unmarshal([]byte(file.Text), &content); err != nil {
		offset := int64(0)
		if syntaxErr, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = syntaxErr.Offset
		} else if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			offset = typeErr.Offset
		}
		return nil, source.Errorf(path, file.Line(max(int(offset)-1, 0)), "this is no baseline: %w", err)
	}
	switch {
	case content.Version < 1:
		return nil, source.Errorf(path, 1, "this is no baseline: it has no version; write one with --write-baseline")
	case content.Version > Version:
		return nil, source.Errorf(path, 1, "this baseline is version %d, and this earsmith reads up to %d; upgrade earsmith", content.Version, Version)
	}
	baseline := Baseline{}
	for _, entry := range content.Findings {
		baseline.Accept(entry)
	}
	return baseline, nil
}

// Is reports whether data is a baseline, and not merely JSON with a version.
func Is(data []byte) bool {
	var content stored
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff"))))
	decoder.DisallowUnknownFields()
	return decoder.Decode(&content) == nil && content.Version > 0 && content.Findings != nil
}

// Bytes returns the file: sorted, with a finding a line, so that it merges well.
func (b Baseline) Bytes() []byte {
	var entries []Entry
	for entry, count := range b {
		entries = append(entries, slices.Repeat([]Entry{entry}, count)...)
	}
	slices.SortFunc(entries, func(x, y Entry) int {
		return cmp.Or(strings.Compare(x.Path, y.Path), strings.Compare(x.Text, y.Text), strings.Compare(x.Rule, y.Rule))
	})
	var out bytes.Buffer
	fmt.Fprintf(&out, "{\n  \"version\": %d,\n  \"findings\": [", Version)
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for i, entry := range entries {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString("\n    ")
		_ = encoder.Encode(entry) // strings always encode
		out.Truncate(out.Len() - 1)
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes()
}
