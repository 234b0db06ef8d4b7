package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/report"
)

func (a *app) casesCommand() *cobra.Command {
	var flags listFlags
	cmd := &cobra.Command{
		Use:   "cases [PATH...]",
		Short: "Derive the test cases that each requirement needs",
		Long: `Show a decision table for each requirement: the fewest cases in which each condition decides the outcome,
with each bound tested at its figure and just beyond. Paths are as for validate.`,
		Example: `  earsmith cases spec.md
  earsmith cases .kiro/specs -o cases.csv`,
		RunE: func(_ *cobra.Command, paths []string) error { return a.cases(paths, &flags) },
	}
	flags.add(cmd, report.CasesFormats())
	readingFlags(cmd, &flags.Options)
	return cmd
}

func (a *app) cases(paths []string, flags *listFlags) error {
	options, err := a.reportOptions(flags.output)
	if err != nil {
		return err
	}
	designed, err := a.engine(flags.Options).Cases(paths)
	if err != nil {
		return err
	}
	write := func(w io.Writer) error {
		return report.Cases(w, flags.format, designed.Requirements, designed.Missed, options)
	}
	if err := a.emit(flags.output, write); err != nil {
		return err
	}
	return a.complainOfAll(designed.Errors)
}
