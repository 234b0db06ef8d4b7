package plan

import (
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/draft"
)

// listings make a plan a technical one.
var listings = "\n## Sketch\n\n" + strings.Repeat("```go\ntype Letter struct{}\n```\n\n", 4)

// padding makes a plan a long one.
var padding = "\n## Glossary\n\n" + strings.Repeat("word ", 500) + "\n"

func TestLinesThatAskNothingAreAccountedFor(t *testing.T) {
	for _, tc := range []struct {
		text, rest string
		why        fate
	}{
		{"- Rename the outbox", "", ofWork},
		{"- All smoke tests pass", "", ofWork},
		{"- Send each letter through `src/post/`", "", ofCode},
		{"- Show the badge at 12px", "", ofCode},
		{"- Show a spinner in the `LetterList` on each load", listings, ofCode},
		{"- The middleware must log each request", listings, ofCode},
		{"- Clerks currently send 40 letters a day", "", ofToday},
		{"- Problem: the app sends each letter twice", "", ofToday},
		{"- ~~Send a fax~~", "", ofLater},
		{"- Send a fax (out of scope)", "", ofLater},
		{"Letters are a pleasure.", "", explanation},
	} {
		d, err := describe("plan.md", "# Acme\n\n## Mail\n\n"+tc.text+"\n"+tc.rest)
		if err != nil {
			t.Fatal(err)
		}
		want := "Text on these lines was taken for " + talk[tc.why] + "."
		if len(d.Items) != 0 || len(d.Notes) != 1 || d.Notes[0].Text != want || d.Notes[0].Sources[0].Line != 5 {
			t.Errorf("%q gives %d requirements and the notes %v, want %q", tc.text, len(d.Items), d.Notes, want)
		}
	}
}

func TestNeighbouringLinesShareACitation(t *testing.T) {
	d, err := describe("plan.md", "# Acme\n\n## Mail\n\n- Rename the outbox\n- Hire a clerk\n- Sign each letter\n- Book a room\n- Compress each letter\n- Encrypt each letter\n")
	if err != nil {
		t.Fatal(err)
	}
	want := []draft.Source{{Path: "plan.md", Line: 5, EndLine: 6}, {Path: "plan.md", Line: 8, EndLine: 8}}
	if len(d.Notes) != 1 || !slices.Equal(d.Notes[0].Sources, want) {
		t.Errorf("the notes are %v", d.Notes)
	}
}

func TestSurroundingsDecide(t *testing.T) {
	for _, tc := range []struct{ name, text, want string }{
		{"a command in a plain plan", "## Mail\n\n- Print each address label\n", "Acme shall print each address label."},
		{"the same among many remarks", "## Mail\n\n- Print each address label\n- Label sizes\n- Ink and paper\n", ""},
		{"the same in a technical one", "## Mail\n\n- Print each address label\n" + listings, ""},
		{"the same among its criteria", "## Acceptance criteria\n\n- Print the address labels\n" + listings, "Acme shall print the address labels."},
		{"a step of an algorithm", "## Mail\n\n- Load the letters\n" + listings, ""},
		{"a demand in a technical plan", "## Mail\n\nThe app must print the address labels.\n" + listings, "Acme shall print the address labels."},
		{"a condition in a technical plan", "## Mail\n\nIf the relay fails, queue the letter.\n" + listings, ""},
		{"a list of tasks", "## Features\n\n- [ ] Add a queue\n- [ ] Update the sorter\n- [ ] Print the address labels\n", ""},
		{"a heading that names a change", "## Features\n\n### Remove the fax page\n\n- Hide the fax number\n" + listings, ""},
		{"a list of names", "## Features\n\n- Font dropdown\n- Colour picker\n- Release gate for letters\n", ""},
		{"a hedge in a long plan", "## Mail\n\nThe sorter should probably log each jam.\n" + padding, ""},
		{"a demand in a long plan", "## Mail\n\nThe app should log each jam.\n" + padding, "Acme shall log each jam."},
		{"a limit in the first person", "## Mail\n\nIf a delivery fails, we retry it up to 5 times.\n" + padding, "If a delivery fails, then Acme shall retry it up to 5 times."},
		{"a rule for each case", "## Goals\n\n- Acme encrypts every letter at rest.\n" + padding, "Acme shall encrypt every letter at rest."},
		{"a fact in a long plan", "## Mail\n\n- Each office sends 500 letters\n" + padding, ""},
		{"a plain action among its features", "## Features\n\n- Show the postage due\n" + padding, "Acme shall show the postage due."},
		{"what a user does among them", "## Features\n\n- Join the stamp club\n" + padding, "Acme shall allow the user to join the stamp club."},
		{"a title that looks like an event", "## Features\n\n- Swipe Down: dismiss the letter\n" + padding, ""},
		{"a command without its key", "## Features\n\n| Key | Description |\n|---|---|\n| Escape | Remove the selection |\n" + padding, ""},
		{"a case in a heading", "## Features\n\n### Two clerks edit a letter\n\n- Behavior: show the later version\n" + padding, ""},
		{"a chain of steps", "## Features\n\n- Open a letter -> show the text -> send a reply\n" + padding, ""},
		{"a rule for the makers", "## Mail\n\n- Do not make the sorter a separate product\n" + padding, ""},
		{"a rule for the product", "## Mail\n\n- Do not log the sender\n" + padding, "Acme shall not log the sender."},
		{"a command with its reason", "## Features\n\n- Generate a postage report so clerks, owners, and auditors can check it\n" + padding, "Acme shall generate a postage report."},
		{"figures among tasks", "## Tasks\n\n| Card | Value |\n|---|---|\n| Postage cost | $450 |\n" + listings, ""},
		{"a rule that names a type", "## Rules\n\nIf a `LetterBatch` is empty:\n\n- Log a warning\n" + listings, ""},
		{"a part of the motivation", "## Motivation\n\n### Lost post\n\n- The sorter drops 3 letters a day\n", ""},
	} {
		d, err := describe("plan.md", "# Acme\n\n"+tc.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := statements(d); got != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}
