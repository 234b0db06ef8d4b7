// Package cli is the command line. Each command has a file, which reads flags, calls the engine and prints.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

// exitCode ends a command that has already said what there is to say.
type exitCode int

// The exit codes besides 0.
const (
	exitFailed    exitCode = 1 // the job was done, and the verdict is bad
	exitCannotRun exitCode = 2
)

func (c exitCode) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// app is what every command has to work with.
type app struct {
	files          *workspace.Workspace
	stdin          io.Reader
	stdout, stderr io.Writer
	// command is the one that is running.
	command *cobra.Command
	// lastEngine is the one that the command worked with, if it needed one.
	lastEngine *engine.Engine
}

// Run runs one command line and returns its exit code.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{files: workspace.Local().ForJob(), stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	help := &watchedWriter{Writer: stdout}
	root.SetOut(help)
	root.SetErr(stderr)
	err := cmp.Or(engine.Guard(root.Execute), help.err)
	a.noteUnchecked()
	if fault, ok := errors.AsType[*engine.Fault](err); ok {
		fmt.Fprintln(stderr, escape.TerminalLines(fault.Stack))
	}
	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return int(code)
	}
	a.complain(err)
	return int(exitCannotRun)
}

// Commands returns the tree of commands, for writing manual pages.
func Commands() *cobra.Command { return new(app).rootCommand() }

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "earsmith",
		Short: "Validate, author, generate and convert EARS requirements",
		Long: `earsmith works on requirements in EARS: "WHEN x, the system SHALL y".

Exit codes: 0 done, 1 the verdict is bad, 2 could not run.`,
		Example: `  earsmith validate                        check the specifications below this folder
  earsmith validate --fix spec.md          mend what is safe to mend
  earsmith author --file spec.md           write a requirement by question and answer
  earsmith generate . -o requirements.md   draft a specification from the code
  earsmith explain event-driven            learn a pattern or a rule`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
		PersistentPreRun:  func(cmd *cobra.Command, _ []string) { a.command = cmd },
	}
	root.AddCommand(noticeTopic())
	// Without this, cobra would take -v, which is --verbose elsewhere.
	root.Flags().Bool("version", false, "print the version")
	root.SetFlagErrorFunc(flagError)
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
		}
		root.AddCommand(commands...)
	}
	group("Check a specification", a.validateCommand(), a.listCommand(), a.explainCommand(), a.reportCommand())
	group("Write requirements and tests", a.authorCommand(), a.convertCommand(), a.generateCommand(), a.casesCommand())
	group("Keep it true to the code", a.traceCommand(), a.verifyCommand(), a.findCommand(), a.diffCommand(), a.renumberCommand())
	group("Set up", a.initCommand(), a.lspCommand(), a.mcpCommand())
	return root
}

// complain prints an error on standard error.
func (a *app) complain(err error) {
	switch typed := err.(type) { //nolint:errorlint // only the outermost error shapes the lines
	case interface{ Unwrap() []error }:
		for _, each := range typed.Unwrap() {
			a.complain(each)
		}
		return
	case *source.Error:
		// A line end in a file's name must not start a line of its own, which a CI runner could take for a command.
		err = &source.Error{Path: escape.Terminal(typed.Path), Line: typed.Line, Err: typed.Err}
	}
	fmt.Fprintf(a.stderr, "earsmith: %s\n", escape.TerminalLines(strings.TrimSpace(err.Error())))
}

// inform prints one line of progress or summary on standard error.
func (a *app) inform(format string, args ...any) {
	fmt.Fprintln(a.stderr, escape.Terminal(fmt.Sprintf(format, args...)))
}

// noteUnchecked names what a walk passed over, though it may hold requirements.
func (a *app) noteUnchecked() {
	if a.lastEngine == nil {
		return
	}
	const mostAlike = 5
	all, byCause := a.lastEngine.Unchecked(), map[string]int{}
	more := 0
	for _, err := range all {
		if byCause[err.Err.Error()]++; byCause[err.Err.Error()] <= mostAlike {
			a.inform("earsmith: skipped %s", err)
		} else {
			more++
		}
	}
	if more > 0 {
		a.inform("earsmith: skipped %d more for the same reasons; JSON lists all %d", more, len(all))
	}
}
