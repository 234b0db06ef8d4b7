package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
)

type findFlags struct {
	engine.Options
	engine.Finding
	formatFlags
	specs []string
	limit int
}

func (a *app) findCommand() *cobra.Command {
	var flags findFlags
	cmd := &cobra.Command{
		Use:   "find [WORDS...] [--for PATH...]",
		Short: "Find the requirements on a topic, or those that govern some code",
		Long: `List the requirements that some words are about, best first. An ID gives that requirement, and is an error if there is none.

With --for or --changed-since, list those that govern some files: by a link or a cited source, by a fact that stands
there, or because they read alike. Each comes with its reason.`,
		Example: `  earsmith find password reset
  earsmith find FR-7
  earsmith find --for src/session.ts src/auth
  earsmith find --changed-since origin/main --format markdown`,
	}
	governed := &pathList{cmd: cmd, paths: &flags.For}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.Words = args; len(flags.For) > 0 {
			flags.Words, flags.For = args[:governed.from], append(flags.For, args[governed.from:]...)
		}
		if len(flags.Words) == 0 && !cmd.Flags().Changed("limit") {
			flags.limit = 0 // all that governs some code matters
		}
		return a.find(&flags)
	}
	flags.add(cmd, report.FindFormats())
	readingFlags(cmd, &flags.Options)
	changedSinceFlag(cmd, &flags.Since)
	set := cmd.Flags()
	set.Var(governed, "for", "find what governs these files and folders; takes every path after it")
	set.StringArrayVar(&flags.specs, "spec", nil, "search the specifications at `PATH`, not all below the current folder; may be repeated")
	set.StringArrayVar(&flags.In, "in", nil, "take the project's code from `PATH`, not the current folder; may be repeated")
	excludeFlag(cmd, &flags.Search)
	set.IntVar(&flags.limit, "limit", 20, "list at most `N` requirements on a topic; 0 for all")
	return cmd
}

func (a *app) find(flags *findFlags) error {
	if flags.limit < 0 {
		return errors.New("--limit takes 0 or more")
	}
	options, err := a.reportOptions(flags.output)
	if err != nil {
		return err
	}
	flags.Progress = a.stages()
	found, err := a.engine(flags.Options).Find(flags.specs, flags.Finding)
	if err != nil {
		return err
	}
	if len(flags.Words) == 1 && strings.ContainsAny(flags.Words[0], "/.") {
		if _, err := a.files.Stat(flags.Words[0]); err == nil {
			a.inform("%s was taken as words; --for finds what governs a file, and --spec searches one", flags.Words[0])
		}
	}
	write := func(w io.Writer) error {
		return report.Matches(w, flags.format, found.Matches, flags.limit, found.Missed, options)
	}
	if err := a.emit(flags.output, write); err != nil {
		return err
	}
	return a.complainOfAll(found.Errors)
}
