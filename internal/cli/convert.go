package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
)

type convertFlags struct {
	convert.Options
	reading        engine.Options
	output, report string
}

func (a *app) convertCommand() *cobra.Command {
	var flags convertFlags
	cmd := &cobra.Command{
		Use:   "convert [PATH]",
		Short: "Convert prose, Gherkin or a specification to EARS or another format",
		Long: `Convert one file, or standard input. The source's format is detected.

Valid EARS statements are copied whole. Prose is rewritten, and what it leaves open is
tagged [CLARIFY: …], never filled in. The exit code is 1 if something could not be converted.`,
		Example: `  echo "Stop the drum if the lid jams." | earsmith convert
  earsmith convert ticket.txt --system washer --report report.md
  earsmith convert .kiro/specs/login/requirements.md --to canonical -o login.md
  earsmith convert spec.md -o spec.feature`,
		Args: takes(0, 1, "one file at a time"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return a.convert(args[0], &flags)
			}
			if _, typing := terminal(a.stdin); typing {
				return misuse(cmd, "name a file to convert, or pipe text in")
			}
			return a.convert("-", &flags)
		},
	}
	choiceFlag(cmd, &flags.To, "to", "target format (default ears, or what the extension of -o stands for)", convert.TargetNames())
	choiceFlag(cmd, &flags.From, "from", "source format, instead of detecting it", convert.Sources())
	cmd.Flags().StringVar(&flags.System, "system", "", "call the system `NAME` where the source names none")
	cmd.Flags().BoolVar(&flags.Split, "split", false, "give each action of a statement a statement of its own")
	cmd.Flags().BoolVar(&flags.Rewrite, "rewrite", false, "rewrite statements that are not valid EARS, as --to ears does")
	cmd.Flags().StringVar(&flags.report, "report", "", "write the Conversion Report to `FILE`: Markdown, or JSON for a .json name")
	outputFlag(cmd, &flags.output)
	settingsFlags(cmd, &flags.reading)
	a.offerModel(cmd, func(m *model) { m.refineConversion(&flags.Options) })
	return cmd
}

func (a *app) convert(input string, flags *convertFlags) error {
	if err := a.planConvertOutputs(input, flags); err != nil {
		return err
	}
	if input == "-" || os.Getenv("SOURCE_DATE_EPOCH") != "" {
		var err error
		if flags.Date, err = now(); err != nil {
			return err
		}
	}
	result, err := a.engine(flags.reading).Convert(input, flags.Options)
	if err != nil {
		return err
	}
	if err := a.check(a.documentAt(flags.output), a.reportAt(flags.report)); err != nil {
		return err
	}
	nothing := len(result.Document.Requirements) == 0
	if !nothing && (flags.report != "-" || !isStdout(flags.output)) {
		if err := a.emitBytes(flags.output, result.Output); err != nil {
			return err
		}
	}
	if flags.report != "" {
		format := "markdown"
		if formatOfFile(flags.report) == "json" {
			format = "json"
		}
		if err := a.emit(flags.report, func(w io.Writer) error { return report.Conversion(w, format, result) }); err != nil {
			return err
		}
	}
	a.summariseConversion(result, flags.report != "")
	if nothing {
		a.complain(source.Errorf(result.File.Path, 0, "no requirement was found"))
	}
	if result.Failed() {
		return exitFailed
	}
	return nil
}

func (a *app) planConvertOutputs(input string, flags *convertFlags) error {
	target, err := targetFor(flags.To, flags.output, "")
	if err != nil {
		return err
	}
	flags.To, flags.Output = target.Name, flags.output
	if err := a.protectTerminal(target.Name, flags.output); err != nil && target.Binary && flags.report != "-" {
		return err
	}
	return a.checkEarly(input, a.documentAt(flags.output), a.reportAt(flags.report))
}

// summariseConversion prints the one-line summary. Without a report, it first says why each failure failed.
func (a *app) summariseConversion(result *convert.Result, reported bool) {
	summary := report.ConversionSummary(result)
	if reported {
		a.inform("%s", summary)
		return
	}
	for _, item := range result.Items {
		if item.Status == rewrite.Failed && len(item.Notes) > 0 {
			a.complain(source.Errorf(result.File.Path, result.File.Line(item.At.Start), "not converted: %s", item.Notes[0]))
		}
	}
	if len(result.Losses) > 0 || result.Count(rewrite.Converted) < len(result.Items) {
		summary += " (--report FILE says more)"
	}
	a.inform("%s", summary)
}
