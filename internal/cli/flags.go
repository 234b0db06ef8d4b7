package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// choice is a flag that takes one of a few names.
type choice struct {
	names   []string
	current string
	store   func(string)
}

func (c *choice) String() string { return c.current }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.names, value) {
		if nearest := diag.Nearest(value, c.names); nearest != "" {
			return fmt.Errorf("did you mean %q?", nearest)
		}
		return fmt.Errorf("choose from %s", strings.Join(c.names, ", "))
	}
	c.current = value
	c.store(value)
	return nil
}

// choiceFlag adds a flag that takes one of some names, with completion. What target holds is the default.
func choiceFlag[T ~string](cmd *cobra.Command, target *T, name, usage string, names []string) {
	addChoice(cmd, name, usage, &choice{names, string(*target), func(value string) { *target = T(value) }})
}

func addChoice(cmd *cobra.Command, name, usage string, c *choice) {
	cmd.Flags().Var(c, name, usage+": "+strings.Join(c.names, ", "))
	// It fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.names, cobra.ShellCompDirectiveNoFileComp))
}

// readingFlags adds the flags of every command that reads specifications.
func readingFlags(cmd *cobra.Command, options *engine.Options) {
	choiceFlag(cmd, &options.Layout, "layout", "read in this layout instead of detecting it", spec.LayoutNames())
	settingsFlags(cmd, options)
}

// settingsFlags adds the flags that say which settings apply.
func settingsFlags(cmd *cobra.Command, options *engine.Options) {
	cmd.Flags().StringVar(&options.Config, "config", "", "take the settings from `FILE`, not from the nearest .earsmith.yaml")
	encodingFlag(cmd, options)
	cmd.Flags().StringVar(&options.StdinName, "stdin-name", "", "treat standard input as the file at `PATH`")
	cmd.Flags().StringArrayVar(&options.Sheets, "sheet", nil, "read only the sheet `NAME` of a workbook; may be repeated")
	cmd.Flags().StringArrayVar(&options.Columns, "column", nil,
		"take the statements from the column `NAME`, or another field as in id=Key; may be repeated")
}

func encodingFlag(cmd *cobra.Command, options *engine.Options) {
	cmd.Flags().Func("encoding", "read text files in the encoding `NAME`, such as windows-1252, not as UTF-8", func(name string) error {
		options.Encoding = source.Encoding(name)
		return options.Encoding.Check()
	})
}

// checkingFlags adds the flags of every command that runs the rules.
func checkingFlags(cmd *cobra.Command, options *engine.Options) {
	profileFlag(cmd, options)
	addChoice(cmd, "preset", "switch on more rules; may be repeated", &choice{
		names: lint.Presets(), store: func(value string) { options.Presets = append(options.Presets, value) },
	})
}

func profileFlag(cmd *cobra.Command, options *engine.Options) {
	choiceFlag(cmd, &options.Profile, "profile", "hold files to this house style, not their layout's", spec.LayoutNames())
}

// outputFlag adds -o, and --force for it.
func outputFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "output", "o", "", "write to `FILE` instead of standard output")
	cmd.Flags().Bool("force", false, "let an output replace any file but an input")
}

// flag returns the value of a flag of the running command, or "" if it has none of that name.
func (a *app) flag(name string) string {
	if flag := a.command.Flags().Lookup(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}

// engine returns an engine on the user's files.
func (a *app) engine(options engine.Options) *engine.Engine {
	options.Stdin = a.stdin
	a.lastEngine = engine.New(a.files, options)
	return a.lastEngine
}
