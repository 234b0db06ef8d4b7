package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
)

func (a *app) verifyCommand() *cobra.Command {
	var flags validateFlags
	var verification engine.Verification
	cmd := &cobra.Command{
		Use:   "verify [SPEC...] [--in PATH...]",
		Short: "Check what specifications say against the code",
		Long: `Check the messages, routes, flags, settings, names and figures of requirements against the code.
It checks facts, not logic, and is silent on what is not built yet or cannot be placed. Code is never run.

A requirement with a Source column or field is held to the lines that it cites, which start from the first --in folder.
Where most requirements have one, the routes, commands and limits that none covers are listed too.
It exits 1 on an error (with --strict, on a warning too), and 2 if a file could not be read or none was found.`,
		Example: `  earsmith verify
  earsmith verify requirements.md --in src --strict
  earsmith verify --changed-since origin/main --format markdown`,
	}
	specs := searchFlags(cmd, &verification.Search)
	cmd.Flag("in").Usage = "check against the code in these files and folders, not the current folder; takes every path after it"
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.verify(specs(args), &flags, verification) }
	flags.add(cmd, report.ValidationFormats())
	readingFlags(cmd, &flags.Options)
	changedSinceFlag(cmd, &verification.Since)
	set := cmd.Flags()
	set.BoolVar(&flags.strict, "strict", false, "exit 1 on warnings too")
	set.BoolVarP(&flags.verbose, "verbose", "v", false, "show every repeat of a finding, and what is missing on too little evidence")
	set.BoolVar(&flags.SkipNonSpecs, "skip-non-specs", false, "skip named files that are no specification, and pass if there is none")
	set.StringVar(&flags.baseline, "baseline", "", "leave out the findings recorded in `FILE`")
	set.StringVar(&flags.writeBaseline, "write-baseline", "", "record today's errors and warnings in `FILE`")
	cmd.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("changed-since", "write-baseline")
	return cmd
}

func (a *app) verify(paths []string, flags *validateFlags, v engine.Verification) error {
	options, err := a.reportOptions(flags.output)
	if err != nil {
		return err
	}
	options.Strict, options.Verbose = flags.strict, flags.verbose
	v.Baseline, v.Record, v.Progress = cmp.Or(flags.baseline, flags.writeBaseline), flags.writeBaseline != "", a.stages()
	run, err := a.engine(flags.Options).Verify(paths, v)
	if err != nil {
		return pointToIn(err)
	}
	if err := a.check(a.baselineAt(flags.writeBaseline), a.reportAt(flags.output)); err != nil {
		return err
	}
	if err := a.recordBaseline(run, flags.writeBaseline); err != nil {
		return err
	}
	return a.reportValidation(run, flags, options)
}

func changedSinceFlag(cmd *cobra.Command, revision *string) {
	cmd.Flags().StringVar(revision, "changed-since", "", "look only at what has changed since the branch left the git revision `REV`")
}

// stages returns a progress bar for a terminal, and nil elsewhere. It redraws one line, and wipes it after each stage.
func (a *app) stages() engine.Progress {
	if _, shown := terminal(a.stderr); !shown {
		return nil
	}
	const width = 24
	return func(stage string, done, total int) {
		if filled := done * width / total; done == total {
			fmt.Fprintf(a.stderr, "\r%s\r", strings.Repeat(" ", 2*width+len(stage)))
		} else if done == 1 || done%16 == 0 {
			fmt.Fprintf(a.stderr, "\r%s [%s%s] %d/%d", stage, strings.Repeat("=", filled), strings.Repeat(" ", width-filled), done, total)
		}
	}
}
