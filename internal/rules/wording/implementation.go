package wording

import (
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
)

func implementationDetail() *lint.Rule {
	return &lint.Rule{
		Name: "implementation-detail", Severity: diag.Warning, SeverityIn: lint.Style, Guide: "R31",
		Summary: "Responses say what, not how",
		Rationale: "A product, library or data structure in a requirement rules out other designs and hides the need behind it. " +
			"One that the system's name, a condition or the document's title mentions is taken to be the subject, and is accepted. " +
			"List a real constraint under the allowed terms.",
		Bad:      "The booking service SHALL store reservations in PostgreSQL.",
		Good:     "The booking service SHALL keep each confirmed reservation across a restart.",
		Sentence: onEnglish(checkImplementation),
	}
}

func checkImplementation(s sentence) {
	tokens := s.Response.Tokens
	for i := range tokens {
		m, ok := technologyAt(tokens, i)
		if !ok || s.allows(tokens, m.Start, m.End) || s.isAbout(&tokens[m.Start], m) {
			continue
		}
		s.flag(tokens[m.Start:m.End], "says how to build it, not what it must do",
			"state the need that it meets, and move the choice to the design")
		return
	}
}

// technologyAt returns the technology that a response names as its means, if one starts at a token.
func technologyAt(tokens []english.Token, i int) (english.Match, bool) {
	t := &tokens[i]
	if t.Kind != english.Word || i == 0 {
		return english.Match{}, false
	}
	m, listed := technologies().At(tokens, i)
	if !listed && t.Form == english.Plural {
		m, listed = technologies().AtLemma(tokens, i)
	}
	if !listed {
		named := isCapitalised(t) && (isProductName(t.Text) && isMeans(tokens, i, true) || isBuiltWith(tokens, i)) ||
			isUnlistedTool(tokens, i)
		return english.Match{Start: i, End: i + 1}, named
	}
	switch m.Label {
	case "product", "technique":
		return m, isMeans(tokens, i, true)
	case "named-product":
		return m, (isCapitalised(t) || tokens[i-1].Lower == "using" && i+1 == len(tokens)) && isMeans(tokens, i, true)
	case "language":
		// "in Python" and "a Python dictionary" are means; "the Python lessons" are subject matter.
		place := m.End == len(tokens) && english.LowerAt(tokens, i-1) == "in" ||
			languageParts.In(ahead(tokens, m.End, 1))
		return m, isCapitalised(t) && (isMeans(tokens, i, place) || isBuiltWith(tokens, i))
	case "mechanism":
		everydaySense := (t.Text == "rest" || t.Text == "soap") && m.End == i+1 ||
			t.Lower == "array" && english.LowerAt(tokens, i-1) != "an"
		if t.Lower == "array" && isStructure(tokens, i) {
			return m, true
		}
		if everydaySense || english.LowerAt(tokens, m.End) == "of" {
			return m, false
		}
		return m, isMeans(tokens, i, false)
	case "structure":
		return m, isStructure(tokens, i)
	}
	return namedPartAt(tokens, m)
}

// namedPartAt judges a listed word that is a technology only with the name before it.
func namedPartAt(tokens []english.Token, m english.Match) (english.Match, bool) {
	i, t := m.Start, &tokens[m.Start]
	switch m.Label {
	case "store":
		before := &tokens[i-1]
		m.Start--
		isNamed := isCapitalised(before) && !before.Entry().Known() && before.Text != strings.ToUpper(before.Text) &&
			!strings.Contains(before.Text, "_")
		return m, isNamed && hasWord(tokens[max(0, i-2):i-1], "a", "an") && isMeans(tokens, m.Start, true)
	case "table":
		// "store it in the orders table", but not "show it in the results table".
		before := &tokens[i-1]
		m.Start--
		isNamed := before.Form == english.Plural || before.Kind == english.Quoted || strings.Contains(before.Text, "_")
		ofRow := t.Lower == "table" && rowVerbs.In(tokens[:min(i, 2)]) &&
			hasWord(tokens[:i], "row", "record")
		isNamed = isNamed && (t.Lower == "table" || strings.Contains(before.Text, "_"))
		return m, isNamed && (stores(tokens) || ofRow) && isMeans(tokens, m.Start, true)
	case "structure-kind":
		m.Start--
		return m, tokens[i-1].Class != english.Determiner && stores(tokens) && isMeans(tokens, m.Start, true)
	case "code":
		if m.Start--; i > 3 && tokens[i-1].Lower == ")" && tokens[i-2].Lower == "(" {
			m.Start, i = m.Start-2, i-2 // "the getTotal() method"
		}
		return m, tokens[i-1].Kind == english.Word && isIdentifier(tokens[i-1].Text) && !hasWord(tokens[:1], "provide", "expose") &&
			isMeans(tokens, m.Start, true)
	case "component":
		// "using the Joda library"
		before := &tokens[i-1]
		m.Start--
		isNamed := before.Class == english.Noun && (isCapitalised(before) || !before.Entry().Known() || before.Kind == english.Quoted)
		isStandard := t.Lower == "algorithm" && before.Text == strings.ToUpper(before.Text)
		return m, isNamed && t.Form != english.Plural && !isStandard && isMeans(tokens, m.Start, false)
	}
	return m, false
}

// stores reports a response that puts something away, rather than showing it.
func stores(response []english.Token) bool {
	return storeVerbs.In(response[:min(len(response), 2)])
}

// isStructure reports the last words of "keep the tasks in a heap".
func isStructure(tokens []english.Token, i int) bool {
	ends := i+1 == len(tokens) || tokens[i+1].Class != english.Noun && tokens[i+1].Lower != "of"
	return ends && stores(tokens) && hasWord(tokens[i-1:i], "a", "an") && intoWords.Has(english.LowerAt(tokens, i-2))
}

// isIdentifier reports a name from source code: "OrderService", "setInterval".
func isIdentifier(word string) bool {
	for i := 2; i < len(word)-2; i++ {
		if unicode.IsLower(rune(word[i-1])) && unicode.IsUpper(rune(word[i])) && unicode.IsLower(rune(word[i+1])) {
			return true
		}
	}
	return false
}

// isUnlistedTool reports a closing "using Recharts": a name that is no word, acronym or everyday brand.
func isUnlistedTool(tokens []english.Token, i int) bool {
	t := &tokens[i]
	if tokens[i-1].Lower != "using" || i+1 < len(tokens) && tokens[i+1].Kind != english.Punct || t.Entry().Known() ||
		strings.ContainsAny(t.Text, "0123456789-/_") {
		return false
	}
	isName := isCapitalised(t) && len(t.Text) > 3 && t.Text[1:] == t.Lower[1:] || !isCapitalised(t) && isIdentifier(t.Text)
	return isName && !serviceVerbs.In(tokens[:i])
}

func isProductName(word string) bool {
	for _, ending := range [...]string{"DB", "MQ", "SQL", ".js", "ORM"} {
		if len(word) > len(ending)+2 && strings.HasSuffix(word, ending) && word != strings.ToUpper(word) {
			return true
		}
	}
	return false
}

// isBuiltWith reports the name in "be written in Zig" or "be implemented using Akka".
func isBuiltWith(tokens []english.Token, i int) bool {
	if english.LowerAt(tokens, i-1) == "the" && english.LowerAt(tokens, i-2) != "in" {
		i--
	}
	switch verb := english.LowerAt(tokens, i-2); {
	case buildVerbs.Has(verb):
		return hasWord(tokens[i-1:i], "in", "with", "using", "on")
	case verb == "written":
		m, _ := technologies().At(tokens, i)
		return english.LowerAt(tokens, i-1) == "in" && m.Label == "language"
	}
	return false
}

// isMeans reports whether the noun phrase around a token follows a word such as "using".
// With place set, "in", "to" and the like count too: "store it in Redis".
func isMeans(tokens []english.Token, i int, place bool) bool {
	for j := i - 1; j >= max(0, i-7); j-- {
		switch t := &tokens[j]; {
		case meansWords.Has(t.Lemma()):
			return true
		case hasWord(tokens[j:j+1], "with", "over", "by", "on"):
			return (t.Lower != "with" || !partners.In(tokens[max(0, j-1):j])) && (place || t.Lower != "on")
		case placeWords.Has(t.Lower):
			return place && !isShown(tokens[:j])
		default:
			if t.Class == english.Verb && t.Form == english.Base {
				return (place || hasWord(tokens[j:j+1], "execute", "run", "issue", "call")) && !isShown(tokens[:j+1])
			}
			if t.Class == english.Preposition || t.Class == english.Subordinator {
				return false
			}
		}
	}
	return false
}

// isShown reports a response that only tells of or offers a technology: "display the state of Redis".
func isShown(before []english.Token) bool {
	for i := len(before) - 1; i >= max(0, len(before)-12); i-- {
		if before[i].Class != english.Verb || before[i].Form != english.Base {
			continue
		}
		if showVerbs.Has(before[i].Lower) {
			// Far from its verb, it is where the thing shown comes from: "list the day's open orders from Redis".
			isSource := hasWord(before[i:i+1], "display", "show", "list") && i <= len(before)-4
			return !isSource && !hasWord(before[i:], "stored", "held", "kept", "cached")
		}
		return false
	}
	return false
}

// isAbout reports whether a technology is the subject matter: the system, a condition or the title names it.
func (s sentence) isAbout(first *english.Token, m english.Match) bool {
	word := first.Lower
	if m.Label == "technique" && m.End > m.Start+1 {
		word = english.Words(s.Response.Tokens[m.Start:m.End]).String()
	}
	head := strings.ToLower(s.Requirement.Statement.Syntax.Text[s.Span.Start:s.Modal.Span.Start] + " " + s.pass.Doc.Title.Plain)
	for part := range strings.FieldsFuncSeq(head, func(r rune) bool { return strings.ContainsRune(" _,`\"():", r) }) {
		if part == word {
			return true
		}
	}
	return strings.Contains(word, " ") && strings.Contains(head, word)
}
