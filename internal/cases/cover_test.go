package cases

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/syntax"
)

// world is a state of things: which pumps run, and how many items are in the queue.
type world struct {
	pumps [6]bool
	items int
}

// claim is a condition in words, with its meaning worked out apart from the designer.
type claim struct {
	text  string
	holds func(truths []bool) bool
}

type fact struct {
	variable string
	holds    func(w world) bool
	// edge is the last count on the lower side of a bound.
	edge int
}

// builder makes random conditions. Unless it repeats, no variable stands in one twice.
type builder struct {
	*rand.Rand
	repeats bool
	facts   []fact
}

func (b *builder) atom() claim {
	i, pump := len(b.facts), len(b.facts)
	c := claim{holds: func(truths []bool) bool { return truths[i] }}
	if b.repeats {
		pump = b.IntN(4)
	}
	if figure := 2 + b.IntN(4); b.IntN(3) == 0 && (b.repeats || i == 0) {
		words := []string{"more than", "at least", "at most", "fewer than"}
		kind := b.IntN(len(words))
		edge := figure - kind%2
		c.text = fmt.Sprintf("the queue holds %s %d items", words[kind], figure)
		b.facts = append(b.facts, fact{"queue", func(w world) bool { return w.items > edge == (kind < 2) }, edge})
		return c
	}
	running := b.IntN(3) > 0
	c.text = fmt.Sprintf("the pump P%d is %srunning", pump, map[bool]string{false: "not "}[running])
	b.facts = append(b.facts, fact{strconv.Itoa(pump), func(w world) bool { return w.pumps[pump] == running }, -1})
	return c
}

func (b *builder) claim(atoms int) claim {
	if atoms == 1 {
		return b.atom()
	}
	first := 1 + b.IntN(atoms-1)
	left, right := b.claim(first), b.claim(atoms-first)
	if b.IntN(2) == 0 {
		return claim{"(" + left.text + " and " + right.text + ")", func(t []bool) bool { return left.holds(t) && right.holds(t) }}
	}
	return claim{"(" + left.text + " or " + right.text + ")", func(t []bool) bool { return left.holds(t) || right.holds(t) }}
}

// possible returns the truths in every world.
func (b *builder) possible() (all [][]bool) {
	for n := range 64 * 8 {
		w := world{items: n / 64}
		for i := range w.pumps {
			w.pumps[i] = n>>i&1 == 1
		}
		truths := make([]bool, len(b.facts))
		for i, f := range b.facts {
			truths[i] = f.holds(w)
		}
		if !contains(all, truths) {
			all = append(all, truths)
		}
	}
	return all
}

func contains(all [][]bool, truths []bool) bool {
	return slices.ContainsFunc(all, func(other []bool) bool { return slices.Equal(other, truths) })
}

func (c claim) isDecidedBy(i int, truths []bool) bool {
	flipped := slices.Clone(truths)
	flipped[i] = !flipped[i]
	return c.holds(flipped) != c.holds(truths)
}

// isShown searches all pairs for one in which a fact decides, and nothing but its variable differs.
func (b *builder) isShown(c claim, i int, among [][]bool) bool {
	for _, one := range among {
		for _, other := range among {
			pair := one[i] && !other[i] && c.holds(one) != c.holds(other) && c.isDecidedBy(i, one) && c.isDecidedBy(i, other)
			for k, f := range b.facts {
				pair = pair && (one[k] == other[k] || f.variable == b.facts[i].variable)
			}
			if pair {
				return true
			}
		}
	}
	return false
}

func TestCoverageAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(1500) {
		b := &builder{Rand: rand.New(rand.NewPCG(seed, 17)), repeats: seed%2 == 1}
		c := b.claim(1 + b.IntN(6))
		table := Of(syntax.Parse("WHILE " + c.text + ", the plant SHALL report the flow.").First())
		if why := b.fault(c, table); why != "" {
			t.Fatalf("seed %d: %s\n%s\n%+v", seed, why, c.text, table)
		}
	}
}

func (b *builder) fault(c claim, table Table) string {
	possible := b.possible()
	if len(table.Conditions) != len(b.facts) {
		return "wrong conditions"
	}
	if slices.ContainsFunc(possible, c.holds) != (len(table.Cases) > 0) {
		return "cases do not go with whether it can apply"
	}
	var chosen [][]bool
	for _, each := range table.Cases {
		if chosen = append(chosen, each.Holds); !contains(possible, each.Holds) || each.Applies != c.holds(each.Holds) {
			return "a case is impossible, or has the wrong outcome"
		}
	}
	if !b.repeats && len(chosen) != len(b.facts)+1 {
		return "not the smallest set"
	}
	for i, f := range b.facts {
		if b.isShown(c, i, possible) != b.isShown(c, i, chosen) {
			return fmt.Sprintf("condition %d is not shown to decide", i)
		}
		if f.edge >= 0 && !b.repeats && (!isTried(c, table, i, f, f.edge) || !isTried(c, table, i, f, f.edge+1)) {
			return fmt.Sprintf("condition %d is not tried on both sides", i)
		}
	}
	return ""
}

func isTried(c claim, table Table, i int, f fact, items int) bool {
	return slices.ContainsFunc(table.Cases, func(each Case) bool {
		return strings.HasPrefix(*each.Values[i], strconv.Itoa(items)+" item") && each.Holds[i] == f.holds(world{items: items}) &&
			c.isDecidedBy(i, each.Holds)
	})
}
