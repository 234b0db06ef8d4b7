package convert

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/gherkin"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
	"pgregory.net/rapid"
)

// anyStatement draws valid EARS whose words are awkward for Markdown, tables and Gherkin.
func anyStatement() *rapid.Generator[string] {
	things := rapid.SampledFrom([]string{
		"the door", "the `a|b` flag", "the *starred* item", "the <b> tag", "the snake_case_name", "the _private_ field", "the R&amp;D cost",
		`the "WHEN, shall" label`, "the path C:\\tmp\\*", "item #4", "the @home tag", "the 日本語 name", "the [beta](plan) list", "the a | b pair", "the ~old~ value",
	})
	return rapid.Custom(func(t *rapid.T) string {
		var clauses []syntax.Clause
		for kind, predicate := range []string{" is fitted", " is open", " changes", " exceeds 2,500 ms"} {
			if rapid.Bool().Draw(t, "has clause") {
				clauses = append(clauses, syntax.NewClause(syntax.ClauseKind(kind), things.Draw(t, "condition")+predicate))
			}
		}
		actions := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) string {
			return rapid.SampledFrom([]string{"display ", "store ", "delete "}).Draw(t, "verb") + things.Draw(t, "object")
		}), 1, 3).Draw(t, "actions")
		system := rapid.SampledFrom([]string{"the system", "the Plugin_Manager", "the pumps", "Acme"}).Draw(t, "system")
		sentence := syntax.NewSentence(clauses, system, rapid.Bool().Draw(t, "negated"), strings.Join(actions, " and "))
		tag := rapid.SampledFrom([]string{"", " [CLARIFY: how fast | when?]", " [NEEDS CLARIFICATION: which *one*?]"}).Draw(t, "tag")
		return sentence.Print(syntax.Case(rapid.IntRange(0, 1).Draw(t, "case"))) + tag
	})
}

// meanings returns the clauses, system, responses and tags of each statement, in sorted order.
func meanings(doc *spec.Document) []string {
	var all []string
	for _, r := range doc.Requirements {
		s := r.Statement.Syntax.First()
		all = append(all, fmt.Sprintf("%q %q %v %q %q",
			each(s.Clauses, func(c syntax.Clause) string { return c.Kind.String() + " " + c.Body.Text }), s.System.Text, s.Negated(),
			each(s.Responses, func(p syntax.Phrase) string { return p.Text }),
			each(r.Statement.Syntax.Annotations, func(a syntax.Annotation) string { return a.Text })))
	}
	slices.Sort(all)
	return all
}

// Verifies ESM-18.
func TestEveryTextFormatKeepsTheMeaning(t *testing.T) {
	ears := Targets()[0]
	read := func(target Target, data []byte) *spec.Document {
		doc, _, err := target.read("spec"+target.Extension, data)
		if err != nil {
			t.Fatalf("%v in:\n%s", err, data)
		}
		return doc
	}
	for _, target := range slices.DeleteFunc(Targets(), func(t Target) bool { return t.IsPicture }) {
		if target.Name == "json" {
			continue
		}
		for seed := range 40 {
			original := read(ears, []byte(strings.Join(rapid.SliceOfN(anyStatement(), 1, 5).Example(seed), "\n")))
			there, err := Run(original, Options{To: target.Name})
			if err != nil {
				t.Fatal(err)
			}
			back, err := Run(read(target, there.Output), Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got, want := meanings(read(ears, back.Output)), meanings(original); !slices.Equal(got, want) || back.Count(rewrite.Failed) > 0 {
				t.Fatalf("through %s, seed %d:\n got %s\nwant %s\n%s", target.Name, seed, got, want, there.Output)
			}
		}
	}
}

// The requirements that are not read back from a feature file would come back whole.
func TestPlainRequirementsNeedNoReadingBack(t *testing.T) {
	feature, _ := TargetNamed("gherkin")
	for seed := range 100 {
		statements := rapid.SliceOfN(anyStatement(), 1, 5).Example(seed)
		for i := range statements {
			if seed%2 == 0 {
				statements[i] = fmt.Sprintf("A-%d: %s", i+1, statements[i])
			}
		}
		result := run(t, "a.ears", strings.Join(statements, "\n"), Options{To: feature.Name})
		back, _, err := feature.read("a.feature", result.Output)
		if err != nil {
			t.Fatal(err)
		}
		for i, r := range result.Document.Requirements {
			twin := back.Requirements[i]
			lost := withoutOutlines(r).LostIn(twin, func(string) bool { return false })
			if !gherkin.IsPlain(r) || lost != nil || twin.Statement.Text.Plain != r.Statement.Text.Plain {
				t.Fatalf("seed %d: %s is not plain, or loses %v in:\n%s", seed, r.Name(), lost, result.Output)
			}
		}
	}
}
