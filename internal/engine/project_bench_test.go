package engine

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
)

// BenchmarkValidateProject checks specifications of 100 requirements each that are all compared with each other.
// Each has a state machine, chains and limits, and some objects that the others have too.
func BenchmarkValidateProject(b *testing.B) {
	statements := []string{
		"While in the idle state, when the door of bay B%[1]d is open, the unit U%[1]d shall enter the busy state.",
		"While in the busy state, when the level of tank T%[1]d is below 4 m, the unit U%[1]d shall enter the idle state.",
		"When sensor S%[1]d trips, the plant shall stop the fan F%[1]d.",
		"When the fan F%[1]d stops, the plant shall open the damper D%[1]d.",
		"When key K%[1]d is pressed, the plant shall close the damper D%[1]d.",
		"The plant shall keep the P%[1]d pressure between 2 bar and 6 bar.",
		"When order O%[1]d ends, the plant shall set the report interval to %[1]d s.",
		"If link L%[1]d fails, then the plant shall sound the horn within 2 s.",
		"The plant shall log each reading of meter M%[1]d.",
		"The plant shall not store the key of user N%[1]d.",
	}
	for _, requirements := range []int{1000, 10_000, 100_000} {
		files := fstest.MapFS{}
		for first := 0; first < requirements; first += 100 {
			var text strings.Builder
			for i := first; i < first+100; i++ {
				fmt.Fprintf(&text, "R-%d: %s\n", i+1, fmt.Sprintf(statements[i%len(statements)], i/len(statements)))
			}
			files[fmt.Sprintf("specs/f%d/requirements.ears", first)] = &fstest.MapFile{Data: []byte(text.String())}
		}
		b.Run(fmt.Sprint(requirements), func(b *testing.B) { benchmarkValidate(b, files, requirements) })
	}
}
