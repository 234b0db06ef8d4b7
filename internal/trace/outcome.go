package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/cite"
	"github.com/earsmith/earsmith/internal/trace/outline"
	"github.com/earsmith/earsmith/internal/trace/results"
)

// readResultNames finds the IDs in the tags of results, and in their names, which a table or a loop may have put together.
func (b *builder) readResultNames() {
	if b.results == nil {
		return
	}
	b.named = map[int][]*Item{}
	inName := cite.Context{InTestName: func(int) bool { return true }}
	for i, result := range b.results.Results {
		// Each tag has a line to itself, so that no range runs from one to the next.
		text := strings.Join(append([]string{result.Name}, result.Tags...), "\n")
		citations := b.index.vocabulary.Scan(text, inName)
		if len(citations) == 0 {
			continue
		}
		f := source.FromString(cmp.Or(result.File, result.Class+"/"+result.Name), text)
		place := b.index.placeOf(f, false)
		for _, citation := range citations {
			r := &Reference{Citation: citation, File: f}
			place.resolve(r)
			b.named[i] = append(b.named[i], r.Targets...)
		}
	}
}

// outcome returns how the tests around a citation ended.
func (b *builder) outcome(r *Reference, target *Item) results.Outcome {
	if b.results == nil {
		return results.NotRun
	}
	runs, known := b.ofTest[r.Test]
	if !known {
		runs = b.runsOf(r)
		b.ofTest[r.Test] = runs
	}
	// In a table of cases, one that is named for this requirement answers for it, whatever the other rows did.
	own := slices.DeleteFunc(slices.Clone(runs), func(i int) bool { return !slices.Contains(b.named[i], target) })
	if len(own) > 0 && !r.Test.Group && (r.Span().Start >= r.Test.NameSpan.Start || r.accepted != nil) {
		runs = own
	}
	outcome := results.NotRun
	for _, i := range runs {
		outcome = max(outcome, b.results.Results[i].Outcome)
		b.claimed[claim{target, i}], b.counted[i] = true, true
	}
	return outcome
}

// runsOf returns the results of the tests around a citation, and reports those tests that have none.
func (b *builder) runsOf(r *Reference) []int {
	var runs []int
	var missing []string
	for _, test := range r.Test.Runnable() {
		found := b.results.Of(r.File.Path, test)
		if runs = append(runs, found...); len(found) == 0 && (!r.Test.Group || !runsOnRequest(test)) {
			missing = append(missing, strconv.Quote(test.Name))
		}
	}
	if len(missing) > 0 {
		b.noResult = append(b.noResult,
			r.problem(NoResult, fmt.Sprintf("%s is cited, but the results lack %s", r.Written(), abridged(missing))))
	} else if len(runs) == 0 {
		b.testless = append(b.testless, r)
	}
	return runs
}

// runsOnRequest reports what "go test" leaves out by default.
func runsOnRequest(test *outline.Test) bool {
	return strings.HasPrefix(test.Name, "Benchmark") || strings.HasPrefix(test.Name, "Example")
}

// resultProblems returns the cited tests with no result, and the failures that would otherwise go unseen.
func (b *builder) resultProblems() []Problem {
	if b.results == nil {
		return nil
	}
	problems := b.noResult
	// A helper in a test folder needs no result, unless it is all that makes a requirement tested.
	for _, r := range b.testless {
		if slices.ContainsFunc(r.Targets, func(item *Item) bool { return b.rows[item] != nil && b.rows[item].State == Tested }) {
			problems = append(problems, r.problem(NoResult, r.Written()+" is cited, but no test that has a result was found here"))
		}
	}
	cited, hasFailedPart := map[int]bool{}, map[[2]string]bool{}
	for _, runs := range b.ofTest {
		for _, i := range runs {
			cited[i] = true
		}
	}
	for _, result := range b.results.Results {
		if cut := strings.LastIndexByte(result.Name, '/'); cut > 0 && result.Outcome == results.Failed {
			hasFailedPart[[2]string{result.Class, result.Name[:cut]}] = true
		}
	}
	for i, result := range b.results.Results {
		p := Problem{Fault: Unmatched, Path: result.Path, Position: source.Position{Line: result.Line, Column: 1}, Written: result.Title()}
		switch {
		case result.Outcome != results.Failed || b.counted[i] || len(b.named[i]) > 0 || hasFailedPart[[2]string{result.Class, result.Name}]:
			continue
		case result.Name == "":
			p.Message = p.Written + " failed outside its tests; it may not have been built or loaded"
		case !b.results.Matched(i):
			p.Message = p.Written + " failed, and it is not known which test in the searched files that is"
		case cited[i]:
			p.Message = p.Written + " failed in a test that cites requirements, and names none of them"
		default:
			continue
		}
		problems = append(problems, p)
	}
	return problems
}

// linkUnclaimedResults links each result that names a requirement, where no test in the sources has.
func (b *builder) linkUnclaimedResults() {
	if b.results == nil {
		return
	}
	for i, result := range b.results.Results {
		for _, target := range b.named[i] {
			if target.Spec.Selected && !b.claimed[claim{target, i}] {
				b.add(target, Link{
					Kind: InTest, Path: result.Path, Line: result.Line, Name: strings.TrimSpace(result.Name), Outcome: result.Outcome,
				})
			}
		}
	}
}
