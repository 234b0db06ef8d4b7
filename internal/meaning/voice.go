package meaning

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

var scope = english.NewWordList(&wordData, "scope")

// Agent returns who acts, from the words after a passive verb, and the other words. It is nil if they have no "by".
func Agent(rest english.Words) (agent, others english.Words) {
	by := rest.Index("by")
	if by < 0 {
		return nil, rest
	}
	end := by + 1
	for end < len(rest) && (rest[end].Class != english.Preposition || rest[end].Lower == "of") && !rest[end].IsKeyword() {
		end++
	}
	return rest[by+1 : end], rest.Replace(by, end, nil)
}

// active turns "the door is unlocked by the owner" into "the owner unlocks the door". It returns any other clause as it is.
func active(clause english.Words) english.Words {
	v, ok := english.MainVerb(clause)
	if !ok || !v.Passive || len(v.Group) != 2 || v.Group[0].Form == english.Past || scope.In(clause) {
		return clause
	}
	agent, others := Agent(v.Rest)
	complicates := func(t english.Token) bool { return t.Class == english.Subordinator || english.IsNegation(&t) }
	if len(agent) == 0 || agent[0].Class == english.Numeral || slices.ContainsFunc(clause, complicates) {
		return clause
	}
	return english.Join(english.Finite(agent, v.Lemma), v.Subject, others)
}
