package cli

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/baseline"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/workspace"
)

type validateFlags struct {
	engine.Options
	formatFlags
	strict, verbose         bool
	fix, unsafe, diff       bool
	baseline, writeBaseline string
	// copy names the fixed copy of a file.
	copy string
}

func (a *app) validateCommand() *cobra.Command {
	var flags validateFlags
	cmd := &cobra.Command{
		Use:        "validate [PATH...]",
		Short:      "Check specifications",
		SuggestFor: []string{"check", "lint", "fix"},
		Long: `Check the structure, syntax, criteria, references, wording and consistency of specifications.

A path is a file, a folder, or "-" for standard input. With none, earsmith looks below the current folder.
It exits 1 on an error (with --strict, on a warning too), and 2 if a file could not be read or none was found.`,
		Example: `  earsmith validate
  earsmith validate --strict docs/spec.md .kiro/specs
  earsmith validate --diff spec.md
  earsmith validate --fix --unsafe spec.md
  earsmith validate --fix spec.md -o fixed.md
  earsmith validate -o earsmith.sarif
  earsmith validate reqs.xlsx -o review.xlsx
  earsmith validate --write-baseline baseline.json`,
		RunE: func(_ *cobra.Command, paths []string) error { return a.validate(paths, &flags) },
	}
	flags.add(cmd, append(report.ValidationFormats(), reviewFormats()...))
	readingFlags(cmd, &flags.Options)
	checkingFlags(cmd, &flags.Options)
	set := cmd.Flags()
	set.BoolVar(&flags.strict, "strict", false, "exit 1 on warnings too")
	set.BoolVarP(&flags.verbose, "verbose", "v", false, "show info findings, every repeat of a habit, and the skipped files")
	set.BoolVar(&flags.SkipNonSpecs, "skip-non-specs", false, "skip named files that are no specification, for commit hooks")
	set.BoolVar(&flags.fix, "fix", false, "apply the safe fixes, then report what is left")
	set.BoolVar(&flags.unsafe, "unsafe", false, "with --fix or --diff, add the fixes that need a look")
	set.BoolVar(&flags.diff, "diff", false, "show the fixes as a diff, and change no file")
	set.StringVar(&flags.baseline, "baseline", "", "leave out the findings recorded in `FILE`")
	set.StringVar(&flags.writeBaseline, "write-baseline", "", "record today's errors and warnings in `FILE`")
	cmd.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("diff", "write-baseline")
	cmd.MarkFlagsMutuallyExclusive("diff", "format")
	return cmd
}

func (f *validateFlags) validation() (engine.Validation, error) {
	v := engine.Validation{Baseline: cmp.Or(f.baseline, f.writeBaseline), Record: f.writeBaseline != ""}
	v.ShowSplits = f.format == "json" || f.format == "sarif"
	v.CountSuggestions = f.format == "text" && !f.verbose && f.output == ""
	switch fixing := f.fix || f.diff; {
	case f.unsafe && !fixing:
		return v, errors.New("--unsafe needs --fix or --diff")
	case f.unsafe:
		v.Fix = engine.UnsafeFixes
	case fixing:
		v.Fix = engine.SafeFixes
	}
	return v, nil
}

func (a *app) validate(paths []string, flags *validateFlags) error {
	validation, err := flags.validation()
	if err != nil {
		return err
	}
	if err := a.planOutput(paths, flags, &validation); err != nil {
		return err
	}
	options, err := a.reportOptions(flags.output)
	if err != nil {
		return err
	}
	options.Strict, options.Verbose = flags.strict, flags.verbose
	e := a.engine(flags.Options)
	run, err := e.Validate(paths, validation)
	if err != nil {
		return err
	}
	if flags.diff {
		return a.showFixes(e, paths, run, flags)
	}
	if flags.fix && slices.Equal(paths, []string{"-"}) {
		return a.printFixed(run, flags)
	}
	if err := a.check(a.documentAt(flags.copy), a.baselineAt(flags.writeBaseline), a.reportAt(flags.output)); err != nil {
		return err
	}
	switch {
	case flags.copy != "":
		if err := a.writeCopy(run, flags.copy); err != nil {
			return err
		}
	case flags.fix:
		if run, err = a.writeFixes(e, paths, run, validation); err != nil {
			return err
		}
	}
	if err := a.recordBaseline(run, flags.writeBaseline); err != nil {
		return err
	}
	return a.reportValidation(run, flags, options)
}

// reportValidation writes the findings. When they go to a file, standard error gets the verdict.
func (a *app) reportValidation(run *engine.Validated, flags *validateFlags, options report.Options) error {
	var err error
	if slices.Contains(reviewFormats(), flags.format) {
		err = a.writeReview(run, flags)
	} else {
		err = a.emit(flags.output, func(w io.Writer) error { return report.Validation(w, flags.format, &run.Run, options) })
	}
	if err != nil {
		return err
	}
	if counts := run.Counts(); !isStdout(flags.output) {
		a.inform("%s: %s, %s; wrote %s", run.Status(), english.Counted(counts[diag.Error], "error"),
			english.Counted(counts[diag.Warning], "warning"), flags.output)
	}
	return a.verdict(run, flags.strict)
}

// verdict returns the exit for a run, and names the files that could not be read.
func (a *app) verdict(run *engine.Validated, strict bool) error {
	if err := a.complainOfAll(run.Errors); err != nil {
		return err
	}
	if status := run.Status(); status == diag.Fail || status == diag.Warnings && strict {
		return exitFailed
	}
	return nil
}

// baselineAt describes a file for a baseline, which also replaces an earlier one.
func (a *app) baselineAt(path string) workspace.Output {
	out := a.documentAt(path)
	out.IsEarlier = baseline.Is
	return out
}

func (a *app) recordBaseline(run *engine.Validated, path string) error {
	if path == "" {
		return nil
	}
	if len(run.Errors) > 0 {
		a.inform("%s was not written, because not every file could be read", path)
		return nil
	}
	total := 0
	for _, count := range run.Recorded {
		total += count
	}
	if err := a.save(a.baselineAt(path), run.Recorded.Bytes()); err != nil {
		return err
	}
	a.inform("recorded %s in %s", english.Counted(total, "finding"), path)
	return nil
}
