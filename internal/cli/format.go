package cli

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/source"
)

// formatFlags are --format and -o, for a command that prints a report.
type formatFlags struct {
	format, output string
	// chosen is set if --format was given.
	chosen bool
}

// add adds the flags. The first format is the default.
func (f *formatFlags) add(cmd *cobra.Command, formats []string) {
	f.format = formats[0]
	addChoice(cmd, "format", "output format (default "+f.format+", or what the extension of -o stands for)", &choice{
		names: formats, store: func(value string) { f.format, f.chosen = value, true },
	})
	outputFlag(cmd, &f.output)
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		format := formatOfFile(f.output)
		isFixedCopy := cmd.Flags().Changed("fix") && len(args) > 0 && formatOfFile(args[0]) == format
		switch {
		case f.chosen:
		case slices.Contains(formats, format):
			f.format = format
		case isFixedCopy:
		case format == "html" || format == "pdf":
			return source.Errorf(f.output, 0, `%s cannot write this kind of file; "earsmith report" writes a page to read or print`,
				cmd.Name())
		case format == "feature":
			return source.Errorf(f.output, 0, `%s cannot write this kind of file; "earsmith convert" writes Gherkin`, cmd.Name())
		case slices.Contains([]string{"csv", "tsv", "xlsx", "docx", "sarif", "junit"}, format):
			return source.Errorf(f.output, 0, "%s cannot write this kind of file; --format chooses from %s",
				cmd.Name(), strings.Join(formats, ", "))
		}
		return nil
	}
}

// formatOfFile returns the name of the format that a file's extension stands for, whether or not there is such a format.
func formatOfFile(name string) string {
	switch extension := strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")); extension {
	case "md":
		return "markdown"
	case "xml":
		return "junit"
	default:
		return extension
	}
}

// targetFor returns the format that convert or generate is to write: that of --to, or of the extension of -o, or the fallback.
func targetFor(to, output, fallback string) (convert.Target, error) {
	unwritable := []string{"pdf", "html", "doc", "xls", "odt", "ods", "rtf", "xml", "yaml", "yml"}
	if extension := strings.ToLower(path.Ext(output)); to == "" && slices.Contains(unwritable, strings.TrimPrefix(extension, ".")) {
		return convert.Target{}, source.Errorf(output, 0, "earsmith writes no %s files; --to chooses from %s", extension,
			strings.Join(convert.TargetNames(), ", "))
	}
	return convert.TargetNamed(cmp.Or(to, convert.TargetOfFile(output), fallback))
}

// protectTerminal refuses to print a format that is no text on a terminal.
func (a *app) protectTerminal(format, output string) error {
	if isStdout(output) && a.isShown(output) {
		return fmt.Errorf("%s is no text; name a file for it with -o", format)
	}
	return nil
}
