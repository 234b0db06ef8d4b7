package conflict

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/lint"
)

// world gives a value to all that the random conditions speak of.
type world struct {
	speed, pressure float64
	open, online    bool
	colour          string
}

// formula is a condition in English, with its meaning.
type formula struct {
	text  string
	holds func(world) bool
}

func everyWorld() (all []world) {
	// The conditions use the figures 1 to 4, so halves reach every case.
	for speed := 0.5; speed < 5; speed += 0.5 {
		for pressure := 0.5; pressure < 5; pressure += 0.5 {
			for flags := range 4 {
				for _, colour := range []string{"red", "green", "blue", "white"} {
					all = append(all, world{speed, pressure, flags&1 != 0, flags&2 != 0, colour})
				}
			}
		}
	}
	return all
}

func randomComparison(r *rand.Rand, subject, unit string, of func(world) float64) formula {
	n := float64(1 + r.IntN(3))
	options := []formula{
		{fmt.Sprint("above ", n), func(w world) bool { return of(w) > n }},
		{fmt.Sprint("below ", n), func(w world) bool { return of(w) < n }},
		{fmt.Sprint("at least ", n), func(w world) bool { return of(w) >= n }},
		{fmt.Sprint("at most ", n), func(w world) bool { return of(w) <= n }},
		{fmt.Sprint("exactly ", n), func(w world) bool { return of(w) == n }},
		{fmt.Sprint("between ", n, " and ", n+1), func(w world) bool { return n <= of(w) && of(w) <= n+1 }},
	}
	f := options[r.IntN(len(options))]
	return formula{subject + " is " + f.text + " " + unit, f.holds}
}

func randomAtom(r *rand.Rand) formula {
	yes, colour := r.IntN(2), []string{"red", "green", "blue"}[r.IntN(3)]
	f := []formula{
		randomComparison(r, "the speed", "km/h", func(w world) float64 { return w.speed }),
		randomComparison(r, "the pressure", "bar", func(w world) float64 { return w.pressure }),
		{"the door is " + []string{"closed", "open"}[yes], func(w world) bool { return w.open == (yes == 1) }},
		{"the modem is " + []string{"offline", "online"}[yes], func(w world) bool { return w.online == (yes == 1) }},
		{"the lamp is " + colour, func(w world) bool { return w.colour == colour }},
	}[r.IntN(5)]
	if r.IntN(3) == 0 {
		return formula{strings.Replace(f.text, " is ", " is not ", 1), func(w world) bool { return !f.holds(w) }}
	}
	return f
}

func randomFormula(r *rand.Rand, depth int, bracket bool) formula {
	if depth == 0 || r.IntN(4) == 0 {
		return randomAtom(r)
	}
	or := r.IntN(2) == 0
	a, b := randomFormula(r, depth-1, !or), randomFormula(r, depth-1, !or)
	if !or {
		return formula{a.text + " and " + b.text, func(w world) bool { return a.holds(w) && b.holds(w) }}
	}
	f := formula{a.text + " or " + b.text, func(w world) bool { return a.holds(w) || b.holds(w) }}
	if bracket {
		f.text = "(" + f.text + ")"
	}
	return f
}

func TestRandomConditionsAgreeWithBruteForce(t *testing.T) {
	r, worlds := rand.New(rand.NewPCG(7, 7)), everyWorld()
	for range 2000 {
		a, b := randomFormula(r, 3, false), randomFormula(r, 2, false)
		var both, onlyA, onlyB bool
		for _, w := range worlds {
			x, y := a.holds(w), b.holds(w)
			both, onlyA, onlyB = both || x && y, onlyA || x && !y, onlyB || y && !x
		}
		first := "While " + a.text + ", the unit shall start the pump."
		if got := verdict(check(t, &lint.Settings{}, first, "While "+b.text+", the unit shall stop the pump.")); (got == "conflict") != both {
			t.Fatalf("got %s, though it is %t that these hold together:\n%s\n%s", got, both, a.text, b.text)
		}
		if !both {
			continue // a condition that never holds implies every other, which is no duplicate
		}
		if got, implied := verdict(check(t, &lint.Settings{}, first, "While "+b.text+", the unit shall start the pump.")), !onlyA || !onlyB; (got == "duplicate") != implied {
			t.Fatalf("got %s, though it is %t that one implies the other:\n%s\n%s", got, implied, a.text, b.text)
		}
	}
}

func TestSketchesRuleOutNoClash(t *testing.T) {
	data, err := os.ReadFile("testdata/groups.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		_, group, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if line[0] == '#' || group == "" {
			continue
		}
		r := newReader(nil, []lint.Target{target(t, &lint.Settings{}, strings.Split(group, " // ")...)})
		for family := range r.families(r.appendActions(nil)) {
			x, y := family[0].statement, family[1].statement
			a, b := &family[0].Claim, &family[1].Claim
			if r.Clash(a, b) && !r.Sketch(a).MayClash(r.Sketch(b)) {
				t.Errorf("the sketches hide a clash: %s", group)
			}
			if r.conditionKey(x) == r.conditionKey(y) && !r.Outline(x.Sentence).MayMeet(r.Outline(y.Sentence)) {
				t.Errorf("the outlines hide that the conditions are one: %s", group)
			}
		}
	}
}
