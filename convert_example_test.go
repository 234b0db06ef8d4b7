package earsmith_test

import (
	"fmt"
	"log"

	"github.com/earsmith/earsmith"
)

func ExampleConvert() {
	statement := "WSH-1: WHILE the drum spins, WHEN the lid opens, the washer SHALL stop the drum."
	conversion, err := earsmith.Convert([]byte(statement), earsmith.ConvertOptions{To: "gherkin"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s%s\n", conversion.Output, conversion.Items[0].Status)
	// Output:
	// Feature: Requirements
	//
	//   @WSH-1
	//   Rule: Stop the drum
	//     WHILE the drum spins, WHEN the lid opens, the washer SHALL stop the drum.
	//
	//     Scenario: The lid opens
	//       Given the drum spins
	//       When the lid opens
	//       Then the washer stops the drum
	//
	//     @inferred
	//     Scenario: The drum does not spin
	//       Given the drum does not spin
	//       When the lid opens
	//       Then the washer does not stop the drum
	// converted
}
