// Package report writes findings, statements and explanations for people and for programs.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

// Options say how to write a report.
type Options struct {
	// Verbose shows info findings and every repeat of a habit.
	Verbose bool
	Colour  bool
	// Width is the terminal's, in columns; 0 when it is not known.
	Width   int
	Date    time.Time
	Version string
	// Rules are described in SARIF.
	Rules []*lint.Rule
	// Strict says that warnings fail the run.
	Strict bool
}

// ValidationFormats lists the formats of Validation, the default first.
func ValidationFormats() []string {
	return []string{"text", "markdown", "json", "sarif", "github", "junit"}
}

// Validation writes the outcome of a run.
func Validation(w io.Writer, format string, run *lint.Run, opts Options) error {
	out := newBuffer(w)
	var err error
	switch format {
	case "text":
		writeText(out, run, opts)
	case "markdown":
		if run.Scope != "" {
			writeVerifyMarkdown(out, run)
		} else {
			writeMarkdown(out, run, opts)
		}
	case "json":
		err = writeRunJSON(out, run)
	case "sarif":
		err = escape.JSON(out, sarifOf(run, opts))
	case "github":
		writeGitHub(out, run, opts)
	case "junit":
		err = writeJUnit(out, run, opts)
	default:
		err = unknownFormat(format, ValidationFormats())
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

func newBuffer(w io.Writer) *bufio.Writer { return bufio.NewWriterSize(w, 32<<10) }

func unknownFormat(format string, known []string) error {
	return fmt.Errorf("there is no format %q; choose from %s", format, strings.Join(known, ", "))
}

// location names a place as editors expect it, "spec.md:18:52", or as people do in a sheet, "spec.xlsx:Reqs!C14".
func location(file *source.File, offset int) string {
	at := file.Position(offset)
	if at.Place != "" {
		return file.Path + ":" + at.Place
	}
	return file.Path + ":" + strconv.Itoa(at.Line) + ":" + strconv.Itoa(at.Column)
}

// relatedFile returns the file of a related place, which defaults to the finding's own.
func relatedFile(own *source.File, related diag.Related) *source.File {
	if related.File == nil {
		return own
	}
	return related.File
}

// fixOf returns a finding's fix, unless the file is of a kind that is never rewritten.
func fixOf(file *source.File, f *diag.Finding) *diag.Fix {
	if file.Composed() {
		return nil
	}
	return f.Fix
}

// detail is a labelled line under a finding's message.
type detail struct{ label, text string }

func details(file *source.File, f *diag.Finding) []detail {
	var all []detail
	add := func(label, text string) {
		if text != "" {
			all = append(all, detail{label, text})
		}
	}
	add("expected", f.Expected)
	add("found", f.Found)
	for _, related := range f.Related {
		add("see", strings.TrimSuffix(location(relatedFile(file, related), related.Span.Start)+": "+related.Message, ": "))
	}
	add("help", f.Help)
	if fix := fixOf(file, f); fix != nil && f.Help == "" {
		add("help", fix.Title)
	}
	return all
}

// described returns a finding's message and details as lines of plain text.
func described(file *source.File, f *diag.Finding) []string {
	lines := []string{f.Message}
	for _, d := range details(file, f) {
		lines = append(lines, d.label+": "+d.text)
	}
	return lines
}
