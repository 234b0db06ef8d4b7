package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/rules"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

func isStdout(path string) bool { return path == "" || path == "-" }

// documentAt describes a file for a result that people go on to edit, which replaces nothing without --force.
func (a *app) documentAt(path string) workspace.Output {
	return workspace.Output{Path: path, Force: a.flag("force") == "true"}
}

// reportAt describes a file for a report, which also replaces an earlier one.
func (a *app) reportAt(path string) workspace.Output {
	out := a.documentAt(path)
	out.IsEarlier = report.IsEarlier
	return out
}

// check refuses outputs before work is spent on them, or before the first of several is written.
func (a *app) check(outputs ...workspace.Output) error {
	return a.files.Check(slices.DeleteFunc(outputs, func(out workspace.Output) bool { return isStdout(out.Path) })...)
}

// checkEarly is check for a command that may be slow, before it has read its one input.
func (a *app) checkEarly(input string, outputs ...workspace.Output) error {
	a.files.Use(input)
	return a.check(outputs...)
}

// emit sends a report to standard output, or to the file that -o names.
func (a *app) emit(path string, write func(io.Writer) error) error {
	// A painted report has made its text harmless itself, and its colours have to pass.
	if isStdout(path) && (!a.isShown(path) || a.paints(path)) {
		out := bufio.NewWriterSize(a.stdout, 32<<10)
		if err := write(out); err != nil {
			return err
		}
		return out.Flush()
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	return a.save(a.reportAt(path), content.Bytes())
}

// emitBytes sends a document to standard output, or to the file that -o names.
func (a *app) emitBytes(path string, content []byte) error {
	return a.save(a.documentAt(path), content)
}

// save writes a result: exact for a file or a pipe, and harmless for a terminal.
func (a *app) save(out workspace.Output, content []byte) (err error) {
	if a.isShown(out.Path) {
		content = []byte(escape.TerminalLines(string(content)))
	}
	if isStdout(out.Path) {
		_, err = a.stdout.Write(content)
		return err
	}
	// A pipe may wait for ever, so Ctrl-C has to work.
	if info, err := a.files.Stat(out.Path); err == nil && !info.Mode().IsRegular() {
		return a.files.Save(out, content)
	}
	uninterrupted(func() { err = a.files.Save(out, content) })
	return err
}

// isShown reports an output that is a terminal, or may be one, as /dev/tty is.
func (a *app) isShown(path string) bool {
	if isStdout(path) {
		_, shown := terminal(a.stdout)
		return shown
	}
	info, err := a.files.Stat(path)
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

// paints reports whether a report to an output has colours.
func (a *app) paints(path string) bool {
	return isStdout(path) && a.isShown(path) && cmp.Or(a.flag("format"), "text") == "text" && a.flag("report") == "" &&
		os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// reportOptions returns how to write a report to an output path.
func (a *app) reportOptions(output string) (report.Options, error) {
	date, err := now()
	options := report.Options{Date: date, Version: version(), Rules: rules.All(), Colour: a.paints(output)}
	if fd, ok := terminal(a.stdout); ok && isStdout(output) {
		options.Width, _, _ = term.GetSize(fd) // 0 when it is not known
	}
	return options, err
}

// complainOfAll prints the files that could not be read, and returns the exit for them; nil if there are none.
func (a *app) complainOfAll(unreadable []*source.Error) error {
	const many = 4 // files that do not decode, which share one piece of advice
	var undecoded []string
	for _, err := range unreadable {
		if errors.Is(err, source.ErrEncoding) {
			undecoded = append(undecoded, fmt.Sprintf("%s:%d", err.Path, err.Line))
		}
	}
	for _, err := range unreadable {
		if len(undecoded) < many || !errors.Is(err, source.ErrEncoding) {
			a.complain(err)
		}
	}
	if len(undecoded) >= many {
		a.complain(fmt.Errorf("%d files do not decode, first at %s; check one alone to see all its lines, and %w",
			len(undecoded), strings.Join(undecoded, ", "), source.ErrEncoding))
	}
	if len(unreadable) > 0 {
		return exitCannotRun
	}
	return nil
}

// terminal returns the descriptor of a stream that is a terminal.
func terminal(stream any) (int, bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// now returns the date for reports, which SOURCE_DATE_EPOCH fixes.
func now() (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		return time.Now().UTC(), nil
	}
	seconds, err := strconv.ParseInt(epoch, 10, 64)
	if err != nil {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH is %q, which is no number of seconds", epoch)
	}
	return time.Unix(seconds, 0).UTC(), nil
}

// watchedWriter remembers a failed write for a caller that drops it, as cobra does when it prints help.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	w.err = cmp.Or(w.err, err)
	return n, err
}
