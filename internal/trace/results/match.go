package results

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/trace/outline"
)

// Source is a file of the project. Tests is nil if it has none.
type Source struct {
	Path  string
	Tests *outline.Test
}

// Index gives each result to the test that fits it best. Runners spell a test's name in many ways, so names are compared
// by their words; and many tests share a name, so a result must also fit the test's groups and file.
type Index struct {
	Results []Result

	byName, bySuite map[string][]int
	// words holds all that each result says of itself.
	words []string
	// goFolders have Go tests, and are true if they have a go.mod too.
	goFolders map[string]bool
	bestFit   map[string]int
	// claims has the tests that fit each result best so far.
	claims  [][]claim
	owned   map[testKey][]int
	matched []bool
}

// testKey names a test, whichever reading of its file it comes from.
type testKey struct {
	file   string
	offset int
}

func keyOf(file string, test *outline.Test) testKey { return testKey{file, test.Span.Start} }

// claim is a test's claim to a result. Its evidence is compared in order.
type claim struct {
	test     testKey
	evidence [4]int
}

// How well a result's name fits a test's.
const (
	asTemplate = iota
	asPart
	asWhole
)

// NewIndex matches results with the tests of a project's files.
func NewIndex(results []Result, sources []Source) *Index {
	x := &Index{
		Results: results, byName: map[string][]int{}, bySuite: map[string][]int{}, goFolders: map[string]bool{}, bestFit: map[string]int{},
		claims: make([][]claim, len(results)), owned: map[testKey][]int{}, matched: make([]bool, len(results)),
	}
	for i, result := range results {
		x.words = append(x.words, words(strings.Join(result.Suites, " ")+" "+result.File+" "+result.Class+" "+result.Name))
		for _, key := range keys(result.Name) {
			if known := x.byName[key]; len(known) == 0 || known[len(known)-1] != i {
				x.byName[key] = append(known, i)
			}
		}
		for _, suite := range result.Suites {
			x.bySuite[words(suite)] = append(x.bySuite[words(suite)], i)
		}
	}
	for _, s := range sources {
		if folder := path.Dir(s.Path); strings.HasSuffix(s.Path, "_test.go") || path.Base(s.Path) == "go.mod" {
			x.goFolders[folder] = x.goFolders[folder] || path.Base(s.Path) == "go.mod"
		}
	}
	eachTest(sources, x.claimByName)
	unclaimed := x.where(func(i int) bool { return x.claims[i] == nil })
	eachTest(sources, func(file string, test *outline.Test) { x.claimByTemplate(unclaimed, file, test) })
	x.settle()
	broken := x.where(func(i int) bool { return x.claims[i] == nil && results[i].Outcome == Failed })
	eachTest(sources, func(file string, test *outline.Test) { x.blame(broken, file, test) })
	return x
}

func eachTest(sources []Source, visit func(file string, test *outline.Test)) {
	var walk func(file string, test *outline.Test)
	walk = func(file string, test *outline.Test) {
		if !test.Group {
			visit(file, test)
		}
		for _, child := range test.Children {
			walk(file, child)
		}
	}
	for _, s := range sources {
		if s.Tests != nil {
			walk(s.Path, s.Tests)
		}
	}
}

func (x *Index) where(holds func(result int) bool) []int {
	var found []int
	for i := range x.Results {
		if holds(i) {
			found = append(found, i)
		}
	}
	return found
}

// Of returns the indexes of the results of a test in a file, with those of its subtests.
func (x *Index) Of(file string, test *outline.Test) []int {
	found := slices.Clone(x.owned[keyOf(file, test)])
	for _, child := range test.Children {
		found = append(found, x.Of(file, child)...)
	}
	return found
}

// Matched reports whether a result is known to be that of some test.
func (x *Index) Matched(result int) bool { return x.matched[result] }

func (x *Index) claimByName(file string, test *outline.Test) {
	chain := test.Path()
	found := false
	for _, name := range slices.Compact([]string{fullName(chain), words(test.Name), words(test.Alias)}) {
		for _, i := range x.byName[name] {
			fit := asPart
			if isRunOf(x.Results[i].Name, name) {
				fit = asWhole
			}
			found = name != " " && x.claim(i, file, chain, fit, len(chain)) || found
		}
	}
	// node:test writes a test with subtests as a suite.
	for _, i := range x.bySuite[words(test.Name)] {
		if !found || x.Results[i].Class == "test" {
			x.claim(i, file, chain, asWhole, len(chain)+1)
		}
	}
}

// claimByTemplate claims the results whose names fit "adds %i", "eats <count>" or "opens ${door}".
func (x *Index) claimByTemplate(results []int, file string, test *outline.Test) {
	parts := literalParts(test.Name)
	if len(parts) == 0 || parts[0] == words(test.Name) {
		return
	}
	for _, i := range results {
		if containsInOrder(x.words[i], parts) {
			x.claim(i, file, test.Path(), asTemplate, len(strings.Join(parts, "")))
		}
	}
}

func fullName(chain []*outline.Test) string {
	var names []string
	for _, test := range chain {
		names = append(names, test.Name)
	}
	return words(strings.Join(names, " "))
}

// claim reports whether a result can be that of the last test of a chain. explained says how much of its name the chain covers.
func (x *Index) claim(i int, file string, chain []*outline.Test, fit, explained int) bool {
	said := x.words[i]
	unnamed := func(group *outline.Test) bool {
		return !containsInOrder(said, literalParts(group.Name)) && (group.Alias == "" || !strings.Contains(said, words(group.Alias)))
	}
	if !x.fitsFile(i, file) || !fitsClass(x.Results[i].Class, file, chain) || slices.ContainsFunc(chain[:len(chain)-1], unnamed) {
		return false
	}
	c := claim{keyOf(file, chain[len(chain)-1]), [...]int{fit, 0, explained, 0}}
	// A Go test's name is unique in its package, which is all that its result names.
	if extension := path.Ext(file); extension == ".txtar" {
		c.evidence[0] = asWhole
	} else if extension != ".go" {
		c.evidence[1], c.evidence[3] = namedTail(said, file), namedFolders(said, file, fullName(chain))
	}
	order := 1
	if best := x.claims[i]; best != nil {
		order = slices.Compare(c.evidence[:], best[0].evidence[:])
	}
	if order > 0 {
		x.claims[i] = []claim{c}
	} else if order == 0 && x.claims[i][len(x.claims[i])-1] != c {
		x.claims[i] = append(x.claims[i], c)
	}
	return true
}

// settle gives out the results. One that fits tests in several files equally counts only if each of those
// files has a result of that name, and all ended alike.
func (x *Index) settle() {
	alike := map[string][]Outcome{}
	for i, said := range x.words {
		alike[said] = append(alike[said], x.Results[i].Outcome)
	}
	for i, claims := range x.claims {
		files := len(slices.CompactFunc(slices.Clone(claims), func(a, b claim) bool { return a.test.file == b.test.file }))
		if outcomes := alike[x.words[i]]; files > 1 && (len(outcomes) < files || slices.Min(outcomes) != slices.Max(outcomes)) {
			continue
		}
		for _, c := range claims {
			x.owned[c.test], x.matched[i] = append(x.owned[c.test], i), true
		}
	}
}

// blame gives a test with no result the failure of its whole file or package, which did not build or load.
func (x *Index) blame(failures []int, file string, test *outline.Test) {
	if len(failures) == 0 || len(x.Of(file, test)) > 0 {
		return
	}
	for _, i := range failures {
		result := &x.Results[i]
		whole := namedTail(x.words[i], file) > 0 && (result.Name == "" || namedTail(words(result.Name), file) > 0)
		if path.Ext(file) == ".go" {
			whole = result.Class != "" && (result.Name == "" || result.Name == "TestMain") && x.fitsFile(i, file)
		}
		if whole {
			x.owned[keyOf(file, test)] = append(x.owned[keyOf(file, test)], i)
		}
	}
}
