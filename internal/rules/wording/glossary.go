package wording

import (
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/spec"
)

const glossaryExample = "# Brakes\n\n## Glossary\n\n- **Brake_Controller**: the unit that drives the brakes\n"

func undefinedAcronym() *lint.Rule {
	const requirements = "\n## Requirements\n\n- WHEN a wheel locks, the Brake_Controller SHALL notify the VCU.\n"
	return &lint.Rule{
		Name: "undefined-acronym", Severity: diag.Warning, Preset: lint.Incose, Guide: "R37, R38",
		Summary: "Acronyms are defined",
		Rationale: "An acronym means different things in different trades. It counts as defined if the glossary has it, " +
			"or the document spells it out with brackets. Everyday ones, such as URL, are accepted.",
		Bad:           glossaryExample + requirements,
		Good:          glossaryExample + "- **VCU**: vehicle control unit\n" + requirements,
		ExampleLayout: spec.Freeform,
		Document:      checkAcronyms,
	}
}

func checkAcronyms(p *lint.Pass) {
	known := knownTerms(p)
	addBracketed(known, p.Doc.Title.Plain)
	for _, section := range p.Doc.Sections {
		addBracketed(known, section.Body)
	}
	for _, term := range p.Doc.Glossary {
		addBracketed(known, term.Name.Plain+" "+term.Definition.Plain)
	}
	eachSentence(p, func(s sentence) { addBracketed(known, s.Text) })
	eachSentence(p, func(s sentence) {
		for i := range s.Tokens {
			t := &s.Tokens[i]
			acronym := strings.TrimSuffix(t.Text, "s")
			if !isAcronym(acronym) || known[termKey(acronym)] || t.Entry().Common() || hasFigure(s.Tokens[max(0, i-1):i]) {
				continue
			}
			known[termKey(acronym)] = true
			if _, ok := everyday().Label(strings.ToLower(acronym)); !ok {
				s.flag(s.Tokens[i:i+1], "is not defined in this document", "add it to the glossary, or spell it out where it is first used")
			}
		}
	})
}

func isAcronym(word string) bool {
	return len(word) >= 2 && len(word) <= 6 && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

// addBracketed records the acronyms of "vehicle control unit (VCU)" and "VCU (vehicle control unit)".
func addBracketed(known map[string]bool, text string) {
	for {
		before, after, ok := strings.Cut(text, "(")
		if !ok {
			return
		}
		inside, _, _ := strings.Cut(after[:min(len(after), 12)], ")")
		before = strings.TrimRight(before, " *")
		last := before[strings.LastIndexAny(before, " \n*")+1:]
		if inside = strings.TrimSuffix(inside, "s"); isAcronym(inside) {
			known[termKey(inside)] = true
		} else if isAcronym(last) && inside != "" && strings.EqualFold(inside[:1], last[:1]) {
			known[termKey(last)] = true
		}
		text = after
	}
}

func undefinedTerm() *lint.Rule {
	const requirements = "\n## Requirements\n\n- WHEN a wheel locks, the Brake_Controller SHALL notify the Stability_Monitor.\n"
	return &lint.Rule{
		Name: "undefined-term", Severity: diag.Warning, Preset: lint.Incose, Guide: "R4",
		Summary: "Defined terms are in the glossary",
		Rationale: "In a document with a glossary, a name such as Stability_Monitor, or a system named in capitals, " +
			"promises a definition. Without one, each reader supplies their own.",
		Bad:           glossaryExample + requirements,
		Good:          glossaryExample + "- **Stability_Monitor**: the unit that watches for skids\n" + requirements,
		ExampleLayout: spec.Freeform,
		Document:      checkTerms,
	}
}

func checkTerms(p *lint.Pass) {
	if len(p.Doc.Glossary) == 0 {
		p.Skip()
		return
	}
	known := knownTerms(p)
	check := func(s sentence, words []english.Token) {
		if key := termKey(s.text(words)); !known[key] {
			known[key] = true
			s.flag(words, "is written as a defined term, but the glossary lacks it",
				"add it to the glossary, or use the term that is there")
		}
	}
	eachSentence(p, func(s sentence) {
		if name := s.System.Tokens; len(name) > 1 && s.Article.Present() && s.namesSystem() && isTitleCase(name) {
			check(s, name)
		}
		for i := range s.Tokens {
			if isJoinedName(&s.Tokens[i]) {
				check(s, s.Tokens[i:i+1])
			}
		}
	})
}

// isJoinedName reports "Audit_Log", but not the constant "MAX_SIZE" or the file "Read_Me.txt".
func isJoinedName(t *english.Token) bool {
	return isCapitalised(t) && strings.Contains(t.Text, "_") && t.Text != strings.ToUpper(t.Text) && !strings.ContainsAny(t.Text, "./")
}

func isTitleCase(words []english.Token) bool {
	for i := range words {
		if !isCapitalised(&words[i]) {
			return false
		}
	}
	return true
}

// knownTerms returns the keys of the glossary's terms and of those in the settings.
func knownTerms(p *lint.Pass) map[string]bool {
	known := map[string]bool{}
	for _, term := range p.Doc.Glossary {
		name, _, _ := strings.Cut(term.Name.Plain, " (")
		known[termKey(name)] = true
	}
	for _, terms := range [][]string{p.Settings.AllowedTerms, p.Settings.Systems} {
		for _, term := range terms {
			known[termKey(term)] = true
		}
	}
	return known
}

// termKey is the same for "Audit_Logs", "audit log" and "AuditLog's".
func termKey(term string) string {
	term = strings.TrimSuffix(strings.TrimSuffix(term, "'s"), "’s")
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _-`", r) {
			return -1
		}
		return r
	}, strings.ToLower(english.Singular(term)))
}
