package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/english"
)

type renumberFlags struct {
	engine.Options
	engine.Renumbering
	rename       string
	write, force bool
}

func (a *app) renumberCommand() *cobra.Command {
	var flags renumberFlags
	cmd := &cobra.Command{
		Use:   "renumber [SPEC...] [--in PATH...]",
		Short: "Close gaps in IDs or rename one, and update all that cites them",
		Long: `Give requirements new IDs, and update their criteria, the tasks, code and tests that cite them, and the lock file.

It prints a diff, and changes files only with --write, or when you agree at a terminal: all of them or none.
It exits 1, and changes nothing, if a citation is ambiguous or would come to mean another requirement.`,
		Example: `  earsmith renumber spec.md
  earsmith renumber spec.md --rename FR-7=FR-12 --write
  earsmith renumber --since HEAD --write`,
	}
	specs := searchFlags(cmd, &flags.Search)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.renumber(specs(args), &flags) }
	readingFlags(cmd, &flags.Options)
	lockFlag(cmd, &flags.Lock)
	set := cmd.Flags()
	set.StringVar(&flags.rename, "rename", "", "change one ID, given as `OLD=NEW`, instead of closing gaps")
	set.StringVar(&flags.Since, "since", "", "repair the citations whose numbers have shifted since the git revision `REV`")
	set.BoolVarP(&flags.write, "write", "w", false, "change the files")
	set.BoolVar(&flags.force, "force", false, "go on in spite of ambiguous or dangling citations, which stay as they are")
	cmd.MarkFlagsMutuallyExclusive("rename", "since")
	return cmd
}

func (a *app) renumber(paths []string, flags *renumberFlags) error {
	if flags.From, flags.To, _ = strings.Cut(flags.rename, "="); flags.rename != "" && (flags.From == "" || flags.To == "") {
		return errors.New("--rename takes the old and the new ID, as in FR-7=FR-12")
	}
	plan, err := a.engine(flags.Options).Renumber(paths, flags.Renumbering)
	if err != nil {
		return err
	}
	if err := a.emitDiff("", plan.Changes); err != nil {
		return err
	}
	for _, renaming := range plan.Renames {
		if item := renaming.Item; !renaming.Follows && len(plan.Changes) > 0 {
			a.inform("%s: %s → %s", item.Spec.Path(), item.Name, renaming.New)
		}
	}
	for _, note := range append(plan.Notes, plan.Obstacles...) {
		a.inform("%s:%d: %s", note.Path, note.Line, note.Message)
	}
	files := english.Counted(len(plan.Changes), "file")
	switch {
	case len(plan.Obstacles) > 0 && !flags.force:
		a.inform("changed nothing, because of %s; --force leaves such citations as they are",
			english.Counted(len(plan.Obstacles), "doubtful citation"))
		return exitFailed
	case len(plan.Changes) == 0:
		a.inform("nothing to change")
	case flags.write || a.confirm("Change "+files+"?"):
		if err := a.apply(plan.Changes...); err != nil {
			return err
		}
		a.inform("changed %s", files)
	default:
		a.inform("would change %s; add --write to do so", files)
	}
	return nil
}

// confirm asks a question, if someone at a terminal has seen the output.
func (a *app) confirm(question string) bool {
	_, typed := terminal(a.stdin)
	if _, seen := terminal(a.stdout); !typed || !seen {
		return false
	}
	fmt.Fprintf(a.stderr, "%s [y/N] ", question)
	answer, _ := bufio.NewReader(a.stdin).ReadString('\n') // the end of input is a no
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}
