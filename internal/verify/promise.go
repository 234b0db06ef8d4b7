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

// isPromised reports a fact that the statement gives as something which the code spells.
// doc is what the code has of the same document, and isSucceeded says that it has something in the fact's place.
func (m mention) isPromised(doc *record, isSucceeded bool) bool {
	isStated, akin := !m.isCriterion, doc.kinds[m.Kind]
	switch {
	case m.isRemark():
		return false
	case m.Kind == fact.Message && (strings.HasPrefix(m.word(-1), "indicat") || m.isCriterion && !isSucceeded):
		return false // it may give only the sense, as scenarios do
	case m.Kind == fact.Message:
		isSentence := isSucceeded && m.head() == "" && !m.isCondition() && len(strings.Fields(m.Text)) > 2 && m.Text[0] < 'a'
		return m.isText() || m.isControl() || isSentence
	case m.Kind == fact.Route:
		isCommand := strings.Count(m.Text, "/") == 1 && strings.Contains(m.Text, "-") // as an agent's: /plan-feature
		return m.Method != "" || strings.HasPrefix(m.Text, "/api/") || m.isIntroduced(routeRoles) ||
			akin && isStated && m.word(-1) != "in" && m.word(-1) != "under" && !isCommand
	case m.Kind == fact.Flag:
		isBorrowed := m.word(-1) == "(" || m.word(-1) == "use"
		return !isBorrowed && (akin && (isStated || m.isCondition()) || isStated && m.isIntroduced(flagRoles))
	case m.isCriterion:
		return m.Kind == fact.Setting && m.isIntroduced(nameRoles)
	case m.isType(), strings.Contains(m.Text[1:], ".") && !strings.Contains(m.Text, "-"): // as likely a library's
		return doc.ownTypes >= 0 && (isSucceeded || m.isIntroduced(definitions))
	case strings.Contains(m.Text, "-"):
		return !m.isCondition() && (m.isIntroduced(nameRoles) || m.word(-1) == "use")
	}
	// A bare name may be only a way of speaking.
	return m.isIntroduced(nameRoles) || m.isQuoted() || m.Kind == fact.Setting || isSucceeded
}

func (m mention) isType() bool {
	return m.Kind == fact.Name && m.Text[0] >= 'A' && m.Text[0] <= 'Z' && !strings.ContainsAny(m.Text, "_-.")
}

// isIntroduced reports whether the statement says what the fact is: the field `due_date`, a `--force` option.
func (m mention) isIntroduced(roles *english.WordList) bool {
	around := slices.Concat(m.neighbours(-1, 3), m.neighbours(+1, 2))
	return slices.ContainsFunc(around, func(word string) bool { return hasAnyForm(roles, word) })
}

func hasAnyForm(list *english.WordList, word string) bool {
	return list.Has(word) || list.Has(strings.TrimSuffix(word, "s")) || list.Has(english.VerbLemma(word))
}

// head returns the noun that a quotation describes, as "button" in `a "Save" submit button`, or "".
func (m mention) head() (noun string) {
	tokens := m.Statement.Syntax.Tokens
	i := m.Token + 1
	for i+1 < len(tokens) && tokens[i+1].Kind == english.Quoted && (tokens[i].Lower == "," || tokens[i].Lower == "and") {
		i += 2 // the noun may be that of a list
	}
	for ; i < len(tokens) && tokens[i].Kind == english.Word && !followers.Has(tokens[i].Lower); i++ {
		if noun = tokens[i].Lower; hasAnyForm(textRoles, noun) || hasAnyForm(controlRoles, noun) {
			break
		}
	}
	return noun
}

// isText reports a quotation that is given as the very words: display "Saved", with the message "Saved", a "Saved" toast.
// Before any other noun it only says which is meant: the "How It Works" section.
func (m mention) isText() bool {
	const sentence = 5 // words
	isRole := func(word string) bool { return hasAnyForm(textRoles, word) }
	isCapitalised, head := m.Text[0] < 'a' || m.Text[0] > 'z', m.head()
	before := m.word(-1)
	if before == ":" {
		before = m.word(-2)
	}
	switch {
	case textRoles.Has(before):
		return true
	case head != "":
		return isRole(head) && isCapitalised
	case !isCapitalised || m.isCondition():
		return false
	}
	return before == "with" && len(strings.Fields(m.Text)) >= sentence ||
		slices.ContainsFunc(m.neighbours(-1, 2), func(word string) bool { return isRole(word) || hasAnyForm(showingVerbs, word) })
}

// isControl reports the label of something that is pressed or chosen.
func (m mention) isControl() bool {
	isRole := func(word string) bool { return hasAnyForm(controlRoles, word) }
	head := m.head()
	isPressed := slices.ContainsFunc(m.neighbours(-1, 1), isRole) || m.word(1) == "is" && isRole(m.word(2))
	return (m.Text[0] < 'a' || m.Text[0] > 'z') && (isRole(head) || head == "" && isPressed)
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

// mayBeUnspelt reports a fact that code can honour without having it: one of a protocol, platform or library,
// one of two that will do, a sample, or a thing that a document or a private file is to hold.
func (m mention) mayBeUnspelt() bool {
	isOfDocument := slices.ContainsFunc(m.Facts, func(f fact.Fact) bool {
		return f.Token < m.Token && (path.Ext(f.Text) == ".md" || strings.HasPrefix(f.Text, ".env") && !strings.HasSuffix(f.Text, "ample"))
	})
	switch {
	case m.Kind == fact.File, m.followsBrand(), m.word(1) == "may", m.isOneOfTwo(), isOfDocument,
		format().FindString(m.Text) == m.Text, strings.HasPrefix(m.Text, "Access-Control-"),
		platformNames.Has(strings.ToLower(strings.ReplaceAll(m.Text, " ", ""))):
		return true
	case m.Kind == fact.Message:
		return m.isSample()
	case m.Kind == fact.Flag:
		return slices.ContainsFunc(m.neighbours(-1, 8), fact.IsTool)
	case m.Kind == fact.Route:
		isFolder := m.Method == "" && (m.isIntroduced(folders) || strings.HasSuffix(m.Text, "/") && !m.isIntroduced(routeRoles))
		return isFolder || m.isCriterion && !strings.ContainsAny(m.Text, "{:[") // a scenario fills in its parameters: /users/bob
	}
	return !m.isIdentifier()
}

// isOneOfTwo reports a fact of which the other will do as well. Where either of two names sets something off, both exist.
func (m mention) isOneOfTwo() bool {
	isChoice := m.word(1) == "or" && m.word(-1) != "," || m.word(-1) == "or" && m.word(-2) != "," || m.word(1) == "(" && m.word(2) == "or"
	return isChoice && m.Kind != fact.Flag && (!m.isCondition() || m.Kind == fact.Message)
}

// isIdentifier reports a name that is spelt and used as the project's own would be.
func (m mention) isIdentifier() bool {
	name := words.Split(m.Text)
	isTerm := strings.Contains(m.Text, "_") && m.Text[0] < 'a' && m.Text != strings.ToUpper(m.Text) // as Kiro writes one: Mail_Server
	isSymbol := len(name) == 2 && min(len(name[0]), len(name[1])) == 1                              // of a formula: v_min
	isError := name.Last() == "error" || name.Last() == "exception" || m.word(-1) == "(" && m.Kind == fact.Setting
	isSlug := strings.Contains(m.Text, "-") && strings.Trim(m.Text, "abcdefghijklmnopqrstuvwxyz-.") == ""
	switch {
	case isTerm, isSymbol, len(name) < 2, name.Last() == "case", strings.Contains(m.Text, "/"), strings.HasSuffix(m.Text, "_"):
		return false
	case m.isCondition() && (isError || m.word(-1) == "to"): // what another program gives
		return false
	case m.isCriterion && strings.ContainsAny(m.Text, "0123456789"), isSlug:
		return false // a sample, or the name of a capability, change or package
	}
	// Where the project's own names have underscores, one with humps is a protocol's.
	isHumped := !strings.ContainsAny(m.Text, "_-.") && m.Text[0] >= 'a'
	if isHumped && len(m.Code) > 0 && slices.Contains([]string{".py", ".rb", ".rs"}, path.Ext(m.Code[0].File.Path)) {
		return false
	}
	// Which names of a refactoring are to go is hard to tell.
	isRefactored := m.Kind == fact.Name && refactorings.In(m.Statement.Syntax.Tokens)
	return !m.isVariable() && !isRefactored && (!strings.Contains(m.Text, ".") || !platformNames.Has(name[0]))
}

// isVariable reports a name that stands for a number, in a formula or as in "up to `top_k` results". Code may call it anything.
func (m mention) isVariable() bool {
	isBound := m.word(-2) == "up" && m.word(-1) == "to" || m.word(-2) == "at" && m.word(-1) == "most"
	isResult := m.word(1) == "=" && !m.isQuoted() || m.word(-1) == "as" && m.word(-2) == "calculated"
	return isBound || isResult || operators.Has(m.word(-1)) || operators.Has(m.word(1))
}

func isForeign(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) }

// isGloss reports an English text for a product that speaks another language.
func (m mention) isGloss() bool {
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

// isLabel reports a bare name of something to display, which a screen spells as words: due_date for "Due Date".
func (m mention) isLabel() bool {
	verb := english.LowerAt(m.Statement.Syntax.First().Response.Tokens, 0)
	return m.Kind == fact.Name && !m.isQuoted() && strings.Contains(m.Text, "_") && (verb == "display" || verb == "show")
}

// isSample reports a quotation that is no one text of the product: a path through its menus, a parser's own complaint,
// one that is to be replaced, one that is mostly values, or a scenario's that is filled in with those of its example.
func (m mention) isSample() bool {
	tokens, phrases := m.Statement.Syntax.Tokens, phrasesOf(m.Text)
	has := func(part string) bool { return strings.Contains(m.Text, part) }
	isFormer := m.word(2) == "to" && m.Token+3 < len(tokens) && tokens[m.Token+3].Kind == english.Quoted // the "Old" label to "New"
	isMostlyValues := len(phrases) > 1 && len(slices.Concat(phrases...)) == len(phrases)
	if isFormer || isMostlyValues || slices.ContainsFunc([]string{" > ", " / ", " → ", "'--"}, has) {
		return true
	}
	isGiven := func(t english.Token) bool {
		isValue := t.Kind == english.Quoted || t.Text != t.Lower && t.Text != strings.ToUpper(t.Text)
		return isValue && t.Start > 0 && strings.Contains(strings.ToLower(m.Text), strings.Trim(t.Lower, "`\"'"))
	}
	then := max(slices.IndexFunc(tokens, func(t english.Token) bool { return t.Lower == "then" }), 0)
	return m.isCriterion && (strings.ContainsAny(m.Text, "0123456789") || has(": ") && len(strings.Fields(m.Text)) < 5 ||
		slices.ContainsFunc(tokens[:then], isGiven))
}
