package earsmith_test

import (
	"fmt"
	"log"

	"github.com/earsmith/earsmith"
)

func ExampleParse() {
	s := earsmith.Parse("WHILE the drum is turning, WHEN the lid opens, the washer SHALL stop the motor.")
	fmt.Println(s.Pattern, s.Clauses, s.System, s.Responses)
	fmt.Println(earsmith.Parse("IF the lid jams, the washer SHALL stop the motor.").Problem)
	// Output:
	// complex [{while the drum is turning} {when the lid opens}] washer [stop the motor]
	// IF needs THEN before the system's name
}

func ExampleCheck() {
	report, err := earsmith.Check("washer.ears", []byte("When the lid opens, the washer should stop the motor.\n"), earsmith.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Status)
	for _, f := range report.Findings {
		fmt.Printf("%d:%d %s: %s\n", f.Line, f.Column, f.Rule, f.Message)
	}
	// Output:
	// FAIL
	// 1:32 missing-shall: "should" stands in place of SHALL
}

func ExampleCheck_unreadable() {
	_, err := earsmith.Check("logo.md", []byte("\x89PNG\x00"), earsmith.Options{})
	fmt.Println(err)
	// Output: logo.md: this is a binary file, not text; for UTF-16 with no byte order mark, add --encoding utf-16le
}

func ExampleFix() {
	fixed, err := earsmith.Fix("washer.ears", []byte("If the lid jams the washer shall stop the motor.\n"), earsmith.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", fixed)
	// Output: If the lid jams, then the washer shall stop the motor.
}
