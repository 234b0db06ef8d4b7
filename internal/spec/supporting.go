package spec

import "github.com/earsmith/earsmith/internal/source"

// Role says what a numbered part of a specification is, where it is no requirement.
type Role string

// The roles.
const (
	// Story is a Spec Kit user story. Its ID is "US1", its criteria are its scenarios, and it has no statement.
	Story Role = "story"
	// SuccessCriterion is Spec Kit's "SC-001".
	SuccessCriterion Role = "success-criterion"
	// Defect is an item of the current behaviour in Kiro's bugfix.md. It demands nothing.
	Defect Role = "defect"
	// Withdrawn and Superseded are requirements that are out of force, by their own fields or with their whole file.
	Withdrawn  Role = "withdrawn"
	Superseded Role = "superseded"
)

// Rename is an entry of an OpenSpec change's RENAMED section. Either name is empty where the pair is not whole.
type Rename struct{ From, To source.Text }

// Modal returns the word with which most of the document's statements bind: "shall" or "must".
func (d *Document) Modal() string {
	lead := 0
	for _, r := range d.Requirements {
		if r.Statement == nil || !r.Statement.Syntax.First().Modal.Present() {
			continue
		}
		switch r.Statement.Syntax.First().Modal.Tokens[0].Lower {
		case "must":
			lead++
		case "shall":
			lead--
		}
	}
	if lead > 0 {
		return "must"
	}
	return "shall"
}
