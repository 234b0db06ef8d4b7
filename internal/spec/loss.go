package spec

import "strings"

// Part is something of a requirement, besides its statement, that a format may have no room for.
type Part string

// The parts, named as a Loss names them.
const (
	TitlePart        Part = "title"
	PriorityPart     Part = "priority"
	VerificationPart Part = "verification"
	CriteriaPart     Part = "acceptance criteria"
	NotesPart        Part = "notes"
	AttributesPart   Part = "attributes"
	DeltaPart        Part = "kind of change"
)

// Losses returns a Loss for each of the parts that the requirement has.
func (r *Requirement) Losses(parts ...Part) []Loss {
	var losses []Loss
	for _, part := range parts {
		if r.has(part) {
			losses = append(losses, Loss{r.Name(), string(part)})
		}
		if part != AttributesPart {
			continue
		}
		for _, attribute := range r.Fields() {
			if !attribute.Value.Empty() {
				losses = append(losses, Loss{r.Name(), "the field " + strings.TrimSpace(attribute.Name)})
			}
		}
	}
	return losses
}

func (r *Requirement) has(part Part) bool {
	switch part {
	case TitlePart:
		return !r.Title.Empty()
	case PriorityPart:
		return !r.Priority.Empty()
	case VerificationPart:
		return r.Verification != nil && !r.Verification.Text.Empty()
	case CriteriaPart:
		return len(r.Criteria) > 0
	case NotesPart:
		return len(r.Notes) > 0
	case DeltaPart:
		return r.Delta != ""
	}
	return false
}

// Losses returns a Loss for all that the document holds around its requirements,
// for a format that has room for requirements alone.
func (d *Document) Losses() []Loss {
	var losses []Loss
	for _, attribute := range d.Attributes {
		losses = append(losses, Loss{What: "the field " + attribute.Name})
	}
	for _, section := range d.Sections {
		if strings.TrimSpace(section.Body) != "" {
			losses = append(losses, Loss{What: "the section " + section.Title.Plain})
		}
	}
	for _, group := range d.Groups {
		if !group.Story.Empty() {
			losses = append(losses, Loss{group.ID.Plain, "user story"})
		}
	}
	for _, link := range d.Links {
		if link.Depends && !link.From.Empty() {
			losses = append(losses, Loss{link.From.Plain, "the dependency on " + link.To.Plain})
		}
	}
	return losses
}

// KindsOfLoss returns what was lost, each kind once, in the order in which they come.
func KindsOfLoss(losses []Loss) []string {
	var kinds []string
	seen := map[string]bool{}
	for _, loss := range losses {
		if !seen[loss.What] {
			kinds, seen[loss.What] = append(kinds, loss.What), true
		}
	}
	return kinds
}
