package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/report/page"
	"github.com/earsmith/earsmith/internal/source"
)

type reportFlags struct {
	engine.Options
	engine.Tracing
	output, baseline string
}

func (a *app) reportCommand() *cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:   "report [SPEC...] -o FILE [--in PATH...]",
		Short: "Write one HTML page for reviewers",
		Long: `Write the requirements, coloured by clause, with their findings, charts and dependencies as one HTML file.

With --in or --results the page also has the coverage, the trace matrix and what verify finds. It needs no network and no other file.
It exits 0 whatever the findings, so that CI can publish the page; validate and trace give the verdicts.`,
		Example: `  earsmith report -o report.html
  earsmith report reqs.xlsx --preset incose -o review.html
  earsmith report spec.md --in src tests --results junit.xml -o report.html`,
	}
	specs := searchFlags(cmd, &flags.Search)
	cmd.Flags().Lookup("in").Usage = "trace against these files and folders; takes every path after it"
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.report(specs(args), &flags) }
	outputFlag(cmd, &flags.output)
	readingFlags(cmd, &flags.Options)
	checkingFlags(cmd, &flags.Options)
	resultsFlag(cmd, &flags.Results)
	lockFlag(cmd, &flags.Lock)
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "leave out the findings recorded in `FILE`")
	return cmd
}

func (a *app) report(paths []string, flags *reportFlags) error {
	if _, ok := terminal(a.stdout); ok && flags.output == "" {
		return errors.New("name the page with -o, as in \"earsmith report -o report.html\"")
	}
	if slices.Contains([]string{"pdf", "markdown", "json", "csv", "docx", "xlsx"}, formatOfFile(flags.output)) {
		return source.Errorf(flags.output, 0,
			"the page is HTML, so end its name in .html; a browser can print it, and validate writes the other formats")
	}
	options, err := a.reportOptions(flags.output)
	if err != nil {
		return err
	}
	r, err := a.engine(flags.Options).Report(paths, flags.baseline, flags.Tracing)
	if err != nil {
		return err
	}
	if err := a.emit(flags.output, func(w io.Writer) error { return page.Write(w, r.Content, options) }); err != nil {
		return err
	}
	if !isStdout(flags.output) {
		count := 0
		for _, result := range r.Run.Results {
			count += result.Requirements
		}
		a.inform("wrote %s: %s in %s", flags.output, english.Counted(count, "requirement"), english.Counted(len(r.Documents), "file"))
	}
	return a.complainOfAll(r.Run.Errors)
}
