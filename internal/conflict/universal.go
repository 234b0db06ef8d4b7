package conflict

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

// wideClaims lists the actions that reach beyond their own topic, by system and verb. It holds the first few of each kind.
type wideClaims map[sense.Key][]*action

func kindOf(a *action, forbids bool) sense.Key {
	return a.statement.scope.Then(a.Verb.Word + sense.Flag(forbids))
}

func (s *search) collectWide(all []*action, isWide func(*action) bool) (wide wideClaims) {
	for _, a := range all {
		if !isWide(a) {
			continue
		}
		if wide == nil {
			wide = wideClaims{}
		}
		if k := kindOf(a, a.Forbids); len(wide[k]) < window {
			wide[k] = append(wide[k], a)
		} else {
			s.skip(a.statement, tooManyAlike)
		}
	}
	return wide
}

// compareUniversals sets what is required or forbidden of all things against its contrary for some kind of them:
// "log all requests" and "not log failed requests". Their objects differ, so they share no topic.
func (s *search) compareUniversals(all []*action) {
	universals := s.collectWide(all, func(a *action) bool { return len(a.AllOf()) > 0 })
	for i := 0; universals != nil && i < len(all); i++ {
		some := all[i]
		for _, every := range universals[kindOf(some, !some.Forbids)] {
			earlier, later := inOrder(every, some)
			if s.IsKindOf(gist.FirstPhrase(some.Object), every.AllOf()) && isOpen(earlier, later) {
				s.findConflict(earlier, later)
			}
		}
	}
}

// isOpen reports whether a finding between two actions would be the first for the later one.
func isOpen(earlier, later *action) bool {
	return !later.statement.conflicting && !areOneRequirement(earlier.statement, later.statement)
}

// compareRestrictions sets "accept only cards" against "accept cards or coins".
func (s *search) compareRestrictions(all []*action) {
	restrictions := s.collectWide(all, func(a *action) bool { return a.statement.hasOnly && !a.Negated && a.Words.Has("only") })
	for i := 0; restrictions != nil && i < len(all); i++ {
		wider := all[i]
		for _, only := range restrictions[kindOf(wider, wider.Forbids)] {
			earlier, later := inOrder(only, wider)
			if !isOpen(earlier, later) || !s.widens(wider.Words, only.Words) {
				continue
			}
			if m := s.occasion(earlier, later); m != nil && !m.overlap {
				note(&s.conflicts, s.conflictFinding(earlier, later, m.x, m.y))
			}
		}
	}
}

// widens reports whether a response is another one but for its "only", with one more item in what that restricts.
func (r *reader) widens(wider, only english.Words) bool {
	at := only.Index("only")
	if !wider.Has("or", "and", "and/or") || only.At(at-1) == "not" || english.IsArticle(only.At(at-2)) && only.Token(at+1).Class == english.Noun {
		return false
	}
	restricted := only.From(at + 1)
	if restricted.Token(0).Class == english.Preposition {
		restricted = restricted[1:]
	}
	if restricted = gist.FirstPhrase(restricted); len(restricted) == 0 {
		restricted = only[max(at-1, 0):at] // "in English only"
	}
	common, named := r.Terms(only.Replace(at, at+1, nil)[1:]), r.Terms(restricted)
	isJoint := func(t *english.Token) bool { return t.Class == english.Conjunction || t.Lower == "," }
	isOwn := func(t english.Token) bool {
		return t.Lower != "only" && !isJoint(&t) && !r.Terms(english.Words{t}).Within(common)
	}
	first := slices.IndexFunc(wider[1:], isOwn) + 1
	if first == 0 || !common.Within(r.Terms(wider[1:])) {
		return false
	}
	// The new words are one run, with a conjunction between them and a word of what is restricted.
	end := first
	for i := first; i < len(wider); i++ {
		if isOwn(wider[i]) {
			end = i + 1
		}
	}
	if slices.ContainsFunc(wider[first:end], func(t english.Token) bool {
		return t.Class == english.Preposition || t.Class == english.Verb
	}) {
		return false
	}
	const reach = 3
	before, after := wider[max(first-reach-1, 0):first], wider[end:min(end+reach+1, len(wider))]
	return slices.ContainsFunc([]english.Words{before, after}, func(side english.Words) bool {
		return slices.ContainsFunc(side, func(t english.Token) bool { return isJoint(&t) }) && r.Terms(side).Meets(named)
	})
}
