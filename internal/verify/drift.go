package verify

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// record counts the distinctive facts of some requirements that the code has, and lacks.
type record struct{ found, missing map[string]bool }

// share returns how many of the facts are found, leaving out one that is missing. With few to go by, it is near a prior.
func (r *record) share(prior, weight float64) float64 {
	return (float64(len(r.found)) + prior*weight) / (float64(len(r.found)+max(len(r.missing)-1, 0)) + weight)
}

// feature is the part of a specification that a requirement stands in.
type feature struct {
	doc   *spec.Document
	group *spec.Group
	area  string
}

// records holds a record for each requirement, feature and document, and one for all.
type records map[any]*record

// of returns the records that a requirement counts for, its own first.
func (all records) of(s *Subject) (list [4]*record) {
	for i, key := range [...]any{s, feature{s.Doc, s.Group, s.Area}, s.Doc, nil} {
		if all[key] == nil {
			all[key] = &record{map[string]bool{}, map[string]bool{}}
		}
		list[i] = all[key]
	}
	return list
}

// checkNames looks for the messages, routes, flags, settings and names of each requirement. One that is absent is drift
// only if the requirement is built, which its other facts and those of its neighbours show.
func (p *Project) checkNames(subjects []*Subject, verdicts map[*spec.Requirement]*Verdict) {
	all, absent := records{}, make([][]fact.Fact, len(subjects))
	for i, s := range subjects {
		absent[i] = p.findAll(s, verdicts[s.Requirement], all)
	}
	for i, s := range subjects {
		for _, f := range absent[i] {
			verdict, rival := verdicts[s.Requirement], p.counterpart(s, f)
			lost := p.Before != nil && isDistinctive(f) && p.Before.find(f) != nil
			if !isReadable(s) || !lost && (mayBeForeign(s, f) || rival.mayGive(s, f) || !all.isBuilt(s, rival != nil)) {
				verdict.Unplaced++
				continue
			}
			verdict.report(s.Requirement, f, absence(s, f, rival))
			verdict.Files, verdict.Lost = append(verdict.Files, s.homes(1)...), verdict.Lost || lost
		}
	}
}

// isReadable reports a statement in English. In any other, what is demanded cannot be told from what is ruled out.
func isReadable(s *Subject) bool {
	tokens := s.Statement.Syntax.Tokens
	isOtherScript := func(r rune) bool { return unicode.Is(unicode.Lo, r) || unicode.Is(unicode.Cyrillic, r) }
	return english.IsEnglish(tokens) && !slices.ContainsFunc(tokens, func(t english.Token) bool {
		return t.Kind != english.Quoted && strings.ContainsFunc(t.Text, isOtherScript)
	})
}

// findAll confirms and records the facts of a requirement that the code has, and returns the others.
func (p *Project) findAll(s *Subject, verdict *Verdict, all records) (absent []fact.Fact) {
	for _, f := range s.Facts {
		if f.Loose || f.Kind == fact.Figure || f.Kind == fact.Status || isDefinedTerm(s, f) {
			continue
		}
		switch found := p.find(f); {
		case found == nil:
			absent = append(absent, f)
			for _, r := range all.of(s) {
				r.missing[f.Text] = true
			}
		case !isDistinctive(f):
			verdict.confirm(nil)
		default:
			verdict.confirm(found.home())
			for _, r := range all.of(s) {
				r.found[f.Text] = true
			}
		}
	}
	return absent
}

// isDefinedTerm reports a name that is the specification's own: its system, or a term of its glossary.
func isDefinedTerm(s *Subject, f fact.Fact) bool {
	if quoted := f.End-f.Start > len(f.Text); quoted || f.Kind != fact.Name && f.Kind != fact.Setting {
		return false
	}
	for _, term := range s.Doc.Glossary {
		if codebase.Key(strings.ReplaceAll(term.Name.Plain, " ", "")) == codebase.Key(f.Text) {
			return true
		}
	}
	return strings.Contains(s.Statement.Syntax.First().System.Text, f.Text)
}

// isDistinctive reports a fact that the code would not have by chance.
func isDistinctive(f fact.Fact) bool {
	return f.Kind == fact.Flag || f.Kind == fact.Route || f.Kind != fact.File && len(words.Split(f.Text)) > 1
}

// isBuilt weighs the signs that a requirement was built, and so that a fact which the code lacks has drifted.
func (all records) isBuilt(s *Subject, hasCounterpart bool) bool {
	list := all.of(s)
	own, project := list[0], list[3]
	whole := list[2].share(project.share(0.5, 1), 4)
	if s.isUnbuilt() || len(s.Code) == 0 || whole < 0.5 {
		return false
	}
	// OpenSpec's main specifications hold only what has been built.
	likeness, isClaimed := s.Code[0].Likeness, s.Ticked || len(s.Linked) > 0 || s.Doc.Layout == spec.OpenSpec
	switch {
	case hasCounterpart:
		return true
	case len(own.missing) > len(own.found)+1, len(project.found) < 2 && !isClaimed:
		return false
	case likeness >= 0.35 && len(project.found) >= 4:
		return true
	case whole < 0.65, list[1].share(whole, 1) < 0.55:
		return false
	}
	return likeness >= 0.23 || likeness >= 0.15 && (isClaimed && whole >= 0.8 || len(own.found) > len(own.missing))
}

// mayBeForeign reports a name that belongs to a protocol, platform or library as likely as to the project,
// so that code can do what is asked without spelling it.
func mayBeForeign(s *Subject, f fact.Fact) bool {
	name := words.Split(f.Text)
	isCondition := f.Start < s.Statement.Syntax.First().Modal.Span.Start
	switch {
	case f.Kind == fact.File, followsBrand(s, f):
		return true
	case f.Kind == fact.Message:
		return isFigureOfSpeech(s, f) || isCrossReference(s, f) || strings.Contains(f.Text, "'--") // a parser's own complaint
	case f.Kind != fact.Name:
		return false
	case len(name) == 1, name.Last() == "case", strings.HasSuffix(f.Text, "/"):
		return true
	case strings.Contains(f.Text, "/") && path.Ext(f.Text) != "": // a sample path, which the code puts together
		return true
	case s.Doc.Layout == spec.OpenSpec && strings.Contains(f.Text, "-") && strings.Trim(f.Text, "abcdefghijklmnopqrstuvwxyz-") == "":
		return true // the name of a capability or change
	case isCondition && (name.Last() == "error" || name.Last() == "exception"):
		return true
	}
	isCamel := !strings.ContainsAny(f.Text, "_-.") && f.Text[0] >= 'a'
	return isCamel && len(s.Code) > 0 && slices.Contains([]string{".py", ".rb", ".rs"}, path.Ext(s.Code[0].File.Path))
}

// followsBrand reports a fact that is said to be another product's: "Apple's `x`", "the OpenAI `x`".
func followsBrand(s *Subject, f fact.Fact) bool {
	if f.Token < 2 {
		return false
	}
	before := s.Statement.Syntax.Tokens[f.Token-1]
	owner := strings.TrimSuffix(strings.TrimSuffix(before.Text, "'s"), "’s")
	if before.Kind != english.Word || owner == "" || owner == strings.ToUpper(owner) || !unicode.IsUpper(rune(owner[0])) {
		return false
	}
	isOurs := strings.Contains(s.Statement.Syntax.First().System.Text, owner) ||
		slices.ContainsFunc(s.Doc.Glossary, func(term spec.Term) bool { return strings.Contains(term.Name.Plain, owner) })
	return !isOurs && (owner != before.Text || owner[1:] != strings.ToLower(owner[1:]))
}

// isCrossReference reports a quotation that is a title: (see "Limits"), the "Limits" section.
func isCrossReference(s *Subject, f fact.Fact) bool {
	word := func(offset int) string { return english.LowerAt(s.Statement.Syntax.Tokens, f.Token+offset) }
	isAside := word(-1) == "see" && slices.Contains([]string{"(", ";", ",", ".", "—"}, word(-2))
	return isAside || word(-1) == "per" || references.Has(word(1)) || references.Has(word(-1))
}

// isFigureOfSpeech reports a quotation that is no one text of the product: a path through its menus,
// what people call a page, or a turn of phrase.
func isFigureOfSpeech(s *Subject, f fact.Fact) bool {
	if slices.ContainsFunc([]string{" > ", " / ", " → "}, func(joint string) bool { return strings.Contains(f.Text, joint) }) {
		return true
	}
	tokens := s.Statement.Syntax.Tokens
	if places.Has(english.LowerAt(tokens, f.Token+1)) {
		return true
	}
	isAnnounced := slices.ContainsFunc(tokens[max(f.Token-4, 0):min(f.Token+2, len(tokens))], func(t english.Token) bool {
		return announcements.Has(english.VerbLemma(t.Lower))
	})
	return f.Text[0] >= 'a' && !isAnnounced
}

// rival is what the code has in the place of a fact.
type rival struct {
	codebase.Text
	text string
}

// mayGive reports a string from which the code may well put a message together: a part of it or, for the sample values
// of a scenario, any with placeholders.
func (r *rival) mayGive(s *Subject, f fact.Fact) bool {
	if r == nil {
		return false
	}
	isPiece := says(wordsOf(f.Text), r.text) && !strings.HasSuffix(r.text, ".")
	return isPiece || s.isCriterion && slices.Contains(wordsOf(r.text), hole)
}

// counterpart returns the string, in the requirement's own files, that a message has most likely become.
func (p *Project) counterpart(s *Subject, f fact.Fact) *rival {
	if f.Kind != fact.Message || len(phrasesOf(f.Text)) == 0 {
		return nil
	}
	var best *rival
	telling := func(text string) []string {
		return slices.DeleteFunc(wordsOf(text), func(word string) bool { return len(word) < 3 })
	}
	highest, own := 0.49, telling(f.Text)
	for _, file := range s.homes(5) {
		for _, t := range file.Texts {
			text := english.OneLine(t.String())
			if len(text) > 3*len(f.Text) || !strings.Contains(text, " ") || file.Role == codebase.Tests {
				continue
			}
			other := telling(text)
			// One word in common says little, unless it stands in the same place of a text as long.
			like := likeness(own, other)
			isShort := like*float64(len(own)+len(other)) < 3
			if isShort && (len(own) != len(other) || len(own) == 0 || own[0] != other[0]) {
				continue
			}
			if like > highest && !strings.Contains(s.Doc.File.Text, `"`+text) {
				best, highest = &rival{t, text}, like
			}
		}
	}
	return best
}

func absence(s *Subject, f fact.Fact, r *rival) diag.Finding {
	finding := diag.Finding{
		Rule: code.Drift, Message: fmt.Sprintf("the %s %s is nowhere in the code", f.Kind, f),
		Help: "change the requirement or the code, whichever is wrong",
	}
	if r != nil && !words.LooksSecret(r.text) {
		finding.Message += `, which has "` + r.text + `"`
		finding.Related = related(r.File, r.Span, "the nearest text")
		return finding
	}
	if len(s.Code) > 0 {
		nearest := s.Code[0].Block
		finding.Related = related(nearest.File, nearest.File.LineSpan(nearest.Line), "the code that is most like this requirement")
	}
	return finding
}
