package page

import (
	"github.com/earsmith/earsmith/internal/conflict"
	"github.com/earsmith/earsmith/internal/spec"
)

// machine is a state diagram.
type machine struct {
	File        int              `json:"file"`
	Name        string           `json:"name"`
	States      []conflict.State `json:"states"`
	Transitions []transition     `json:"transitions"`
}

// transition gives its states and its requirement by their indexes. From is -1 where the machine starts.
type transition struct {
	From        int    `json:"from"`
	To          int    `json:"to"`
	Trigger     string `json:"trigger"`
	Requirement int    `json:"requirement"`
}

func machines(documents []Document) (all []machine) {
	indexes := map[*spec.Requirement]int{}
	for file, d := range documents {
		for _, r := range d.Doc.Requirements {
			indexes[r] = len(indexes)
		}
		for _, diagram := range conflict.Diagrams(d.Doc) {
			m := machine{File: file, Name: diagram.Name, States: diagram.States}
			for _, arrow := range diagram.Arrows {
				m.Transitions = append(m.Transitions, transition{arrow.From, arrow.To, arrow.Trigger, indexes[arrow.Requirement]})
			}
			all = append(all, m)
		}
	}
	return all
}
