package conflict

import (
	"fmt"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/spec"
)

// limit is a statement that was not compared in full.
type limit struct {
	at     *statement
	reason reason
}

type reason uint8

const (
	tooLong reason = iota
	tooInvolved
	tooManyAlike
	tooManyCauses
)

func (r reason) String() string {
	return [...]string{
		fmt.Sprintf("was not compared with any other, since it has more than %d words", gist.MaxTokens),
		fmt.Sprintf("was compared only with its copies, since its conditions have more than %d parts or %d alternatives",
			gist.MaxComparisons, gist.MaxAlternatives),
		fmt.Sprintf("was compared only with the nearest %d of those that do the same thing to the same object", window),
		"was followed back through only some of the many ways in which others may bring its trigger about",
	}[r]
}

func (r *reader) skip(s *statement, why reason) {
	if next := (limit{s, why}); len(r.unchecked) == 0 || r.unchecked[len(r.unchecked)-1] != next {
		r.unchecked = append(r.unchecked, next)
	}
}

// limitFindings says once for each file and reason what was not checked.
func limitFindings(unchecked []limit) []finding {
	type kind struct {
		doc    *spec.Document
		reason reason
	}
	var firsts []limit
	counts, seen := map[kind]int{}, map[limit]bool{}
	for _, l := range unchecked {
		if k := (kind{l.at.doc, l.reason}); !seen[l] {
			if counts[k]++; counts[k] == 1 {
				firsts = append(firsts, l)
			}
		}
		seen[l] = true
	}
	found := make([]finding, len(firsts))
	for i, l := range firsts {
		message := "this statement " + l.reason.String()
		if more := counts[kind{l.at.doc, l.reason}] - 1; more > 0 {
			message += "; the same goes for " + english.Counted(more, "other")
		}
		found[i] = l.at.finding(diag.Finding{Span: l.at.span(), Message: message, Help: "split it, or check it by reading"})
	}
	return found
}
