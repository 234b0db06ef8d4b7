package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/author"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/tui"
)

type authorFlags struct {
	author.Given
	reading        engine.Options
	file, priority string
	requirement    string
	model          *model
	plain          bool
}

func (a *app) authorCommand() *cobra.Command {
	var flags authorFlags
	cmd := &cobra.Command{
		Use:   "author [IDEA]",
		Short: "Write requirements by question and answer",
		Long: `Turn an idea into a requirement with acceptance criteria. You need not know EARS.
It shows how it read the idea, and asks only what is missing; --guided goes through every step.

The result is printed, and with --file it is added to a specification as well.
A flag answers its question beforehand. With --shall, nothing is asked.
If the interview breaks off, the draft is printed and the exit code is 1.`,
		Example: `  earsmith author
  earsmith author "Users need to be able to reset their password" --file spec.md
  earsmith author --file spec.md --when "the lid opens" --system washer --shall "stop the drum"`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("shall") && strings.TrimSpace(flags.Shall) == "" {
				return errors.New(`--shall is empty; give the action, as in --shall "stop the drum"`)
			}
			if len(args) == 1 && isFileName(args[0]) {
				return fmt.Errorf("%q is a file's name, not an idea; to add to it, write --file %[1]s", args[0])
			}
			if flags.Shall != "" && len(args) > 0 {
				return fmt.Errorf("%q is an idea, and --shall leaves no use for one; put quotes around each flag's words",
					strings.Join(args, " "))
			}
			if priority, ok := spec.ParsePriority(flags.priority); ok {
				flags.Priority = priority
			} else if flags.priority != "" {
				return fmt.Errorf("%q is no priority; choose from must, should, could, won't", flags.priority)
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			return a.author(ctx, strings.Join(args, " "), &flags)
		},
	}
	f := cmd.Flags()
	f.StringVar(&flags.file, "file", "", "add to the specification `SPEC`, or start it")
	f.StringVar(&flags.requirement, "requirement", "", "add it as a criterion of the Kiro requirement with this `NUMBER`")
	f.BoolVar(&flags.Guided, "guided", false, "go through every step, to learn the patterns")
	f.BoolVar(&flags.plain, "plain", false, "ask line by line, as for a screen reader")
	f.StringVar(&flags.Where, "where", "", "the optional `FEATURE` that it belongs to")
	f.StringVar(&flags.While, "while", "", "the `STATE` during which it holds")
	f.StringVar(&flags.When, "when", "", "the `TRIGGER` that starts it")
	f.StringVar(&flags.If, "if", "", "the `FAULT` that it answers")
	f.StringVar(&flags.System, "system", "", "the `NAME` of what responds (default the file's usual one, or \"the system\")")
	f.StringVar(&flags.Shall, "shall", "", "the `ACTION`; with this, nothing is asked")
	f.StringVar(&flags.Title, "title", "", "the `TITLE` (default from the action)")
	f.StringVar(&flags.priority, "priority", "", "the `PRIORITY`: must, should, could, won't (default must)")
	f.BoolVar(&flags.NonFunctional, "non-functional", false, "make it a non-functional requirement")
	f.StringVar(&flags.reading.Config, "config", "", "take the settings from `FILE`, not from the nearest .earsmith.yaml")
	choiceFlag(cmd, &flags.reading.Layout, "layout",
		"the file's layout, instead of detecting it; canonical for a new one", spec.LayoutNames())
	encodingFlag(cmd, &flags.reading)
	a.offerModel(cmd, func(m *model) { flags.model = m })
	return cmd
}

// isFileName knows the names of the files that author can add to.
func isFileName(arg string) bool {
	return !strings.Contains(arg, " ") && slices.Contains([]string{"markdown", "ears", "txt"}, formatOfFile(arg))
}

// author runs one interview after another, for as long as the user wants.
func (a *app) author(ctx context.Context, idea string, flags *authorFlags) error {
	authoring := a.engine(flags.reading).Author(flags.file)
	_, typed := terminal(a.stdin)
	lines := tui.NewLines(a.stdin, a.stderr, typed)
	given := flags.Given
	for first := true; ; first = false {
		setup, err := authoring.Setup()
		if err != nil {
			return err
		}
		if setup.Given = given; flags.requirement != "" {
			if setup.Given.Group, err = setup.GroupNumbered(flags.requirement); err != nil {
				return err
			}
		}
		idea = flags.model.readIdea(ctx, &setup, idea, lines)
		iv := author.New(setup)
		if given.Shall != "" {
			return a.authorUnasked(iv, authoring, flags)
		}
		if strings.TrimSpace(idea) != "" {
			if err := iv.Answer(idea); err != nil {
				return fmt.Errorf("the idea %q: %w", idea, err)
			}
		}
		if typing, err := a.interview(ctx, iv, lines, flags); err != nil {
			if draft := iv.Draft(typing); first || draft != "" {
				return a.rescue(draft, err, exitFailed)
			}
			return nil
		}
		if err := a.addAuthored(iv, authoring, flags); err != nil {
			return err
		}
		if !lines.Confirm(ctx, "Write another requirement?") {
			return nil
		}
		idea, given = "", author.Given{
			System: given.System, Priority: given.Priority, NonFunctional: given.NonFunctional, Guided: given.Guided,
		}
	}
}

// authorUnasked takes the default for all that the flags leave open.
func (a *app) authorUnasked(iv *author.Interview, authoring *engine.Authoring, flags *authorFlags) error {
	if err := iv.Finish(); err != nil {
		return a.rescue(iv.Draft(""), err, exitFailed)
	}
	return a.addAuthored(iv, authoring, flags)
}

// interview asks on standard error, which leaves standard output to the result.
func (a *app) interview(ctx context.Context, iv *author.Interview, lines *tui.Lines, flags *authorFlags) (typing string, err error) {
	if !a.usesScreen(flags) {
		return "", lines.Run(ctx, iv)
	}
	return tui.Screen{In: a.stdin, Out: a.stderr, Path: flags.file, Colour: os.Getenv("NO_COLOR") == ""}.Run(ctx, iv)
}

func (a *app) usesScreen(flags *authorFlags) bool {
	_, typed := terminal(a.stdin)
	_, shown := terminal(a.stderr)
	return typed && shown && !flags.plain && os.Getenv("TERM") != "dumb"
}

// printAuthored prints the blocks, unless the last question has just left them on the same terminal.
func (a *app) printAuthored(blocks string, flags *authorFlags) error {
	_, toTerminal := terminal(a.stdout)
	_, askedOnTerminal := terminal(a.stderr)
	switch {
	case toTerminal && askedOnTerminal && flags.Shall == "" && !a.usesScreen(flags):
		blocks = "\n"
	case toTerminal:
		blocks += "\n"
	}
	return a.emitBytes("", []byte(escape.TerminalLines(blocks)))
}

// rescue prints a draft that could not be finished or saved, and then why.
func (a *app) rescue(draft string, cause error, code exitCode) error {
	fmt.Fprint(a.stdout, escape.TerminalLines(draft))
	if draft == "" {
		a.complain(fmt.Errorf("%w; nothing was written", cause))
	} else {
		a.complain(fmt.Errorf("%w; the draft was printed, and not saved", cause))
	}
	return code
}

// addAuthored saves and prints the result of an interview, with what validate says of it.
func (a *app) addAuthored(iv *author.Interview, authoring *engine.Authoring, flags *authorFlags) error {
	result, err := authoring.Add(iv.Requirements())
	if err != nil {
		return a.rescue(iv.Draft(""), err, exitCannotRun)
	}
	if err := a.printAuthored(result.Blocks, flags); err != nil {
		return err
	}
	failed := false
	for _, finding := range result.Findings {
		place := ""
		if flags.file != "" {
			place = fmt.Sprintf("%s:%d: ", flags.file, result.File.Line(finding.Span.Start))
		}
		a.inform("%s%s: %s [%s]", place, finding.Severity, finding.Message, finding.Rule)
		failed = failed || finding.Severity == diag.Error
	}
	if flags.file != "" {
		a.inform("%s", authoredSummary(result, flags.file))
	}
	if failed {
		return exitFailed
	}
	return nil
}

func authoredSummary(result *engine.Authored, file string) string {
	what := cmp.Or(strings.Trim(strings.Join(result.IDs, ", "), ", "), english.Counted(len(result.IDs), "requirement"))
	summary := fmt.Sprintf("added %s to %s", what, file)
	if result.Change.Old == nil {
		summary = fmt.Sprintf("started %s with %s", file, what)
	}
	if lost := result.Lost(); lost != "" {
		summary += "; " + lost
	}
	return summary
}
