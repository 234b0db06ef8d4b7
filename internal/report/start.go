package report

import (
	"bufio"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
)

// manyFindings is the number of errors and warnings that no longer fit on a screen or two.
const manyFindings = 10

// writeWhereToStart names the worst files and rules of a run with many findings, and the command for the rest.
func writeWhereToStart(out *bufio.Writer, run *lint.Run, opts Options) {
	files, rules := map[string]diag.Counts{}, map[string]diag.Counts{}
	total, fixable := 0, 0
	for _, result := range run.Results {
		for i := range result.Findings {
			f := &result.Findings[i]
			if f.Severity == diag.Info || f.Retold || f.Tally != "" && tallies(run, opts) {
				continue
			}
			file, rule := files[result.File.Path], rules[f.Rule]
			file[f.Severity]++
			rule[f.Severity]++
			files[result.File.Path], rules[f.Rule], total = file, rule, total+1
			if fix := fixOf(result.File, f); fix != nil && !fix.Unsafe {
				fixable++
			}
		}
	}
	if total < manyFindings {
		return
	}
	line := func(label, text string) {
		fmt.Fprintf(out, "  %s %s\n", opts.paint(faint, label), escape.Terminal(text))
	}
	fmt.Fprintln(out, opts.paint(bold, "Where to start"))
	line("files:", worst(files))
	line("rules:", worst(rules))
	if fixable > 0 {
		line("mend: ", fmt.Sprintf("add --fix to mend %d of these", fixable))
	}
	if fixable < total {
		line("later:", "add --write-baseline baseline.json to accept the rest; --baseline baseline.json then shows only new findings")
	}
	out.WriteByte('\n')
}

// worst lists the three names with the most errors, and then warnings.
func worst(counts map[string]diag.Counts) string {
	const shown = 3
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b][diag.Error]-counts[a][diag.Error], counts[b][diag.Warning]-counts[a][diag.Warning], cmp.Compare(a, b))
	})
	names = names[:min(len(names), shown)]
	for i, name := range names {
		names[i] = fmt.Sprintf("%s (%s)", name, foundIn(Summary{Errors: counts[name][diag.Error], Warnings: counts[name][diag.Warning]}))
	}
	return strings.Join(names, ", ")
}
