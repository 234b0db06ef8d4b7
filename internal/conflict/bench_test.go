package conflict

import (
	"fmt"
	"testing"

	"github.com/earsmith/earsmith/internal/lint"
)

func numbered(n int, statement func(i int) string) []string {
	all := make([]string, n)
	for i := range all {
		all[i] = statement(i)
	}
	return all
}

func oneTopic(n int) []string {
	return numbered(n, func(i int) string { return fmt.Sprintf("When sensor S%d trips, the unit shall open the valve.", i) })
}

// BenchmarkOneSet reads and checks one file. A document that was read beforehand would stay in the processor's cache if it is small.
func BenchmarkOneSet(b *testing.B) {
	verbs := []string{"open", "close", "lock", "report", "store", "display", "reset"}
	for _, shape := range []struct {
		name       string
		statements func(n int) []string
	}{
		{"varied", func(n int) []string {
			return numbered(n, func(i int) string {
				return fmt.Sprintf("When sensor S%d trips, the unit shall %s channel C%d within 2 s.", i, verbs[i%len(verbs)], i/3)
			})
		}},
		{"one-topic", oneTopic},
		{"one-variable", func(n int) []string {
			return numbered(n, func(i int) string {
				return fmt.Sprintf("While the level is between %d and %d mm, the unit shall %s the valve.", 3*i, 3*i+1, verbs[i%2])
			})
		}},
		{"all-conflict", func(n int) []string {
			return numbered(n, func(i int) string { return fmt.Sprintf("The unit shall set the limit to %d mm.", i) })
		}},
		{"one-machine", func(n int) []string {
			return numbered(n, func(i int) string {
				return fmt.Sprintf("While in S%d, when the level is above %d mm, the unit shall enter S%d.", i/2, i%2, i+1)
			})
		}},
		{"chains", func(n int) []string {
			return numbered(n, func(i int) string {
				return fmt.Sprintf("When the valve V%d opens, the unit shall %s the valve V%d.", i/2-i%2*2, verbs[i%2], i/2+1)
			})
		}},
		{"one-quantity", func(n int) []string {
			return numbered(n, func(i int) string {
				return fmt.Sprintf("When key K%d is pressed, the unit shall set the fan speed to %[1]d rpm.", i)
			})
		}},
		{"copies", func(n int) []string {
			return numbered(n, func(int) string { return "When the lid opens, the unit shall stop the motor." })
		}},
	} {
		for _, n := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				statements := shape.statements(n)
				b.ReportAllocs()
				for b.Loop() {
					check(b, &lint.Settings{}, statements...)
				}
			})
		}
	}
}
