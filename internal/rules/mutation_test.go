package rules

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

// TestGarbledSystemsGetSoundFindings drops, repeats and swaps words in the test projects.
func TestGarbledSystemsGetSoundFindings(t *testing.T) {
	data, err := os.ReadFile("testdata/systems.txt")
	if err != nil {
		t.Fatal(err)
	}
	r, projects := rand.New(rand.NewPCG(3, 3)), strings.Split(string(data), "\n=== ")[1:]
	for range 1500 {
		_, files, _ := strings.Cut(projects[r.IntN(len(projects))], "\n")
		lines := strings.Split(files, "\n")
		for i, line := range lines {
			line, _, _ = strings.Cut(line, "  <- ")
			if lines[i] = line; !strings.HasPrefix(line, "--- ") && r.IntN(2) == 0 {
				lines[i] = garbled(r, strings.Split(line, " "), strings.Fields(files))
			}
		}
		_, results := checkProject(t, strings.Join(lines, "\n"))
		for _, result := range results {
			for _, f := range result.Findings {
				if f.Message == "" || f.Span.Start < 0 || f.Span.Start > f.Span.End || f.Span.End > len(result.File.Text) {
					t.Fatalf("malformed finding %+v in\n%s", f, result.File.Text)
				}
			}
		}
	}
}

func garbled(r *rand.Rand, words, others []string) string {
	switch i, j := r.IntN(len(words)), r.IntN(len(words)); r.IntN(4) {
	case 0:
		words = slices.Delete(words, i, min(i+1+r.IntN(3), len(words)))
	case 1:
		words[i], words[j] = words[j], words[i]
	case 2:
		words = words[:i]
	default:
		words = slices.Insert(words, i, strings.ReplaceAll(others[r.IntN(len(others))], "---", "-"))
	}
	return strings.Join(words, " ")
}
