package wording

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
)

func inconsistentSystemName() *lint.Rule {
	return &lint.Rule{
		Name: "inconsistent-system-name", Severity: diag.Warning, Guide: "R36",
		Summary: "Each system has one name",
		Rationale: "A reader who meets \"the order service\" and \"the OrderService\" has to guess whether there are one or two. " +
			"Different subsystems may have different names. If the settings list the systems, any other name is reported.",
		Bad: "The order service SHALL number each order.\nThe order service SHALL date each order.\n" +
			"The OrderService SHALL keep orders for 7 years.",
		Good: "The order service SHALL number each order.\nThe order service SHALL date each order.\n" +
			"The order service SHALL keep orders for 7 years.",
		Document: checkSystemNames,
	}
}

// spelling is one way in which a document names a system, whatever its case and backticks.
type spelling struct {
	first sentence
	lower string
	uses  int
}

func checkSystemNames(p *lint.Pass) {
	var spellings []*spelling
	byText := map[string]*spelling{}
	eachSentence(p, func(s sentence) {
		if len(s.System.Tokens) == 0 || !s.namesSystem() {
			return
		}
		known := byText[s.System.Text]
		if known == nil {
			lower := strings.ToLower(strings.ReplaceAll(s.System.Text, "`", ""))
			if known = byText[lower]; known == nil {
				known = &spelling{first: s, lower: lower}
				spellings = append(spellings, known)
			}
			byText[s.System.Text], byText[lower] = known, known
		}
		known.uses++
	})
	if len(p.Settings.Systems) > 0 {
		checkListedSystems(p.Settings.Systems, spellings)
		return
	}
	slices.SortStableFunc(spellings, func(a, b *spelling) int { return b.uses - a.uses })
	usual := map[string]*spelling{}
	for _, name := range spellings {
		key := nameKey(name.lower)
		if usual[key] != nil {
			name.differsFrom(usual[key])
			continue
		}
		usual[key] = name
		const commonest = 32 // a slip is rare, and the name that was meant is not
		if i := slices.IndexFunc(spellings[:min(len(spellings), commonest)], name.isSlipFor); i >= 0 &&
			!name.first.defines(name.first.System.Tokens) {
			name.differsFrom(spellings[i])
		}
	}
}

// isSlipFor reports a name that differs from a commoner one by a slip of the hand in one word.
// "Reader" beside "Leader", "ECU" beside "TCU" and "Pump A" beside "Pump B" are two names.
func (name *spelling) isSlipFor(usual *spelling) bool {
	if name == usual || name.uses > usual.uses || max(len(name.lower)-len(usual.lower), len(usual.lower)-len(name.lower)) > 2 {
		return false
	}
	typed, meant := wordsOfName(name.first.System.Text), wordsOfName(usual.first.System.Text)
	for len(typed) > 1 && len(meant) > 1 && typed[0] == meant[0] {
		typed, meant = typed[1:], meant[1:]
	}
	for len(typed) > 1 && len(meant) > 1 && typed[len(typed)-1] == meant[len(meant)-1] {
		typed, meant = typed[:len(typed)-1], meant[:len(meant)-1]
	}
	a, b := strings.Join(typed, ""), strings.Join(meant, "")
	text := name.first.System.Text
	isAcronym := len(a) <= len("https") && strings.Contains(text, strings.ToUpper(a))
	hasArgument := strings.HasPrefix(text, "`") && len(typed) != len(meant) // "`make X`" beside "`make`"
	if isAcronym || hasArgument || max(len(a), len(b)) < len("desk") || strings.ContainsAny(a+b, "0123456789") || diag.Distance(a, b) != 1 {
		return false
	}
	if a == b+"s" || b == a+"s" {
		// "Users" may stand beside "the user"; "LendsDesk" may not beside "LendDesk", nor "the Order Services" beside "the Order Service".
		isPlural := strings.TrimSuffix(name.lower, "s") == strings.TrimSuffix(usual.lower, "s")
		return name.uses < usual.uses && len(wordsOfName(text)) > 1 && isCapitalised(&name.first.System.Tokens[0]) &&
			(!isPlural || name.first.Subject() != text)
	}
	// A word of the dictionary is a slip only with a letter lost from a long one: "Manger".
	if english.Lookup(a).Known() {
		lacksInnerLetter := len(b) == len(a)+1 && a[0] == b[0] && a[len(a)-1] == b[len(b)-1]
		return name.uses == 1 && usual.uses > 1 && len(a) >= len("manger") && lacksInnerLetter
	}
	return english.Lookup(b).Known() || name.uses < usual.uses
}

// wordsOfName returns the words of "LendDesk" or "Lend_Desk", in lower case.
func wordsOfName(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return strings.ContainsRune(" _-`", r) })
}

func (name *spelling) differsFrom(usual *spelling) {
	s, other := name.first, usual.first
	// "The application" beside "the system" misleads nobody.
	// Nor does a thing beside its name in the code.
	s = s.weighed(nameKey(name.lower) != "system" && isCode(s.System.Text) == isCode(other.System.Text))
	s.pass.Report(diag.Finding{
		Span: s.Locate(s.System.Span), Severity: s.severity, Requirement: s.Requirement.ID.Plain,
		Message: fmt.Sprintf("%s%s looks like another name for %s",
			english.Quote(s.System.Text), name.count(), english.Quote(other.System.Text)),
		Help:    "write " + english.Quote(other.System.Text) + " throughout; if they are two systems, list both in the settings",
		Related: []diag.Related{{File: s.pass.Doc.File, Span: other.Locate(other.System.Span), Message: "the other name"}},
	})
}

// isCode reports a name in backticks, or one such as "orderService".
func isCode(name string) bool {
	return strings.HasPrefix(name, "`") || unicode.IsLower(rune(name[0])) && !strings.Contains(name, " ") && isIdentifier(name)
}

func (name *spelling) count() string {
	if name.uses == 1 {
		return ""
	}
	return fmt.Sprintf(" (used %d times)", name.uses)
}

// nameKey is the same for names that differ only in separators, inner plurals, or "system" for "application".
func nameKey(lower string) string {
	words := strings.FieldsFunc(lower, func(r rune) bool { return strings.ContainsRune(" _-", r) })
	for i, word := range words {
		switch {
		case i < len(words)-1:
			if strings.ContainsAny(word, "aeiouy") { // HTTPS is no plural
				words[i] = english.Singular(word)
			}
		case word == "application" || word == "software" || word == "app" && i > 0:
			words[i] = "system"
		}
	}
	return strings.Join(words, "")
}

func checkListedSystems(systems []string, spellings []*spelling) {
	listed, byKey := map[string]bool{}, map[string]string{}
	for _, system := range systems {
		lower := strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(system, "`", "")), "the ")
		listed[lower], byKey[nameKey(lower)] = true, system
	}
	for _, name := range spellings {
		s := name.first
		if listed[name.lower] || s.System.Tokens[0].Entry().Can(english.Pronoun) {
			continue
		}
		help := "use one of: " + strings.Join(systems, ", ")
		if system, ok := byKey[nameKey(name.lower)]; ok {
			help = "write " + english.Quote(system)
		}
		s.report(s.System.Tokens, english.Quote(s.System.Text)+name.count()+" is not one of the systems in the settings", help)
	}
}

func forbiddenTerm() *lint.Rule {
	return &lint.Rule{
		Name: "forbidden-term", Severity: diag.Warning, Guide: "R36, R39",
		Summary: "Statements avoid the team's forbidden terms",
		Rationale: "One thing should have one name. The settings list the terms that a team has dropped, each with the one " +
			"to use instead; the examples forbid \"whitelist\". Plurals and verb forms count too.",
		Bad:      "The gateway SHALL accept each address on the whitelist.",
		Good:     "The gateway SHALL accept each address on the allowlist.",
		Document: checkForbidden,
	}
}

func checkForbidden(p *lint.Pass) {
	if len(p.Settings.ForbiddenTerms) == 0 {
		p.Skip()
		return
	}
	terms := english.NewPhrases("")
	for _, term := range slices.Sorted(maps.Keys(p.Settings.ForbiddenTerms)) {
		terms.Add(term, term)
		terms.Add(english.PluralOf(term), term)
	}
	// A team's own list holds in any language, and in a statement that does not parse.
	for _, requirement := range p.Doc.Requirements {
		if requirement.Statement == nil {
			continue
		}
		s, tokens := sentence{Sentence: lint.Sentence{Requirement: requirement}, pass: p}, requirement.Statement.Syntax.Tokens
		for i := 0; i < len(tokens); i++ {
			m, ok := terms.At(tokens, i)
			if !ok {
				m, ok = terms.AtLemma(tokens, i)
			}
			if !ok {
				continue
			}
			help := "reword the statement without it"
			if instead := p.Settings.ForbiddenTerms[m.Label]; instead != "" {
				help = "write " + english.Quote(instead)
			}
			s.flag(tokens[m.Start:m.End], "is a forbidden term in the settings", help)
			i = m.End - 1
		}
	}
}
