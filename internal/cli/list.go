package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
)

type listFlags struct {
	engine.Options
	formatFlags
}

func (a *app) listCommand() *cobra.Command {
	var flags listFlags
	cmd := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "Show each statement as it was understood",
		Long:  "Show the pattern, clauses, system and responses of each statement. Paths are as for validate.",
		Example: `  earsmith list spec.md
  earsmith list --format json .kiro/specs`,
		RunE: func(_ *cobra.Command, paths []string) error { return a.list(paths, &flags) },
	}
	flags.add(cmd, report.ListingFormats())
	readingFlags(cmd, &flags.Options)
	profileFlag(cmd, &flags.Options)
	return cmd
}

func (a *app) list(paths []string, flags *listFlags) error {
	options, err := a.reportOptions(flags.output)
	if err != nil {
		return err
	}
	loaded, err := a.engine(flags.Options).Load(paths)
	if err != nil {
		return err
	}
	files := make([]report.Listed, len(loaded.Targets))
	for i, target := range loaded.Targets {
		files[i] = report.Listed{Doc: target.Doc, Profile: target.Settings.ProfileFor(target.Doc)}
	}
	write := func(w io.Writer) error { return report.Listing(w, flags.format, files, loaded.Missed, options) }
	if err := a.emit(flags.output, write); err != nil {
		return err
	}
	return a.complainOfAll(loaded.Errors)
}
