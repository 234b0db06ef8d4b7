package engine

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// madeProject returns a specification, and a project of so many lines whose words are skewed as those of real code are.
func madeProject(requirements, lines int) map[string]string {
	random := rand.New(rand.NewPCG(1, 2))
	zipf := rand.NewZipf(random, 1.1, 8, 5000)
	word := func() string {
		var text []byte
		for n := zipf.Uint64() + 100; n > 0; n /= 18 {
			text = append(text, "bcdfghklmnprstvwxz"[n%18], "aeiou"[n%5])
		}
		return string(text) + "k"
	}
	files := map[string]string{}
	var specification strings.Builder
	const perFile, perFunction = 250, 10
	for i := range lines / perFile {
		var text strings.Builder
		name := fmt.Sprintf("src/%s/%s_%d.py", word(), word(), i)
		if i%3 == 0 {
			name = fmt.Sprintf("tests/test_%s_%d.py", word(), i)
		}
		for j := range perFile / perFunction {
			a, b, c, wait := word(), word(), word(), 2+random.IntN(90)
			prefix := map[bool]string{true: "test_"}[i%3 == 0]
			fmt.Fprintf(&text, "%s_%s_TIMEOUT_SECONDS = %d\n\n# Handles the %s of a %s.\ndef %s%s_%s(%s: int) -> int:\n", strings.ToUpper(a), strings.ToUpper(b), wait, c, word(), prefix, a, b, c)
			fmt.Fprintf(&text, "    %s = %s_%s(%s, %s.%s)\n    if %s > %d:\n", word(), word(), word(), c, word(), word(), c, random.IntN(500))
			fmt.Fprintf(&text, "        raise ValueError(\"The %s has no %s\")\n    %s.%s(%s)\n    return %s\n\n", a, c, word(), word(), word(), word())
			if n := i*perFile/perFunction + j; n%(max(lines/perFunction/requirements, 1)) == 0 || lines/perFunction < requirements {
				fmt.Fprintf(&specification, "FR-%d: When the %s %s has waited for a timeout of %d seconds, the plant shall show \"The %s has no %s\" in `%s_%s`.\n", n+1, a, b, wait, a, word(), a, b)
			}
		}
		files[name] = text.String()
	}
	files["spec.ears"] = specification.String()
	return files
}

func BenchmarkSuggest2000RequirementsOverAMillionLines(b *testing.B) {
	files := madeProject(2000, 1_000_000)
	for b.Loop() {
		if traced, err := engineOn(files).Trace([]string{"spec.ears"}, Tracing{Suggest: true}); err != nil || len(traced.Rows) != 2000 {
			b.Fatal(err)
		}
	}
}

func BenchmarkVerify2000RequirementsOverAMillionLines(b *testing.B) {
	files := madeProject(2000, 1_000_000)
	for b.Loop() {
		if run, err := engineOn(files).Verify([]string{"spec.ears"}, Verification{}); err != nil || run.Results[0].Requirements != 2000 {
			b.Fatal(err)
		}
	}
}

func BenchmarkFindIn10000Requirements(b *testing.B) {
	files := map[string]string{"spec.ears": madeProject(10_000, 100_000)["spec.ears"]}
	for b.Loop() {
		if found, err := engineOn(files).Find(nil, Finding{Words: []string{"timeout", "shown"}}); err != nil || len(found.Matches) != 10_000 {
			b.Fatal(err)
		}
	}
}
