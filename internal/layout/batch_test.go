package layout

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// someRequirements returns requirements of several patterns in a few areas, in no order.
func someRequirements(random *rand.Rand, n, areas int) []*spec.Requirement {
	forms := []string{"The washer SHALL spin %d times.", "WHEN the lid opens, the washer SHALL beep %d times.",
		"IF the pump fails, THEN the washer SHALL blink %d times."}
	all := make([]*spec.Requirement, n)
	for i := range all {
		figure := random.IntN(1e6)
		all[i] = &spec.Requirement{
			Title: source.Unplaced(fmt.Sprint("Signal ", figure)), Area: fmt.Sprint("Part ", random.IntN(areas)),
			Statement: spec.NewStatement(source.Unplaced(fmt.Sprintf(forms[random.IntN(len(forms))], figure))),
		}
	}
	return all
}

func TestBatchGivesWhatOneInsertAfterAnotherDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, layout := range []spec.Layout{spec.Table, spec.Kiro, spec.SpecKit, spec.OpenSpec, spec.Plain, spec.Canonical} {
		for round := range 30 {
			old, added := someRequirements(random, 1+round%4, 2), someRequirements(random, 8, 4)
			for _, r := range added {
				switch layout {
				case spec.Kiro: // a title would name a group of its own
					r.Title = source.Text{}
				case spec.Canonical, spec.SpecKit:
					r.Area, r.NonFunctional = "", random.IntN(3) == 0
				default:
				}
			}
			text := Write(&spec.Document{Title: source.Unplaced("Washer"), Requirements: old}, layout)
			doc := readNamed(t, "spec.md", text, layout)
			batch, err := NewBatch(doc)
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range added {
				sofar := readNamed(t, "spec.md", text, layout)
				alone, _ := Insert(sofar, r)
				if text = applied(t, sofar, alone.Edits); batch.Add(r).ID != alone.ID {
					t.Errorf("%s: the ID is not %q", layout, alone.ID)
				}
			}
			if got := applied(t, doc, batch.Edits()); got != text {
				t.Fatalf("%s: got\n%s\nwant\n%s", layout, got, text)
			}
		}
	}
}

func TestBatchNumbersTheItemsOfAList(t *testing.T) {
	doc := readNamed(t, "spec.md", "## Requirements\n\n1. The washer shall spin.\n## End\n", spec.Freeform)
	batch, _ := NewBatch(doc)
	batch.Add(lidRequirement())
	batch.Add(lidRequirement())
	const item = ". When the lid opens, the washer shall stop.\n"
	if got := applied(t, doc, batch.Edits()); got != "## Requirements\n\n1. The washer shall spin.\n2"+item+"3"+item+"## End\n" {
		t.Errorf("got\n%s", got)
	}
}

// BenchmarkBatch doubles a file, at two sizes: the time for one requirement should be the same at both.
func BenchmarkBatch(b *testing.B) {
	for _, layout := range []spec.Layout{spec.Table, spec.Kiro, spec.Canonical} {
		for _, n := range []int{2000, 16000} {
			b.Run(fmt.Sprint(layout, "/", n), func(b *testing.B) {
				random := rand.New(rand.NewPCG(1, 2))
				text := Write(&spec.Document{Requirements: someRequirements(random, n, n/20)}, layout)
				doc, err := ReadText(source.FromString("spec.md", text), layout)
				if err != nil {
					b.Fatal(err)
				}
				added := someRequirements(random, n, n/10)
				for b.Loop() {
					batch, _ := NewBatch(doc)
					for _, r := range added {
						batch.Add(r)
					}
					batch.Edits()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/requirement")
			})
		}
	}
}
