package draft

import (
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

// UnitKind says what sort of thing a unit is.
type UnitKind string

// The kinds of unit. A plan has sections, and code has the others.
const (
	Route   UnitKind = "route"
	Command UnitKind = "command"
	Job     UnitKind = "job"
	Limit   UnitKind = "limit"
	Option  UnitKind = "option"
	State   UnitKind = "state"
	Section UnitKind = "section"
)

// Unit is something that was found to specify, whether or not it could be worded.
type Unit struct {
	Kind UnitKind `json:"kind"`
	// Name is, for a route, its method and whole path: "POST /api/loans/{id}/renew".
	Name string `json:"name"`
	// Sources starts with the lines that say most, such as a route's handler.
	Sources []Source `json:"sources"`
	// Excerpt is the text of the first source, with credentials masked.
	Excerpt string `json:"excerpt"`
	// Constants are the named values that the sources use.
	Constants []Constant `json:"constants"`
	// Items are the requirements that cover the unit.
	Items []*Item `json:"-"`
	// OnlyRefusals marks an entry point whose requirements do not say what it does when all goes well.
	OnlyRefusals bool `json:"only_refusals,omitempty"`
}

// Constant is a named value, worked out from its declaration: "900 seconds" for TTL_SECONDS = 15 * 60.
type Constant struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Source Source `json:"source"`
}

// Cover records that a requirement covers the unit.
func (u *Unit) Cover(item *Item) {
	if !slices.Contains(u.Items, item) {
		u.Items, u.OnlyRefusals = append(u.Items, item), false
	}
}

// IDs returns the IDs of the unit's requirements, in order, once the draft is finished.
func (u *Unit) IDs() []string {
	ids := []string{}
	for _, item := range u.Items {
		if item.ID != "" {
			ids = append(ids, item.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// IsOpen reports whether the unit is still to be written: no requirement covers it, or only its refusals do.
func (u *Unit) IsOpen() bool { return len(u.Items) == 0 || u.OnlyRefusals }

// Unspecified returns the units that are still to be written.
func (d *Draft) Unspecified() []*Unit {
	return slices.DeleteFunc(slices.Clone(d.Units), func(u *Unit) bool { return !u.IsOpen() })
}

// coverage says how many units are covered, as the end of the summary.
func (d *Draft) coverage() string {
	if len(d.Units) == 0 {
		return ""
	}
	return fmt.Sprintf(", covering %d of %s", len(d.Units)-len(d.Unspecified()), english.Counted(len(d.Units), "unit"))
}

// places returns what to cite for a unit: the lines of a plan, or the main source of a piece of code.
func (u *Unit) places() []Source {
	if u.Kind == Section {
		return u.Sources
	}
	return u.Sources[:min(len(u.Sources), 1)]
}
