package sense

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/english/lexicon"
)

// negatedWord returns the word that a prefix turns into its opposite: "archive" for "unarchive", "legal" for "illegal".
// Words in dis- are listed instead, as too many of them are like "discover" and "disclose".
func negatedWord(word string) (base string, ok bool) {
	if len(word) < len("unset") || word[0] != 'u' && word[0] != 'd' && word[0] != 'i' && word[0] != 'n' {
		return "", false
	}
	base = strings.TrimPrefix(word[2:], "-")
	verb, adjective := false, false
	switch word[:2] {
	case "un":
		verb, adjective = true, true
	case "de":
		verb = word[2] == '-' || lexicon.EndsWith(base, "ize", "ify", "ate")
	case "in", "im", "il", "ir":
		adjective = lexicon.EndsWith(base, "ble", "ent", "ant", "ate", "ive", "al", "ect", "ete", "lar")
	case "no":
		base = strings.TrimPrefix(word[3:], "-")
		verb, adjective = word[2] == 'n', word[2] == 'n'
	}
	// One prefix is enough, and ends the search.
	if !verb && !adjective || strings.HasPrefix(base, word[:2]) {
		return "", false
	}
	switch e := english.Lookup(base); {
	case !e.Known():
		return "", false
	case verb && e.Is(english.Participle) && !e.Is(english.Base):
		return english.VerbLemma(base), true
	default:
		return base, verb && e.Is(english.Base) || adjective && e.Can(english.Adjective)
	}
}

// opposite returns the sense of an unlisted word that negates one with this sense.
func (s Sense) opposite(word Key) Sense {
	if s.Sides < 2 {
		s.Sides, s.Meanings = 2, 2
	}
	s.Word, s.Side, s.Trait = word, 1-min(s.Side, 1), Paired
	return s
}
