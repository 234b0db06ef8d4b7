package meaning

import (
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

func frameOf(text string) *Frame {
	f := Read(syntax.Parse(text).First())
	return &f
}

func show(f Formula) string {
	if f.Op == Is {
		return f.Atom.Words.String()
	}
	parts := make([]string, len(f.Parts))
	for i, part := range f.Parts {
		parts[i] = show(part)
	}
	return [...]string{"", "all", "any", "not"}[f.Op] + "(" + strings.Join(parts, "; ") + ")"
}

func TestFormulas(t *testing.T) {
	for clause, want := range map[string]string{
		"the pilot names it via latitude and longitude coordinates":           "the pilot names it via latitude and longitude coordinates",
		"it runs in places where fire or explosion hazards exist":             "it runs in places where fire or explosion hazards exist",
		"the crew is required to start, stop or watch a change":               "the crew is required to start, stop or watch a change",
		"the poll is in the state PREPARED or FINISHED":                       "the poll is in the state PREPARED or FINISHED",
		"a guest who is not signed in tries to create, edit or delete a post": "a guest who is not signed in tries to create, edit or delete a post",
		"a user who wrote neither the note nor the post deletes the note":     "a user who wrote neither the note nor the post deletes the note",
		"the key is pressed within 3 s of powerup or reset":                   "the key is pressed within 3 s of powerup or reset",
		"the lid opens":                                                "the lid opens",
		"the author renames or deletes a page":                         "any(the author renames a page; the author deletes a page)",
		"the job fails or exceeds its quota":                           "any(the job fails; the job exceeds its quota)",
		"the user drags and drops a file":                              "the user drags and drops a file",
		"the fan or pump fails":                                        "any(the fan fails; the pump fails)",
		"the lid opens and either the fan stops or the pump fails":     "all(the lid opens; any(the fan stops; the pump fails))",
		"the flag names a path that does not exist or is not a folder": "the flag names a path that does not exist or is not a folder",
		"the card is lost or stolen and the account is open":           "all(any(the card is lost; the card is stolen); the account is open)",
		"both the inner door and the outer door are closed":            "all(the inner door is closed; the outer door is closed)",
		"the fan, the pump or the heater fails":                        "any(the fan fails; the pump fails; the heater fails)",
		"neither the pump nor the fan is running":                      "all(not(the pump is running); not(the fan is running))",
		"the voltage is below 10.5 V or above 14.8 V":                  "any(the voltage is below 10.5 V; the voltage is above 14.8 V)",
		"the token is present but the signature does not match":        "all(the token is present; the signature does not match)",
		"the status is cancelled, refunded or expired":                 "any(the status is cancelled; the status is refunded; the status is expired)",
		"a message arrives, unless the conversation is muted":          "all(a message arrives; not(the conversation is muted))",
		"the server receives a GET or HEAD request":                    "the server receives a GET or HEAD request",
		"the user enters a name and a password":                        "the user enters a name and a password",
		"the load is between 2 kg and 8 kg":                            "the load is between 2 kg and 8 kg",
		"the name has fewer than 2 letters or more than 9 digits":      "any(the name has fewer than 2 letters; the name has more than 9 digits)",
	} {
		if got := show(Condition{syntax.When, english.ClauseOf(clause)}.Formula()); got != want {
			t.Errorf("%s\n got %s\nwant %s", clause, got, want)
		}
	}
}

func TestOpposites(t *testing.T) {
	for clause, want := range map[string]string{
		"any door is open":                        "no door is open",
		"no door is open":                         "a door is open",
		"the pump already runs":                   "the pump does not already run",
		"the signature doesn't match":             "the signature matches",
		"the user has opted out":                  "the user has not opted out",
		"there is no GPS fix":                     "there is a GPS fix",
		"all doors are closed":                    "not all doors are closed",
		"in demo mode":                            "not in demo mode",
		"the window is open or the tank is empty": "the window is not open and the tank is not empty",
		"some doors are open":                     "",
		"the user enters a name and a password":   "",
	} {
		got, ok := Condition{syntax.While, english.ClauseOf(clause)}.Formula().Opposite()
		if ok != (want != "") || ok && got.String() != want {
			t.Errorf("%s: got %q, %t, want %q", clause, got, ok, want)
		}
	}
}

func TestOutcomes(t *testing.T) {
	f := frameOf("The washers shall validate and store the order and shall not be locked.")
	var got []string
	for _, action := range f.Actions {
		got = append(got, f.Outcome(action, true).String(), f.Outcome(action, false).String())
	}
	const want = "the washers validate the order|the washers do not validate the order|the washers store the order|" +
		"the washers do not store the order|the washers are not locked|the washers are locked"
	if strings.Join(got, "|") != want {
		t.Errorf("got %q", got)
	}
}

func TestCompare(t *testing.T) {
	const base = "While the lid is open, when the user starts a cycle, the washer shall show a notice within 60 s."
	for changed, want := range map[string]string{
		"WHEN a user starts the cycle, WHILE the lid is open, the washer MUST display a notice within 1 minute": "",
		strings.Replace(base, "60", "30", 1):            "2 response: 60 s > 30 s",
		strings.Replace(base, "shall", "shall not", 1):  "3 obligation: show a notice within 60 s > show a notice within 60 s",
		strings.Replace(base, "shall", "should", 1):     "4 obligation: shall > should",
		strings.Replace(base, "While", "Where", 1):      "1 while: the lid is open > the lid is open",
		strings.Replace(base, "is open", "is shut", 1):  "0 while: the lid is open > the lid is shut",
		strings.Replace(base, "the washer", "Kiosk", 1): "0 system: the washer > Kiosk",
	} {
		var got []string
		for _, d := range Compare(frameOf(base), frameOf(changed)) {
			got = append(got, fmt.Sprintf("%d %s: %s > %s", d.Aspect, d.Part, d.Old, d.New))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s\n got %q\nwant %q", changed, got, want)
		}
	}
}

func TestOnlyATriggerMayChangeItsVoice(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"When the owner unlocks the door", "When the door is unlocked by the owner"}:               true,
		{"When the clerk sends a file to the bank", "When a file is sent to the bank by the clerk"}: true,
		{"When the owner unlocks the door", "When the door is unlocked"}:                            false,
		{"When the hub calls the gate", "When the hub is called by the gate"}:                       false,
		{"When every user reads one file", "When one file is read by every user"}:                   false,
		{"While the owner locks the door", "While the door is locked by the owner"}:                 false,
		{"When the job begins", "When the job starts"}:                                              true,
		{"When the user deletes a file", "When the user removes a file"}:                            false,
		{"When the bus exceeds 5 mV", "When the bus exceeds 5 MV"}:                                  false,
	} {
		const response = ", the unit shall beep."
		if got := Compare(frameOf(pair[0]+response), frameOf(pair[1]+response)) == nil; got != same {
			t.Errorf("%q: got %t", pair, got)
		}
	}
}
