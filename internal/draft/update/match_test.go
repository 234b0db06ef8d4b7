package update

import (
	"fmt"
	"slices"
	"testing"
)

func TestMatch(t *testing.T) {
	old := []entry{
		newEntry("The dock shall lock the bike after 10 minutes.", "check a", "p.md:1"),
		newEntry("The dock shall do it in wholly other words.", "check b", "p.md:2"),
		newEntry("The dock shall sound a chime at the kerb.", "by hand", "p.md:3"),
		newEntry("The dock shall print a map.", "check d", "p.md:4"),
	}
	fresh := []entry{
		newEntry("The dock shall lock the bike after 15 minutes.", "check e", "p.md:9"),
		newEntry("The dock shall lock the BIKE after `10` minutes", "check f", "p.md:8"),
		newEntry("The dock shall show the fare.", "check b", "p.md:7"),
		newEntry("The dock shall sound the alarm.", "check g", "p.md:3"),
		newEntry("The dock shall email a receipt.", "check h", "p.md:4"),
	}
	if got, want := newMatcher("dock").match(old, fresh), []int{-1, 0, 1, 2, -1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHasMoved(t *testing.T) {
	for _, tc := range []struct {
		was, now string
		want     bool
	}{
		{"a.go:3-5, 9", "a.go:4-6, 10", true},
		{"a.go:3", "a.go:3", false},
		{"a.go:3, and the workshop", "a.go:4", false},
		{"a.go:3; contract.md:2", "a.go:4", false},
		{"", "a.go:4", false},
	} {
		if got := hasMoved(tc.was, tc.now); got != tc.want {
			t.Errorf("hasMoved(%q, %q) = %v", tc.was, tc.now, got)
		}
	}
}

// The released version worded its checks in another way.
func TestRewordingIsKnownByAnEarlierCheck(t *testing.T) {
	m, fresh := newMatcher("dock"), newEntry("The dock shall show the fare.", "Demonstration: Show that the dock shows the fare", "p.md:5")
	old := newEntry("The dock shall display the total price.", "Have a user look; show that the dock shows the fare", "p.md:5")
	if !m.isReworded(old, fresh) || m.match([]entry{old}, []entry{fresh})[0] != 0 {
		t.Error("a statement that was reworded by hand is not recognised")
	}
	if m.isReworded(newEntry("The dock shall show the night fare.", "Check that the dock shows the night fare", "p.md:5"), fresh) {
		t.Error("a change in the source is taken for a rewording")
	}
}

func TestManyRewordedEntriesFindTheirPartners(t *testing.T) {
	var old, fresh []entry
	for i := range 2000 {
		old = append(old, newEntry(fmt.Sprintf("The dock shall lock bike %d after 10 minutes.", i+100), "", ""))
		fresh = append(fresh, newEntry(fmt.Sprintf("The dock shall lock bike %d after 15 minutes.", 2099-i), "", ""))
	}
	for j, i := range newMatcher("dock").match(old, fresh) {
		if i != 1999-j {
			t.Fatalf("%q is paired with entry %d", fresh[j].text, i)
		}
	}
}
