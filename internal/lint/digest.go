package lint

import "slices"

// Comparison goes on from a rule's Set, where several sets are compared with each other. Few sets have anything
// to do with each other, so each is reduced to a digest, and only those that the digests point at are compared.
type Comparison struct {
	// Digest returns what Involve needs of a set. It must not hold on to the documents.
	Digest func([]*Pass) any
	// Involve marks every set that bears on a finding of Run. A set in which the rule is off has a nil digest.
	Involve func(digests []any, involved []bool)
	// Run gets the passes of each set.
	Run func([][]*Pass)
}

// Digest is what is kept of a set once its documents are dropped.
type Digest struct {
	byRule map[*Rule]any
	// supersedes says that the set may put another out of force.
	supersedes bool
}

// Digest reduces the set to what Involved needs.
func (s *Set) Digest(rules []*Rule) *Digest {
	d := &Digest{byRule: map[*Rule]any{}}
	d.supersedes = slices.ContainsFunc(s.memo.targets, func(t Target) bool { return t.Doc.Supersedes() != "" })
	for _, rule := range rules {
		if rule.Project == nil {
			continue
		}
		if passes := s.passes(rule); len(passes) > 0 {
			d.byRule[rule] = rule.Project.Digest(passes)
		}
	}
	return d
}

// Involved says which sets Finish must get together. Each of the others has the same results alone.
func Involved(rules []*Rule, digests []*Digest) []bool {
	involved, own := make([]bool, len(digests)), make([]any, len(digests))
	for _, rule := range rules {
		if rule.Project == nil {
			continue
		}
		for i, d := range digests {
			own[i] = d.byRule[rule]
		}
		rule.Project.Involve(own, involved)
	}
	if slices.Contains(involved, true) {
		for i, d := range digests {
			involved[i] = involved[i] || d.supersedes
		}
	}
	return involved
}
