package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/source"
)

type traceFlags struct {
	engine.Options
	engine.Tracing
	formatFlags
	minCoverage     percentage
	strict, verbose bool
}

func (a *app) traceCommand() *cobra.Command {
	var flags traceFlags
	cmd := &cobra.Command{
		Use:   "trace [SPEC...] [--in PATH...]",
		Short: "Link requirements to the tasks, code and tests that cite them",
		Long: `Show whether each requirement is unplanned, planned, implemented, tested, passing or failing.

A citation is an ID in a comment, a test's name or a tag (FR-1, TestFR1_Locks, @FR-1),
or numbers after "Requirement" or "Req" (_Requirements: 1.1, 2.3-2.5_).
Where the code cites nothing, --suggest proposes links, which count once they are accepted.
It exits 1 below --min-coverage; with --strict, also for a failing requirement, a suspect link or a faulty reference.`,
		Example: `  earsmith trace
  earsmith trace spec.md --in src tests
  go test -json ./... | earsmith trace --results - --min-coverage 90 --strict
  earsmith trace --accept
  earsmith trace --suggest
  earsmith trace --link FR-2=tests/test_door.py:40
  earsmith trace --format csv -o matrix.csv`,
	}
	specs := searchFlags(cmd, &flags.Search)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return a.trace(specs(args), &flags) }
	flags.add(cmd, report.TraceFormats())
	readingFlags(cmd, &flags.Options)
	resultsFlag(cmd, &flags.Results)
	lockFlag(cmd, &flags.Lock)
	set := cmd.Flags()
	set.Var(&flags.minCoverage, "min-coverage", "exit 1 unless a test (with --results, a passing one) cites this share of the requirements")
	set.StringSliceVar(&flags.Accept, "accept", nil, "record in the lock file that the links were reviewed; --accept=`IDS` for some only")
	set.Lookup("accept").NoOptDefVal = engine.AcceptAll
	set.BoolVar(&flags.Suggest, "suggest", false, "propose tests and code for each requirement; with --accept, link the likely ones")
	set.StringArrayVar(&flags.Link, "link", nil,
		"link a requirement to a test or declaration in the lock file, as `ID=PATH:LINE`; may be repeated")
	set.StringArrayVar(&flags.Unlink, "unlink", nil,
		"take a link out of the lock file, as `ID=PATH`, with :LINE for one of several; may be repeated")
	set.BoolVar(&flags.strict, "strict", false, "exit 1 for a failing requirement, a suspect link or a faulty reference too")
	set.BoolVarP(&flags.verbose, "verbose", "v", false, "list every link, and the criteria")
	return cmd
}

func (a *app) trace(paths []string, flags *traceFlags) error {
	if last := len(paths) - 1; slices.Contains(flags.Accept, engine.AcceptAll) && last >= 0 && a.files.Lacks(paths[last]) {
		return source.Errorf(paths[last], 0, "no such file or directory; to accept one requirement, write --accept=ID")
	}
	options, err := a.reportOptions(flags.output)
	if err != nil {
		return err
	}
	options.Verbose, flags.Progress = flags.verbose, a.stages()
	traced, err := a.engine(flags.Options).Trace(paths, flags.Tracing)
	if err != nil {
		return pointToIn(err)
	}
	if err := a.check(a.reportAt(flags.output)); err != nil {
		return err
	}
	for _, name := range traced.Uncitable {
		a.inform("left out %s, whose requirements have no IDs", name)
	}
	if traced.Relock != nil {
		if err := a.apply(*traced.Relock); err != nil {
			return err
		}
	}
	if len(flags.Accept) > 0 {
		a.inform("accepted the links of %s in %s", english.Counted(traced.Accepted, "new or changed requirement"), traced.LockPath)
	}
	if traced.Linked+traced.Unlinked+len(flags.Link) > 0 {
		a.inform("added %s to %s, and took out %d", english.Counted(traced.Linked, "link"), traced.LockPath, traced.Unlinked)
	}
	for _, err := range traced.Unreadable {
		a.inform("earsmith: not searched for suggestions: %s", err)
	}
	matrix := report.Traced{Matrix: traced.Matrix, MinCoverage: float64(flags.minCoverage)}
	if err := a.emit(flags.output, func(w io.Writer) error { return report.Trace(w, flags.format, matrix, options) }); err != nil {
		return err
	}
	if !isStdout(flags.output) {
		a.inform("%s: %s; wrote %s", matrix.Status(), english.Counted(len(matrix.Requirements()), "requirement"), flags.output)
	}
	if status := matrix.Status(); status == diag.Fail || status == diag.Warnings && flags.strict {
		return exitFailed
	}
	return nil
}

// pathList is a flag that also takes the plain arguments right after it, as in "--in src tests".
type pathList struct {
	cmd   *cobra.Command
	paths *[]string
	// from counts the plain arguments before its first use.
	from int
}

func (l *pathList) String() string { return "" }
func (l *pathList) Type() string   { return "PATH" }

func (l *pathList) Set(value string) error {
	if len(*l.paths) == 0 {
		l.from = l.cmd.Flags().NArg()
	}
	*l.paths = append(*l.paths, value)
	return nil
}

// searchFlags adds --in and --exclude. The function that it returns takes the plain arguments,
// gives those after --in to the search, and returns the specifications.
func searchFlags(cmd *cobra.Command, search *engine.Search) func(args []string) []string {
	in := &pathList{cmd: cmd, paths: &search.In}
	cmd.Flags().Var(in, "in", "search these files and folders for citations, not the current folder; takes every path after it")
	excludeFlag(cmd, search)
	return func(args []string) []string {
		if len(search.In) == 0 {
			return args
		}
		search.In = append(search.In, args[in.from:]...)
		return args[:in.from]
	}
}

func excludeFlag(cmd *cobra.Command, search *engine.Search) {
	cmd.Flags().StringArrayVar(&search.Exclude, "exclude", nil, "leave out the files and folders that match `GLOB`; may be repeated")
}

func resultsFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "results", nil,
		"read JUnit XML, Robot's output.xml or \"go test -json\" from `PATH`: a file, a folder or \"-\"; may be repeated")
}

func lockFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "lock", "", "use the lock file `FILE`, not the nearest earsmith.lock")
}

// percentage is a flag from 0 to 100.
type percentage float64

func (p *percentage) String() string { return fmt.Sprint(float64(*p)) }
func (p *percentage) Type() string   { return "PERCENT" }

func (p *percentage) Set(text string) error {
	value, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if inRange := value >= 0 && value <= 100; err != nil || !inRange {
		return errors.New("give a number from 0 to 100")
	}
	*p = percentage(value)
	return nil
}
