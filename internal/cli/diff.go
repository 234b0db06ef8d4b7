package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
)

type diffFlags struct {
	engine.Options
	formatFlags
	exitCode bool
}

func (a *app) diffCommand() *cobra.Command {
	var flags diffFlags
	cmd := &cobra.Command{
		Use:   "diff OLD [NEW]",
		Short: "Show which requirements changed, clause by clause",
		Long: `Show the requirements that were added, removed, renumbered, moved, reworded or changed in meaning.

OLD and NEW are each a file, a folder, a git revision, or REVISION:PATH. A revision alone takes the path
of the other side. Without NEW, a revision is compared with the files as they are now.`,
		Example: `  earsmith diff old.md new.md
  earsmith diff main
  earsmith diff HEAD~3 docs/spec.md
  earsmith diff origin/main HEAD --format markdown -o changes.md`,
		Args: takes(1, 2, "two versions, OLD and NEW, or one git revision"),
		RunE: func(_ *cobra.Command, args []string) error { return a.diff(args, &flags) },
	}
	flags.add(cmd, report.DiffFormats())
	readingFlags(cmd, &flags.Options)
	cmd.Flags().BoolVar(&flags.exitCode, "exit-code", false, "exit 1 if any requirement differs")
	return cmd
}

func (a *app) diff(args []string, flags *diffFlags) error {
	options, err := a.reportOptions(flags.output)
	if err != nil {
		return err
	}
	changes, err := a.engine(flags.Options).Diff(args[0], append(args, "")[1])
	if err != nil {
		return err
	}
	for _, name := range changes.Files {
		a.files.Use(name) // it may have been read only at some revision
	}
	if err := a.emit(flags.output, func(w io.Writer) error { return report.Diff(w, flags.format, changes, options) }); err != nil {
		return err
	}
	if flags.exitCode && len(changes.Changes) > 0 {
		return exitFailed
	}
	return nil
}
