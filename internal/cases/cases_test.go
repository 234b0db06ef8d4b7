package cases

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

var update = flag.Bool("update", false, "rewrite the expected lines in testdata")

func documentOf(statements ...string) *spec.Document {
	doc := new(spec.Document)
	for i, text := range statements {
		r := &spec.Requirement{ID: source.Unplaced(fmt.Sprintf("R-%d", i+1)), Statement: spec.NewStatement(source.Unplaced(text))}
		doc.Requirements = append(doc.Requirements, r)
	}
	return doc
}

// tableOf returns the table of the first statement, among the others.
func tableOf(statements ...string) Table {
	doc := documentOf(statements...)
	return NewSet(doc).Table(doc.Requirements[0], doc.Requirements[0].Statement.Syntax.First())
}

// checkExamples reads paragraphs of statements, each followed by the indented lines that they are to give.
func checkExamples(t *testing.T, path string, derive func(statements []string) []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var paragraphs []string
	for paragraph := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
		given, _, _ := strings.Cut(paragraph, "\n  ")
		got := given + "\n  " + strings.Join(derive(strings.Split(given, "\n")), "\n  ")
		if paragraphs = append(paragraphs, got); got != paragraph && !*update {
			t.Errorf("got\n%s\nwant\n%s", got, paragraph)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(paragraphs, "\n\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTables(t *testing.T) {
	checkExamples(t, "testdata/tables.txt", func(statements []string) []string {
		table := tableOf(statements...)
		lines := table.Notes
		for _, c := range table.Cases {
			truths := strings.NewReplacer("true", "Y", "false", "N", " ", "").Replace(fmt.Sprint(c.Holds))
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", truths, c.Kind, c, strings.Join(c.From, " "))))
		}
		return lines
	})
}

func TestPastALimitOnlyTheNormalCaseIsGiven(t *testing.T) {
	pumps := func(n int) string {
		parts := make([]string, n)
		for i := range parts {
			parts[i] = fmt.Sprintf("the pump P%d is running", i)
		}
		return "WHILE " + strings.Join(parts, " or ") + ", the plant SHALL report the flow."
	}
	if table := Of(syntax.Parse(pumps(MostConditions)).First()); len(table.Cases) != MostConditions+1 || table.Notes != nil {
		t.Errorf("at the limit: %d cases, notes %q", len(table.Cases), table.Notes)
	}
	for _, n := range []int{MostConditions + 1, 5000} {
		table := Of(syntax.Parse(pumps(n)).First())
		if len(table.Cases) != 1 || len(table.Conditions) != 1 || !strings.Contains(table.Notes[0], "past the limit of 12 conditions") {
			t.Errorf("%d conditions: %d cases, notes %q", n, len(table.Cases), table.Notes)
		}
	}
}

func FuzzTable(f *testing.F) {
	for _, path := range []string{"testdata/tables.txt", "testdata/criteria.txt"} {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if strings.Contains(line, "SHALL") {
				f.Add(line)
			}
		}
	}
	f.Fuzz(checkWhole)
}

func checkWhole(t *testing.T, text string) {
	if spec.NewStatement(source.Unplaced(text)) == nil {
		return
	}
	sentence, table := syntax.Parse(text).First(), tableOf(text, text+" and is not", strings.Replace(text, " is ", " is not ", 1))
	Verify(sentence, "")
	Doubts(sentence)
	Exception(sentence, "the file is too large")
	for _, c := range table.Cases {
		if len(c.Holds) != len(table.Conditions) || len(c.Then) == 0 {
			t.Errorf("%q: a case is not whole: %+v", text, c)
		}
	}
	if len(table.Criteria()) == 0 || len(table.Cases) > 0 && len(table.Scenarios(false)) == 0 {
		t.Errorf("%q has no criterion", text)
	}
}

func TestCriteria(t *testing.T) {
	checkExamples(t, "testdata/criteria.txt", func(statements []string) []string {
		var lines []string
		table := tableOf(statements...)
		for _, criterion := range table.Criteria() {
			if lines = append(lines, criterion.Text.Plain); !table.IsSetUpBy(&criterion) && len(table.Cases) > 0 {
				t.Errorf("%q is not known for one of its own", criterion.Text.Plain)
			}
		}
		return lines
	})
}

func TestVerification(t *testing.T) {
	checkExamples(t, "testdata/verification.txt", func(statements []string) []string {
		return []string{Verify(syntax.Parse(statements[0]).First(), "").String()}
	})
}

// Whatever words come in whatever order, there is a table and no panic.
func TestAnyWords(t *testing.T) {
	words := strings.Fields(`the a no not user file load is are has exceeds fails to load and or nor neither either but unless while between outside
		within for after during before without more than at least 0 5 2^32 -3 kg % seconds times files old , : ; ( ) $ + allow let accept valid that be`)
	random := rand.New(rand.NewPCG(1, 17))
	some := func() string {
		picked := make([]string, 1+random.IntN(9))
		for i := range picked {
			picked[i] = words[random.IntN(len(words))]
		}
		return strings.Join(picked, " ")
	}
	check := func(text string) {
		defer func() {
			if cause := recover(); cause != nil {
				t.Fatalf("%q: %v\n%s", text, cause, debug.Stack())
			}
		}()
		checkWhole(t, text)
	}
	for range 3000 {
		check([]string{"WHEN " + some() + ", the", "IF the " + some() + ", THEN the", "The"}[random.IntN(3)] + " app SHALL " + some())
	}
	// The same in the slots of each recipe.
	openings := map[string]string{
		"triggered": "WHEN rain falls, the app SHALL", "allowed": "Users SHALL be able to", "forbidden": "Users SHALL NOT",
	}
	for _, section := range slices.Sorted(maps.Keys(recipes())) {
		for _, r := range slices.Repeat(recipes()[section], 20) {
			text := cmp.Or(openings[section], "The page SHALL")
			for _, e := range r.pattern {
				if e.slot != "" {
					text += " " + []string{some(), words[random.IntN(len(words))], "the files"}[random.IntN(3)]
				} else {
					text += " " + e.words[random.IntN(len(e.words))]
				}
			}
			check(text)
		}
	}
}
