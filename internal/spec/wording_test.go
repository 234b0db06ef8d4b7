package spec

import "testing"

func TestWordingHoldsWordsInTheirOrder(t *testing.T) {
	var wording Wording
	wording.Add("Given a *full* tank,\nwhen it leaks", "Größe: 5 m²")
	for text, want := range map[string]bool{
		"given a full tank when it leaks.": true, "TANK": true, "größe 5": true, "": true,
		"a tank": false, "tank full": false, "it leaks größe": false, "5 m": false,
	} {
		if got := wording.Holds(text); got != want {
			t.Errorf("Holds(%q) = %v", text, got)
		}
	}
}
