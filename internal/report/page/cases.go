package page

import (
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/spec"
)

// testCase is a case that a tester can run, or with the kind "note" something that could not be tested.
type testCase struct {
	Kind cases.Kind `json:"kind"`
	Text string     `json:"text"`
}

// designers returns, for each document, the set in which its cases are designed.
func designers(documents []Document) []*cases.Set {
	members := map[string][]*spec.Document{}
	for _, d := range documents {
		members[d.Set] = append(members[d.Set], d.Doc)
	}
	all, named := make([]*cases.Set, len(documents)), map[string]*cases.Set{}
	for i, d := range documents {
		if d.Set == "" {
			all[i] = cases.NewSet(d.Doc)
			continue
		}
		if named[d.Set] == nil {
			named[d.Set] = cases.NewSet(members[d.Set]...)
		}
		all[i] = named[d.Set]
	}
	return all
}

func viewCases(designer *cases.Set, r *spec.Requirement) (all []testCase) {
	if r.Statement == nil {
		return nil
	}
	for i := range r.Statement.Syntax.Sentences {
		table := designer.Table(r, &r.Statement.Syntax.Sentences[i])
		for _, c := range table.Tests {
			text := c.String()
			if len(c.From) > 0 {
				text += " (" + strings.Join(c.From, ", ") + ")"
			}
			all = append(all, testCase{c.Kind, text})
		}
		for _, note := range table.Notes {
			all = append(all, testCase{"note", note})
		}
	}
	return all
}
