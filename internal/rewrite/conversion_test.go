package rewrite

import (
	"flag"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

type example struct {
	text       string
	status     Status
	statements []string
}

func examples(tb testing.TB) []example {
	tb.Helper()
	data, err := os.ReadFile("testdata/sentences.txt")
	if err != nil {
		tb.Fatal(err)
	}
	var all []example
	for _, entry := range strings.Split(strings.TrimSpace(string(data)), "\n\n")[1:] {
		lines := strings.Split(entry, "\n")
		all = append(all, example{lines[0], Status(lines[1]), lines[2:]})
	}
	return all
}

func TestSentences(t *testing.T) {
	for _, want := range examples(t) {
		got := Sentence(want.text, Options{Split: true})
		if statements := got.Tagged(syntax.UpperCase); got.Status != want.status || !slices.Equal(statements, want.statements) {
			t.Errorf("%s\n got %s %q %q\nwant %s %q", want.text, got.Status, statements, got.Notes, want.status, want.statements)
		}
	}
}

func TestOwnStatementsAreKept(t *testing.T) {
	for _, e := range examples(t) {
		if e.status != Converted {
			continue
		}
		for _, statement := range e.statements {
			again := Sentence(statement, Options{})
			if got := again.Tagged(syntax.UpperCase); len(got) != 1 || !strings.HasPrefix(got[0], statement) {
				t.Errorf("%s\n became %q", statement, got)
			}
		}
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		text    string
		options Options
		want    string
	}{
		{"Stop the drum if the lid jams.", Options{System: "washer"}, "IF the lid jams, THEN the washer SHALL stop the drum."},
		{"The system must beep.", Options{System: "The Kiosk"}, "The Kiosk SHALL beep."},
		{"The pump must beep.", Options{System: "washer"}, "The pump SHALL beep."},
		{"On startup, load the map.", Options{System: "rover"}, "WHEN the rover starts up, the rover SHALL load the map."},
		{"When it is dusk, close the blinds and dim the lamp.", Options{}, "WHEN it is dusk, the system SHALL close the blinds and dim the lamp."},
		{"The app must save the draft and must close the tab.", Options{}, "The app SHALL save the draft and close the tab."},
		{"Sends a receipt", Options{Terse: true, System: "till"}, "The till SHALL send a receipt."},
		{"Retries failed deliveries with backoff", Options{Terse: true}, "The system SHALL retry failed deliveries with backoff."},
		{"User can reset a PIN", Options{Terse: true}, "The system SHALL allow the user to reset a PIN."},
		{"Dark mode", Options{Terse: true}, `Dark mode. [CLARIFY: what is to happen for "dark mode"? the text names no action]`},
		{"Dark mode", Options{Terse: true, Draft: true}, `The system SHALL provide dark mode. [CLARIFY: what is to happen for "dark mode"? the text names no action]`},
	} {
		conversion := Sentence(c.text, c.options)
		if got := strings.Join(conversion.Tagged(syntax.UpperCase), " | "); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestWhatStandsAroundTheRequirement(t *testing.T) {
	for _, c := range []struct{ text, id, priority, rationale string }{
		{"REQ-12: The door must lock.", "REQ-12", "Must", ""},
		{"3.2.1 The door should lock.", "3.2.1", "Should", ""},
		{"[SEC-4] Guests may view boards.", "SEC-4", "Could", ""},
		{"The door shall lock. [SYS040]", "SYS040", "Must", ""},
		{"S3 Buckets must be private.", "", "Must", ""},
		{"2.4 GHz radios must hop channels.", "", "Must", ""},
		{"As a cook, I want to set a timer so that I don't burn the rice.", "", "", "I do not burn the rice"},
		{"Lock the door, because the hall is public.", "", "", "the hall is public"},
		{"Set the valve so that the flow is 5 l/min.", "", "", ""},
	} {
		got := Sentence(c.text, Options{})
		if got.ID.Plain != c.id || got.Priority != c.priority || got.Rationale != c.rationale || len(got.Statements) != 1 {
			t.Errorf("%s: ID %q, priority %q, rationale %q, %d statements", c.text, got.ID.Plain, got.Priority, got.Rationale, len(got.Statements))
		}
	}
}

func TestSeveralSentencesAsOne(t *testing.T) {
	got := Sentence("The scanner often jams. The kiosk must beep. It must reply quickly.", Options{})
	if got.Status != NeedsReview || len(got.Statements) != 2 || got.Statements[1].Subject() != "the kiosk" || got.Checks.Passed() {
		t.Errorf("got %s %q", got.Status, got.Tagged(syntax.UpperCase))
	}
	if last := got.Notes[len(got.Notes)-1]; !strings.Contains(last, `"The scanner often jams." was left out`) {
		t.Errorf("the background is not reported: %q", got.Notes)
	}
}

func TestOverlongSentenceFails(t *testing.T) {
	got := Sentence("The pump must log "+strings.Repeat("the rate, ", 200)+"and the dose.", Options{})
	if got.Status != Failed || !strings.Contains(got.Notes[0], "too long") {
		t.Errorf("got %s %q", got.Status, got.Notes)
	}
}

func BenchmarkSentence(b *testing.B) {
	for b.Loop() {
		Sentence("During a scan, if the coil overheats, the console must stop the table and alert the operator.", Options{Split: true})
	}
}

// Any order of real words must give a sound conversion, and no fix that loses one of them.
func TestShuffledSentences(t *testing.T) {
	all, random := examples(t), rand.New(rand.NewPCG(1, 2))
	for range *shuffles {
		words := strings.Fields(all[random.IntN(len(all))].text)
		other := strings.Fields(all[random.IntN(len(all))].text + " , and , or ; : ( ) shall not")
		for range 1 + random.IntN(3) {
			at := random.IntN(len(words) + 1)
			switch from := random.IntN(len(other)); random.IntN(4) {
			case 0:
				words = words[:max(at, 1)]
			case 1:
				words = slices.Delete(words, min(at, len(words)-1), min(at+1, len(words)))
				words = append(words, other[from])
			default:
				words = slices.Insert(words, at, other[from:min(from+1+random.IntN(4), len(other))]...)
			}
		}
		survive(t, strings.Join(words, " "), Options{Split: random.IntN(2) == 0, Terse: random.IntN(2) == 0})
	}
}

var shuffles = flag.Int("shuffles", 3000, "how many shuffled sentences to try")

func survive(t *testing.T, text string, options Options) {
	t.Helper()
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%q: %v\n%s", text, fault, debug.Stack())
		}
	}()
	for _, c := range convertPage(text, options) {
		assertSound(t, c)
	}
	statement := syntax.Parse(text)
	CheckCopy(statement, spec.Plain)
	transform.OnTemplate(statement.First())
}
