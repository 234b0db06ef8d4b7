package conflict

import (
	_ "embed" // for the word lists
	"slices"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

//go:embed data/lists.txt
var listData string

func list(name string) *english.WordList { return english.NewWordList(&listData, name) }

// statement is one sentence of a set, with as much of its meaning as has been needed.
type statement struct {
	// Sentence is on the template, even if written is not.
	*syntax.Sentence
	written     *syntax.Sentence
	requirement *spec.Requirement
	doc         *spec.Document
	// order is its place in the set.
	order int
	// system is the key of its subject. scope is that too, and the context as well if the statement leans on one.
	system, scope sense.Key
	actions       []action
	when          gist.Condition
	// original stands for all statements with its meaning, and may be itself. It is nil until that is known.
	original *statement
	read     bool
	// conflicting and repeating say that it has such a finding already.
	conflicting, repeating bool
	// These spare most statements a closer look: it has a figure, has one in a condition, has "only", and has "modes" or "states".
	hasFigure, testsFigure, hasOnly, listsStates bool
}

// action is a claim with its statement.
type action struct {
	gist.Claim
	statement *statement
	topic     sense.Key
	// seenBy is the last action that the index offered this one to.
	seenBy *action
	// outcome is worked out at first use.
	outcome *gist.Alternative
}

// reader works out the meaning of the statements of one set.
type reader struct {
	*gist.Reader
	docs       []*spec.Document
	statements []statement
	// actions are those of all the statements, in order.
	actions []action
	claims  []gist.Claim
	// unchecked are the statements that were too large, or too many alike, to be compared in full.
	unchecked []limit
	// These are worked out at first use.
	declared *dictionary
	ranks    map[*spec.Document]*ranking
}

var (
	statementPool arena.Pool[statement]
	actionPool    arena.Pool[action]
)

func newReader(a *arena.Arena, set []lint.Target) *reader {
	r, size := &reader{Reader: gist.NewReader(teamWords(set)), docs: make([]*spec.Document, len(set))}, 0
	for i, target := range set {
		r.docs[i], size = target.Doc, size+len(target.Doc.Requirements)
	}
	r.docs, r.statements, r.actions = spec.InForce(r.docs), statementPool.Make(a, size)[:0], actionPool.Make(a, size+size/8)[:0]
	for _, doc := range r.docs {
		for _, requirement := range doc.Requirements {
			if requirement.Statement != nil && !requirement.Withdrawn() {
				r.add(doc, requirement)
			}
		}
	}
	r.linkActions()
	return r
}

// teamWords returns the built-in words with those that the settings of a set add, or nil if they add none.
func teamWords(set []lint.Target) (words sense.Vocabulary) {
	var last *lint.Settings
	for _, target := range set {
		s := target.Settings
		if s == last || len(s.Synonyms)+len(s.Opposites)+len(s.ExclusiveStates) == 0 {
			continue
		}
		if last = s; words == nil {
			words = sense.BuiltIn()
		}
		words = words.With(s.Synonyms, s.Opposites, s.ExclusiveStates)
	}
	return words
}

func (r *reader) add(doc *spec.Document, requirement *spec.Requirement) {
	sentences := requirement.Statement.Syntax.Sentences
	for i := range sentences {
		s := statement{written: &sentences[i], requirement: requirement, doc: doc}
		if len(sentences[i].Tokens) > gist.MaxTokens {
			r.skip(new(s), tooLong)
			continue
		}
		for _, s.Sentence = range onTemplate(make([]*syntax.Sentence, 0, 1), s.written) {
			if i == 0 || !leansOn(s.Sentence, &sentences[0]) {
				r.statements = append(r.statements, s)
				r.identify(len(r.statements) - 1)
			}
		}
	}
}

// identify works out whose a statement is, and what it acts on.
func (r *reader) identify(order int) {
	s := &r.statements[order]
	if s.order = order; order > 0 && r.statements[order-1].System.Text == s.System.Text {
		s.system = r.statements[order-1].system
	} else {
		s.system = r.Name(s.System.Tokens)
	}
	s.survey()
	if s.scope = s.system; s.leansOnContext() {
		s.scope = s.system.Then(s.context())
	} else if s.isOfAPart() {
		s.scope = s.system.Then(sense.KeyOf(s.requirement.Statement.Text.Plain))
	}
	start := len(r.actions)
	r.claims = r.AppendClaims(r.claims[:0], s.Sentence)
	for i := range r.claims {
		r.actions = append(r.actions, action{Claim: r.claims[i], topic: r.Topic(&r.claims[i])})
	}
	s.actions = r.actions[start:]
}

func (s *statement) survey() {
	for i := range s.Tokens {
		if t := &s.Tokens[i]; t.Class == english.Numeral || ascii.IsDigit(t.Lower[0]) {
			isLabel := i > 0 && s.Tokens[i-1].Class == english.Noun && s.Tokens[i-1].Form != english.Plural // "valve 2"
			s.hasFigure, s.testsFigure = true, s.testsFigure || t.Start < s.System.Span.Start && !isLabel
		} else if t.Lower == "only" {
			s.hasOnly = true
		} else if t.Lower == "modes" || t.Lower == "states" {
			s.listsStates = true
		}
	}
}

// linkActions ties the statements and their actions to each other, once neither list can move.
func (r *reader) linkActions() {
	for i, start := 0, 0; i < len(r.statements); i++ {
		s := &r.statements[i]
		s.actions, start = r.actions[start:start+len(s.actions)], start+len(s.actions)
		for j := range s.actions {
			s.actions[j].statement = s
		}
	}
}

// condition returns when a statement applies, or nil if that is too large to decide.
func (r *reader) condition(s *statement) gist.Condition {
	if !s.read {
		s.read, s.when = true, r.Condition(s.Sentence)
		if i := slices.IndexFunc(s.actions, func(a action) bool { return a.Change != nil }); i >= 0 {
			s.when = s.actions[i].From().And(s.when)
		}
		if s.when == nil {
			r.skip(s, tooInvolved)
		}
	}
	return s.when
}

func (r *reader) effect(a *action) *gist.Effect { return r.Effect(&a.Claim) }

// leansOn reports whether a later sentence of a statement may depend on the first without saying so:
// for its condition or trigger, or for what "this function" or "the command" is.
func leansOn(s, first *syntax.Sentence) bool {
	isTrigger := func(c syntax.Clause) bool { return c.Kind >= syntax.When }
	name := s.System.Tokens
	lacksCondition := len(s.Clauses) == 0 && len(first.Clauses) > 0
	lacksTrigger := slices.ContainsFunc(first.Clauses, isTrigger) && !slices.ContainsFunc(s.Clauses, isTrigger)
	isFromResponse := len(name) == 1 && s.System.Text != first.System.Text &&
		slices.ContainsFunc(first.Response.Tokens, func(t english.Token) bool { return t.Lower == name[0].Lower })
	return lacksCondition || lacksTrigger || name[0].Lower == "this" || isFromResponse
}

// span returns where the statement stands in its file.
func (s *statement) span() source.Span { return s.requirement.Statement.Text.Locate(s.written.Span) }

// locate returns where some of the statement's tokens stand in its file.
func (s *statement) locate(run english.Words) source.Span {
	if s.Sentence != s.written || len(run) == 0 || !run[0].Placed() || run[len(run)-1].Start < run[0].Start {
		return s.span()
	}
	return lint.Sentence{Sentence: s.written, Requirement: s.requirement}.LocateTokens(run)
}

func (s *statement) related(message string) diag.Related {
	return diag.Related{File: s.doc.File, Span: s.span(), Message: message}
}

// nameFrom returns what a finding at another statement calls this one.
func (s *statement) nameFrom(at *statement) string {
	name := s.requirement.ID.Plain
	if title := s.requirement.Title.Plain; name == "" && title != "" {
		name = `"` + title + `"`
	}
	switch {
	case s == at && (name == "" || s.requirement.ID.Empty()):
		return "this statement"
	case name == "" && s.order < at.order:
		name = "an earlier statement"
	case name == "":
		name = "a later statement"
	}
	if s.doc != at.doc {
		name += " in " + s.doc.File.Path
	}
	return name
}

// finding is a finding with the document that it points into, and the statement if there is one.
type finding struct {
	diag.Finding
	doc *spec.Document
	at  *statement
}

func (s *statement) finding(f diag.Finding) finding {
	f.Requirement = s.requirement.ID.Plain
	return finding{f, s.doc, s}
}
