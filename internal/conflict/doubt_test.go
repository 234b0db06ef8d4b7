package conflict

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// edit is a change to a text with findings, and the rules that then still have one.
type edit struct{ from, to, want string }

// checkEdits holds a text, and each edit of it, to the rules of all its findings, those that are info too.
func checkEdits(t *testing.T, in spec.Layout, text, want string, edits ...edit) {
	t.Helper()
	for _, e := range append(edits, edit{want: want}) {
		edited := strings.Replace(text, e.from, e.to, 1)
		doc, err := layout.ReadText(source.FromString("spec.md", edited), in)
		if err != nil {
			t.Fatal(err)
		}
		var rules []string
		for _, f := range lint.CheckSet(Rules(), []lint.Target{{Doc: doc, Settings: new(lint.Settings)}})[0].Findings {
			rules = append(rules, f.Rule)
		}
		if got := strings.Join(rules, " "); got != e.want {
			t.Errorf("got %q, want %q:\n%s", got, e.want, edited)
		}
	}
}

func TestAReprintIsNoDuplicate(t *testing.T) {
	const draft = "## Draft\n\n- FR1: The pump shall log each dose.\n- FR2: The pump shall reply within 2 s.\n\n"
	checkEdits(t, spec.Freeform, "# Pump\n\n"+draft+draft+draft, "",
		edit{"2 s", "1 s", ""}, edit{"FR1", "FR9", "duplicate"})
}

func TestALeadSentenceIsNoDuplicate(t *testing.T) {
	const lead = "The tool SHALL give clear feedback.\n\n#### Scenario: Failure\n"
	checkEdits(t, spec.OpenSpec, "## Requirements\n\n### Requirement: Comparing\n"+lead+"- WHEN a diff fails\n- THEN it says why\n\n"+
		"### Requirement: Reverting\n"+lead+"- WHEN a revert fails\n- THEN it says why\n", "",
		edit{"a revert", "a diff", "duplicate"})
	const opening = "The tool shall undergo tests including:\n"
	checkEdits(t, spec.Freeform, "# Tool\n\n- R-1: "+opening+"  - load\n  - soak\n- R-2: "+opening+"  - fuzz\n  - soak\n", "",
		edit{"fuzz", "load", "duplicate"})
}

func TestParentItemsAndHeadingsKeepStatementsApart(t *testing.T) {
	const on, off = "The controller shall turn on the lamp.\n", "The controller shall turn off the lamp.\n"
	const when = "        1.  When the door opens, the controller shall turn "
	checkEdits(t, spec.Freeform, "# Requirements\n\n1.  Arriving\n    1.  Viewpoint: Guest\n"+when+"on the lamp.\n"+
		"    2.  Viewpoint: Guard\n"+when+"off the lamp.\n", "",
		edit{"    2.  Viewpoint: Guard\n", "", "conflict"})
	checkEdits(t, spec.Freeform, "# Unit\n\n## Night\n\n- R-1: "+on+"\n## Day\n\n- R-2: "+off, "", edit{"\n## Day\n\n", "", "conflict"})
}

func TestAStateIsDeadOnlyIfAllThatMayMoveItWasRead(t *testing.T) {
	const (
		last = "The press shall count the strokes."
		text = "When power is applied, the press shall enter Ready.\n" +
			"While in Ready, when Start is pressed, the press shall enter Running.\n" +
			"While in Running, when Stop is pressed, the press shall enter Ready.\n" +
			"While in Running, when the ram sticks, the press shall enter Jammed.\n" + last + "\n"
		jammed, dead = "While in Jammed, when the key turns, the press shall ", "state-never-left"
	)
	checkEdits(t, spec.Plain, text, dead,
		edit{last, jammed + "sound the horn.", dead},
		edit{last, jammed + "set the lamp mode to Flashing.", dead},
		edit{last, "When a minute has passed, the press shall report its state to the server.", dead},
		edit{last, jammed + "resume work.", ""},
		edit{last, jammed + "change his state to Ready.", ""},
		edit{last, jammed + "change ther state to Ready.", ""},
		edit{last, "When the key turns, the press shall return to its previous state.", ""},
		edit{"enter Jammed", `enter "job_cancelled"`, ""})
}

func TestQuotedStatesInAListOfSources(t *testing.T) {
	const move = "the portal shall change the status from "
	checkEdits(t, spec.Plain, "When a game is created, the portal shall set the status to 'draft'.\n"+
		"When a developer sends it, "+move+"'draft' or 'refused' to 'uploaded'.\n"+
		"When a tester takes it, "+move+"'uploaded' to 'testing'.\n"+
		"When a tester refuses it, "+move+"'testing' to 'refused'.\n", "")
}

func TestASketchOfAMachineIsNotHeldToBeComplete(t *testing.T) {
	for _, text := range []string{
		"When the user logs out, the app shall return to the login state.\n",
		"When a batch is sent, the app shall change the status from \"packed\" to \"distributed\".\n",
		"If the data is corrupt, then the app shall reset to the initial state.\nWhile in incognito mode, the app shall keep no history.\n",
	} {
		checkEdits(t, spec.Plain, text, "")
	}
}

func TestAValueThatIsSpokenOfIsNoHole(t *testing.T) {
	const source = "# The image source is one of search, paste and upload.\n" +
		"While the image source is search, the panel shall show a grid.\nWhile the image source is upload, the panel shall show a bar.\n"
	checkEdits(t, spec.Plain, source+"When the admin pastes a link, the panel shall show a preview.\n", "",
		edit{"pastes", "opens", "uncovered-case"}, edit{"search, paste", "search, scan, camera, drive, paste", ""})
}
