package verify

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// A specification also quotes nicknames, samples and the names of other products, none of which the code has to spell.
// This file tells those from what it promises of its own product.

// mention is a fact among the words of its statement.
type mention struct {
	*Subject
	fact.Fact
}

// word returns a word in lower case, counting from the fact.
func (m mention) word(offset int) string {
	return english.LowerAt(m.Statement.Syntax.Tokens, m.Token+offset)
}

func (m mention) isQuoted() bool { return m.End-m.Start > len(m.Text) }

// isCondition reports a fact that stands in what is given, and not in what is demanded.
func (m mention) isCondition() bool {
	tokens := m.Statement.Syntax.Tokens
	if m.isCriterion {
		return m.Token < slices.IndexFunc(tokens, func(t english.Token) bool { return t.Lower == "then" })
	}
	return m.Start < m.Statement.Syntax.First().Modal.Span.Start
}

// neighbours returns the nearest words before (-1) or after (+1) the fact, or the list that it is one of.
func (m mention) neighbours(step, most int) []string {
	var found []string
	tokens := m.Statement.Syntax.Tokens
	for i := m.Token + step; i >= 0 && i < len(tokens) && len(found) < most; i += step {
		t := tokens[i]
		isFact := slices.ContainsFunc(m.Facts, func(f fact.Fact) bool { return f.Contains(t.Start) })
		switch {
		case t.Lower == "." || t.Lower == ";" || t.Lower == "then" || t.Text == "AND":
			return found
		case t.Kind != english.Word || isFact || joints.Has(t.Lower) || t.Depth > tokens[m.Token].Depth:
		case step < 0 && english.LowerAt(tokens, i+1) == "," && english.LowerAt(tokens, i-1) == ",": // a plain word of the list
		default:
			found = append(found, t.Lower)
		}
	}
	return found
}

// isIntroduced reports whether the statement says what the fact is: a "Save" button, display "Saved", the field `due_date`.
func (m mention) isIntroduced() bool {
	role := rolesOf(m.Kind)
	isRole := func(word string) bool {
		return role.Has(word) || role.Has(strings.TrimSuffix(word, "s")) || role.Has(english.VerbLemma(word))
	}
	return m.Method != "" || m.Kind == fact.Route && strings.HasPrefix(m.Text, "/api/") ||
		slices.ContainsFunc(m.neighbours(-1, 3), isRole) || slices.ContainsFunc(m.neighbours(+1, 2), isRole)
}

// isPromised reports a fact that the code has to spell, by how it is introduced or by how its document writes.
// borneOut is how much of what the document names is in the code, and akin says that some of that is of this kind.
func (m mention) isPromised(borneOut float64, akin bool) bool {
	const sentence = 5 // words
	isIntroduced, isStated := m.isIntroduced(), !m.isCriterion
	switch {
	case m.Kind == fact.Message && m.Text[0] >= 'a': // as likely a turn of phrase
		return slices.ContainsFunc(m.neighbours(-1, 1), announcements.Has)
	case m.Kind == fact.Message:
		return isIntroduced || len(strings.Fields(m.Text)) >= sentence && strings.Fields(m.Text)[1][0] >= 'a' && !m.isCondition()
	case m.Kind == fact.Route:
		return isIntroduced || akin && isStated && m.word(-1) != "in" && m.word(-1) != "under"
	case m.Kind == fact.Flag:
		return akin || isIntroduced && isStated
	case isIntroduced || !isStated:
		return isIntroduced
	case strings.ContainsAny(m.Text[1:], "-./"): // as likely a library's
		opensCondition := m.word(-1) == "when" || m.word(-1) == "if" || m.word(-1) == "unless"
		return borneOut >= 0.7 && !opensCondition && (m.word(-1) == "use" || !isSlug(m.Text))
	}
	return m.isQuoted() || !m.isCondition() && (m.Kind == fact.Setting || borneOut >= 0.5)
}

// isDefinedTerm reports a name that is the specification's own: its system, or a term of its glossary.
func (m mention) isDefinedTerm() bool {
	if m.isQuoted() || m.Kind != fact.Name && m.Kind != fact.Setting || m.Text[0] >= 'a' {
		return false
	}
	return strings.Contains(m.Statement.Syntax.First().System.Text, m.Text) ||
		slices.ContainsFunc(m.Doc.Glossary, func(term spec.Term) bool {
			return codebase.Key(strings.ReplaceAll(term.Name.Plain, " ", "")) == codebase.Key(m.Text)
		})
}

// mayBeForeign reports a fact that belongs to a protocol, platform or library as likely as to the project,
// so that code can do what is asked without spelling it.
func (m mention) mayBeForeign() bool {
	switch {
	case m.Kind == fact.File, m.followsBrand(), m.word(1) == "may", m.word(1) == "(" && m.word(2) == "or",
		strings.HasPrefix(m.Text, "Access-Control-"),
		m.word(2) == "or" && m.word(3) == "similar", format().FindString(m.Text) == m.Text,
		platformNames.Has(strings.ToLower(strings.ReplaceAll(m.Text, " ", ""))):
		return true
	case m.Kind == fact.Message:
		return m.isFigureOfSpeech() || m.isCrossReference() || m.isSample() || strings.Contains(m.Text, "'--") // a parser's own complaint
	case m.Kind == fact.Flag:
		return slices.ContainsFunc(m.neighbours(-1, 8), fact.IsTool)
	case m.Kind == fact.Route:
		isFolder := m.Method == "" && slices.ContainsFunc(append(m.neighbours(-1, 3), m.neighbours(+1, 3)...), folders.Has)
		isFolder = isFolder || m.Method == "" && strings.HasSuffix(m.Text, "/") && !m.isIntroduced()
		return isFolder || m.isCriterion && !strings.ContainsAny(m.Text, "{:[") // a scenario fills in its parameters: /users/bob
	}
	name := words.Split(m.Text)
	isCamel := !strings.ContainsAny(m.Text, "_-.") && m.Text[0] >= 'a'
	isTerm := strings.Contains(m.Text, "_") && m.Text[0] < 'a' && m.Text != strings.ToUpper(m.Text) // as Kiro writes one: Mail_Server
	isError := name.Last() == "error" || name.Last() == "exception" || m.word(-1) == "(" && m.Kind == fact.Setting
	switch {
	case isTerm, len(name) < 2, name.Last() == "case", m.isCondition() && isError:
		return true
	case m.isVariable(), m.isRefactored(), strings.ContainsAny(m.Text, "./") && platformNames.Has(name[0]):
		return true
	case strings.Contains(m.Text, "/") &&
		(m.isCriterion || name.Last()[0] <= '9' || path.Ext(m.Text) != "" || strings.HasSuffix(m.Text, "/")):
		return true // a sample path, which the code puts together
	case strings.Count(m.Text, "/") == 1 && isSlug(strings.Replace(m.Text, "/", "-", 1)) && !m.isIntroduced():
		return true // a repository
	case m.isCondition() && m.word(-1) == "to": // a value that is given
		return true
	case m.isCriterion && strings.ContainsAny(m.Text, "0123456789"), m.Doc.Layout == spec.OpenSpec && isSlug(m.Text):
		return true // a sample, or the name of a capability or change
	}
	return isCamel && len(m.Code) > 0 && slices.Contains([]string{".py", ".rb", ".rs"}, path.Ext(m.Code[0].File.Path))
}

func isSlug(text string) bool {
	return strings.Contains(text, "-") && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz-.") == ""
}

// isVariable reports a name that stands for a number, in a formula or as in "up to `top_k` results". Code may call it anything.
func (m mention) isVariable() bool {
	isBound := m.word(-2) == "up" && m.word(-1) == "to" || m.word(-2) == "at" && m.word(-1) == "most"
	isOperand := operators.Has(m.word(-1)) || operators.Has(m.word(1)) || m.word(-1) == "/"
	return isBound || isOperand || m.word(-1) == "as" && m.word(-2) == "calculated"
}

// isRefactored reports a name in a statement that does away with some code. Which of its names are to go is hard to tell.
func (m mention) isRefactored() bool {
	return m.Kind == fact.Name && slices.ContainsFunc(m.Statement.Syntax.Tokens, func(t english.Token) bool {
		return t.Kind != english.Quoted && refactorings.Has(english.VerbLemma(t.Lower))
	})
}

// isGloss reports an English text for a product that speaks another language.
func (m mention) isGloss() bool {
	isForeign := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }
	if m.Kind != fact.Message || strings.ContainsFunc(m.Text, isForeign) {
		return false
	}
	foreign, plain := 0, 0
	for _, file := range m.homes(5) {
		for _, t := range file.Texts {
			if text := strings.TrimSpace(t.String()); strings.ContainsFunc(text, isForeign) {
				foreign++
			} else if strings.Contains(text, " ") && text[0] >= 'A' && text[0] <= 'Z' {
				plain++
			}
		}
	}
	return foreign > 3 && 2*foreign > plain
}

// followsBrand reports a fact that is said to be another product's: "Apple's `x`", "the OpenAI `x`".
func (m mention) followsBrand() bool {
	if m.Token < 2 {
		return false
	}
	before := m.Statement.Syntax.Tokens[m.Token-1]
	owner := strings.TrimSuffix(strings.TrimSuffix(before.Text, "'s"), "’s")
	if before.Kind != english.Word || owner == "" || owner == strings.ToUpper(owner) || !unicode.IsUpper(rune(owner[0])) {
		return false
	}
	isOurs := strings.Contains(m.Statement.Syntax.First().System.Text, owner) ||
		slices.ContainsFunc(m.Doc.Glossary, func(term spec.Term) bool { return strings.Contains(term.Name.Plain, owner) })
	return !isOurs && (owner != before.Text || owner[1:] != strings.ToLower(owner[1:]))
}

// isShown reports a quotation that a screen is said to have.
func (m mention) isShown() bool {
	return slices.ContainsFunc(m.neighbours(-1, 1), func(word string) bool { return messageRoles.Has(word) || word == "include" })
}

// isLabel reports a bare name of something to display, which a screen spells as words: due_date for "Due Date".
func (m mention) isLabel() bool {
	verb := english.LowerAt(m.Statement.Syntax.First().Response.Tokens, 0)
	return m.Kind == fact.Name && !m.isQuoted() && strings.Contains(m.Text, "_") && (verb == "display" || verb == "show")
}

// isCrossReference reports a quotation that is a title: (see "Limits"), the "Limits" section.
func (m mention) isCrossReference() bool {
	isAside := m.word(-1) == "see" && slices.Contains([]string{"(", ";", ",", ".", "—"}, m.word(-2))
	if m.word(1) == "section" && m.isShown() {
		return false // of a screen
	}
	const longest = 20 // words of a message
	namesSource := slices.ContainsFunc(m.Statement.Syntax.Tokens, func(t english.Token) bool {
		prefix, _, _ := strings.Cut(t.Lower, "-")
		return sources.Has(prefix)
	})
	if (namesSource || len(strings.Fields(m.Text)) > longest) && !m.isShown() {
		return true
	}
	followsSource := m.word(-1) == "per" || strings.HasSuffix(m.word(-1), ".md`")
	return isAside || followsSource || references.Has(m.word(1)) || references.Has(m.word(-1))
}

// isFigureOfSpeech reports a quotation that is no one text of the product: a path through its menus,
// what people call a page, one of two wordings, or one that has been replaced.
func (m mention) isFigureOfSpeech() bool {
	tokens := m.Statement.Syntax.Tokens
	isPath := slices.ContainsFunc([]string{" > ", " / ", " → "}, func(joint string) bool { return strings.Contains(m.Text, joint) })
	isChoice := m.word(1) == "or" && m.word(-1) != "," || m.word(-1) == "or" && m.word(-2) != "," || m.word(1) == "(" && m.word(2) == "or"
	isFormer := m.word(2) == "to" && m.Token+3 < len(tokens) && tokens[m.Token+3].Kind == english.Quoted // the "Old" label to "New"
	return isPath || isChoice || isFormer || places.Has(m.word(1)) && !m.isShown()
}

// isSample reports a text that is mostly values, or a scenario's that is filled in with those of its example.
func (m mention) isSample() bool {
	phrases := phrasesOf(m.Text)
	if len(phrases) > 1 && len(slices.Concat(phrases...)) == len(phrases) { // "Delete N items" has too few words of its own
		return true
	}
	return m.isCriterion && (strings.ContainsAny(m.Text, "0123456789") || strings.Contains(m.Text, ": ") && len(strings.Fields(m.Text)) < 5)
}

func rolesOf(kind fact.Kind) *english.WordList {
	switch kind {
	case fact.Message:
		return messageRoles
	case fact.Route:
		return routeRoles
	case fact.Flag:
		return flagRoles
	}
	return nameRoles
}
