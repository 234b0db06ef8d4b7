package conflict

import (
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func TestALaterSentenceBelongsToItsOwnRequirement(t *testing.T) {
	const shared = "The system SHALL link accounts that have the same email."
	for want, statements := range map[string][2]string{
		"none":      {"The system SHALL accept a Google token. " + shared, "The system SHALL accept a Facebook token. " + shared},
		"duplicate": {shared, shared},
	} {
		text := "## Requirements\n\n### Requirement: Google\n" + statements[0] + "\n\n### Requirement: Facebook\n" + statements[1] + "\n"
		doc, err := layout.ReadText(source.FromString("spec.md", text), spec.OpenSpec)
		if err != nil {
			t.Fatal(err)
		}
		findings := lint.CheckSet(Rules(), []lint.Target{{Doc: doc, Settings: new(lint.Settings)}})[0].Findings
		if got := verdict(findings); got != want || len(findings) != 1 {
			t.Errorf("%q: got %s in %d findings, want %s in one", statements, got, len(findings), want)
		}
	}
}
