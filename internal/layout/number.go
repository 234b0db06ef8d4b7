package layout

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/spec"
)

// IDs returns the ID that Write gives each requirement in a layout. One that fits the layout is kept.
func IDs(doc *spec.Document, layout spec.Layout) map[*spec.Requirement]string {
	var added map[*spec.Requirement]string
	if v := revise(doc, layout); v != nil {
		layout, added = "", v.ids
	}
	switch layout {
	case spec.Canonical:
		return numberFR(doc.Requirements, 1)
	case spec.SpecKit:
		return numberFR(doc.Requirements, 3)
	case spec.Kiro:
		return numberKiro(doc.Requirements)
	case spec.Table:
		return numberMissing(doc.Requirements)
	}
	ids := make(map[*spec.Requirement]string, len(doc.Requirements))
	for _, r := range doc.Requirements {
		ids[r] = cmp.Or(added[r], r.ID.Plain)
	}
	return ids
}

// number is an ID that ends in digits, such as "FR-007".
type number struct {
	prefix       string
	value, width int
}

func parseNumber(id string) (number, bool) {
	prefix := strings.TrimRight(id, "0123456789")
	value, err := strconv.ParseInt(id[len(prefix):], 10, 32)
	n := number{prefix: prefix, value: int(value)}
	if strings.HasPrefix(id[len(prefix):], "0") {
		n.width = len(id) - len(prefix)
	}
	return n, err == nil
}

func (n number) String() string { return fmt.Sprintf("%s%0*d", n.prefix, n.width, n.value) }

// series hands out the IDs that follow the highest one seen with each prefix.
type series map[string]number

func (s series) see(n number) {
	last := s[n.prefix]
	s[n.prefix] = number{n.prefix, max(last.value, n.value), max(last.width, n.width)}
}

// next returns a new ID. width is for a prefix that has not been seen.
func (s series) next(prefix string, width int) string {
	n, ok := s[prefix]
	if !ok {
		n = number{prefix: prefix, width: width}
	}
	n.value++
	s[prefix] = n
	return n.String()
}

func prefixFR(nonFunctional bool) string {
	if nonFunctional {
		return "NFR-"
	}
	return "FR-"
}

// numberFR keeps the first use of each FR and NFR ID, and numbers the rest after them.
func numberFR(requirements []*spec.Requirement, width int) map[*spec.Requirement]string {
	ids, taken, free := map[*spec.Requirement]string{}, map[number]bool{}, series{}
	for _, r := range requirements {
		n, ok := parseNumber(r.ID.Plain)
		if key := (number{prefix: n.prefix, value: n.value}); ok && !taken[key] && (n.prefix == "FR-" || n.prefix == "NFR-") {
			ids[r], taken[key] = r.ID.Plain, true
			free.see(n)
		}
	}
	for _, r := range requirements {
		if ids[r] == "" {
			ids[r] = free.next(prefixFR(r.NonFunctional), width)
		}
	}
	return ids
}

// numberMissing keeps the first use of every ID, and continues the first series for the rest.
func numberMissing(requirements []*spec.Requirement) map[*spec.Requirement]string {
	ids, taken, free, prefix := map[*spec.Requirement]string{}, map[string]bool{}, series{}, ""
	for _, r := range requirements {
		if r.ID.Empty() || taken[r.ID.Plain] {
			continue
		}
		ids[r], taken[r.ID.Plain] = r.ID.Plain, true
		if n, ok := parseNumber(r.ID.Plain); ok {
			free.see(n)
			if prefix == "" {
				prefix = n.prefix
			}
		}
	}
	if prefix == "" {
		prefix = "REQ-"
	}
	for _, r := range requirements {
		if ids[r] == "" {
			ids[r] = free.next(prefix, 3)
		}
	}
	return ids
}

func numberKiro(requirements []*spec.Requirement) map[*spec.Requirement]string {
	ids := map[*spec.Requirement]string{}
	for _, group := range kiroGroups(requirements) {
		for i, r := range group.requirements {
			ids[r] = fmt.Sprintf("%d.%d", group.number, i+1)
		}
	}
	return ids
}

// FreeIDs returns a function that hands out the next unused ID in the series of a given one:
// "REQ-12" for "REQ-3" when "REQ-11" is the highest. An ID that ends in no number gets one.
func FreeIDs(requirements []*spec.Requirement) func(like string) string {
	free := series{}
	for _, r := range requirements {
		if n, ok := parseNumber(r.ID.Plain); ok {
			free.see(n)
		}
	}
	return func(like string) string {
		if n, ok := parseNumber(like); ok {
			return free.next(n.prefix, 0)
		}
		return free.next(like+".", 0)
	}
}
