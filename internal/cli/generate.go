package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

type generateFlags struct {
	engine.GenerateOptions
	reading    engine.Options
	to, output string
	// update names a specification from an earlier run.
	update string
}

func (a *app) generateCommand() *cobra.Command {
	var flags generateFlags
	cmd := &cobra.Command{
		Use:   "generate PATH",
		Short: "Draft a specification from a plan or a codebase",
		Long: `Draft EARS requirements from a plan in Markdown, text or Word (- is standard input),
or from source code in Go, Python, TypeScript, JavaScript, Java, C#, Rust or C, or from an OpenAPI description.

Each requirement cites the lines that it came from. What the source lacks, such as a timeout, is listed
under Recommended additions. The code is parsed and never run. The exit code is 1 if nothing was found.`,
		Example: `  earsmith generate . -o requirements.md
  earsmith generate services/billing --system "billing service" --prefix BIL
  earsmith generate . --to json
  earsmith generate docs/prd.md -o requirements.md
  earsmith generate docs/prd.md --update requirements.md`,
		Args: takes(1, 1, `one plan, source file or folder, such as "."`),
		RunE: func(_ *cobra.Command, args []string) error { return a.generate(args[0], &flags) },
	}
	choiceFlag(cmd, &flags.to, "to", "target format (default table, or what the extension of -o stands for)", convert.TargetNames())
	cmd.Flags().StringVar(&flags.System, "system", "", "call the system `NAME`, not what the source calls it")
	cmd.Flags().StringVar(&flags.Prefix, "prefix", "", "start each ID with `PREFIX` (default the system's initials)")
	cmd.Flags().StringVar(&flags.update, "update", "", "add what is new to `SPEC`, keeping its IDs and hand edits")
	outputFlag(cmd, &flags.output)
	encodingFlag(cmd, &flags.reading)
	a.offerModel(cmd, func(m *model) { flags.Refine = func(j *engine.Judge) { m.Specify(j) } })
	return cmd
}

func (a *app) generate(input string, flags *generateFlags) error {
	target, err := targetFor(flags.to, flags.output, "table")
	if err != nil {
		return err
	}
	if err := a.protectTerminal(target.Name, flags.output); err != nil && target.Binary {
		return err
	}
	flags.Date, err = now()
	if err = cmp.Or(err, a.checkEarly(input, a.documentAt(flags.output))); err != nil {
		return err
	}
	if _, watching := terminal(a.stderr); watching {
		flags.Progress = a.stages().Of("parsing")
		if _, typing := terminal(a.stdin); typing && input != "-" {
			flags.Confirm = a.askSystemName
		}
	}
	if flags.update != "" {
		return a.updateSpecification(input, flags)
	}
	d, err := a.engine(flags.reading).Generate(input, flags.GenerateOptions)
	if err != nil {
		return err
	}
	for _, line := range d.Unread() {
		a.inform("earsmith: %s", line)
	}
	// JSON is read by programs, which expect it even when it is empty.
	if len(d.Items)+len(d.Recommendations)+len(d.Units) > 0 || target.Name == "json" {
		if err := a.emitDraft(d, target.Name, flags.output); err != nil {
			return err
		}
	}
	if len(d.Items) == 0 {
		a.complain(source.Errorf(input, 0, "no behaviour was found that could be put into words"))
		return exitFailed
	}
	a.inform("%s", d.Summary())
	return nil
}

func (a *app) emitDraft(d *draft.Draft, format, output string) error {
	data, losses, err := engine.WriteDraft(d, format, a.files.Key(output))
	if err != nil {
		return err
	}
	if lost := spec.KindsOfLoss(losses); len(lost) > 0 {
		a.inform("earsmith: left out, as %s has no room for it: %s", format, strings.Join(lost, ", "))
	}
	return a.emitBytes(output, data)
}

// askSystemName offers a guess. Enter accepts it, and the end of input leaves it a guess.
func (a *app) askSystemName(guess string) string {
	fmt.Fprintf(a.stderr, "What is the system called? [%s] ", escape.Terminal(guess))
	answer, err := bufio.NewReader(a.stdin).ReadString('\n')
	if err != nil {
		fmt.Fprintln(a.stderr)
		return ""
	}
	return cmp.Or(strings.TrimSpace(answer), guess)
}
