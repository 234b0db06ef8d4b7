package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
)

// misuse is the error for a command line that is wrong. It points to the help.
func misuse(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s; see %q", fmt.Sprintf(format, args...), cmd.CommandPath()+" --help")
}

// takes checks the number of arguments. what names them: "one file".
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return misuse(cmd, "%s takes %s", cmd.Name(), what)
		}
		return nil
	}
}

// flagError words a fault in a flag, and names the flag or the command that was probably meant.
func flagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return misuse(cmd, "%v", err)
	}
	name := unknown.GetSpecifiedName()
	if unknown.GetSpecifiedShortnames() != "" && name != "o" {
		return misuse(cmd, "%v", err)
	}
	meant, owners := likeFlag(cmd, name), commandsWith(cmd.Root(), name)
	if meant == "" && len(owners) > 0 {
		return misuse(cmd, "%v; it is a flag of %s", err, strings.Join(owners, ", "))
	}
	if meant == "" && len(name) > 1 {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		meant = diag.Nearest(name, names)
	}
	if meant == "" {
		return misuse(cmd, "%v", err)
	}
	return fmt.Errorf("%w; did you mean --%s?", err, meant)
}

// likeFlag returns what does a flag's job in this command: "to" for "format", or "format json" for "json".
func likeFlag(cmd *cobra.Command, name string) string {
	if other := counterpart(name); cmd.Flags().Lookup(other) != nil {
		return other
	}
	for _, chooser := range []string{"format", "to"} {
		if flag := cmd.Flags().Lookup(chooser); flag != nil {
			if formats, ok := flag.Value.(*choice); ok && slices.Contains(formats.names, name) {
				return chooser + " " + name
			}
		}
	}
	return ""
}

// commandsWith names the commands that have a flag.
func commandsWith(root *cobra.Command, flag string) (names []string) {
	for _, cmd := range root.Commands() {
		if cmd.Flags().Lookup(flag) != nil {
			names = append(names, cmd.Name())
		}
	}
	return names
}

// pointToIn adds a hint for someone who named the code where the specifications go.
func pointToIn(err error) error {
	if none, ok := errors.AsType[*engine.NoSpecificationError](err); ok && len(none.Paths) > 0 {
		return fmt.Errorf("%w; folders of code go after --in", err)
	}
	return err
}

// counterpart returns the flag that does a like job in the other commands.
func counterpart(flag string) string {
	switch flag {
	case "format":
		return "to"
	case "to":
		return "format"
	case "layout":
		return "from"
	case "from":
		return "layout"
	case "output", "o":
		return "file"
	case "since":
		return "changed-since"
	case "changed-since":
		return "since"
	case "write":
		return "fix"
	case "dry-run":
		return "diff"
	}
	return ""
}
