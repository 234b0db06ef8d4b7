package rewrite

import (
	"cmp"
	_ "embed" // for the word lists
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

//go:embed data/words.txt
var wordData string

func list(name string) *english.WordList { return english.NewWordList(&wordData, name) }

// longestSentence is the number of tokens past which a sentence is refused.
const longestSentence = 300

const unsureVerb = `it is not sure which word is the verb; put "must" before it, if this is a requirement`

// reading is one sentence with what its place on the page says of it.
type reading struct {
	Options
	setting setting
	// certain says that the text is known to be a requirement.
	certain bool
	// inDocument says that it stands among other text, and was not handed over by itself.
	inDocument bool
	earlier    transform.Context
}

// system returns the actor's name with its article.
func (o Options) system() english.Words {
	name := english.NounsOf(strings.TrimSpace(o.System)).Borrowed()
	switch {
	case len(name) == 0:
		return english.Say("the system")
	case english.IsArticle(name.At(0)) && len(name) > 1:
		return name.Lowered()
	}
	return english.Join(english.Say("the"), name)
}

func (r *reading) parse(w english.Words) *transform.Sentence {
	return transform.Read(w, transform.Options{System: r.system(), Split: r.Split, Recast: !r.KeepSubject, Earlier: r.earlier})
}

func without(status Status, reason string) Conversion {
	return Conversion{Status: status, Notes: []string{reason}}
}

// convert returns what becomes of a sentence, and what it offers to the next.
func (r *reading) convert(text string) (Conversion, transform.Context) {
	c, nothing := readClaim(text), transform.Context{Role: r.earlier.Role}
	switch reason := r.notRequirement(c); {
	case len(c.words) > longestSentence:
		return without(Failed, fmt.Sprintf("the sentence is too long: it has more than %d words and marks", longestSentence)), nothing
	case reason != "":
		return without(Skipped, reason), nothing
	case !english.IsEnglish(c.words) && !c.words.Has("shall"):
		return without(Failed, "the sentence is not in English"), nothing
	}
	w := r.withSubject(c.words)
	if r.certain && !r.Terse || usersOpenings.Opens(w) && w.At(0) != "can" {
		w = withUser(w)
	}
	s := r.parse(w)
	if s.Trees[0].Mood == english.Verbless || namesThing(&s.Trees[0]) || r.certain && namesFunction(w) {
		whole, doubt := r.completed(c.words)
		if whole == nil && hasLostVerb(&s.Trees[0]) {
			return without(Failed, unsureVerb), nothing
		} else if whole == nil {
			return without(Skipped, "it names no action"), nothing
		}
		if c.label != "" && !isField(c.label) && c.label != "Description" && !r.Terse {
			whole, doubt = r.labelled(c, whole, doubt)
		}
		s = r.parse(whole)
		s.Demanded, s.Doubts = true, append(s.Doubts, doubt...)
	}
	if reason := r.describes(s); reason != "" {
		nothing.Subject = english.WordsOf(s.Trees[0].Subject).Lowered()
		return without(Skipped, reason), nothing
	}
	frames := s.Frames()
	if frames == nil {
		return without(Failed, "a part of the sentence has no verb or no action, so it could not be read"), nothing
	}
	if !r.Terse && (s.IsGuesswork() || isGarbledWithoutModal(s) || slices.ContainsFunc(s.Trees, hasUnsureVerb)) {
		return without(Failed, unsureVerb), nothing
	}
	if id := cmp.Or(innerID(s.Trees[0].Subject), innerField(c.words)); id != "" {
		s.Doubts = []transform.Doubt{{Concern: transform.Garbled, Question: fmt.Sprintf("does a new line start at %q?", id)}}
	}
	if m, ok := putOff.Find(c.words); ok {
		s.Doubts = append(s.Doubts, transform.Doubt{Concern: transform.MayDescribe,
			Question: fmt.Sprintf("it is marked %q; is it required now?", c.words[m.Start+1:m.End].Trimmed())})
	}
	if len(s.Doubts) == 0 {
		if question := r.lacksEvidence(c, s); question != "" {
			s.Doubts = []transform.Doubt{{Concern: transform.MayDescribe, Question: question}}
		}
	}
	return r.verdict(c, s, frames), s.Next
}

// verdict prints the frames, reads them back and runs the checks. Only a sentence with no doubt at all is converted.
func (r *reading) verdict(c claim, s *transform.Sentence, frames []meaning.Frame) Conversion {
	conversion := Conversion{Status: NeedsReview, Rationale: s.Rationale.String(), Priority: priorityOf(s)}
	isSound := r.Draft || r.keepsDraft(s, frames)
	if slip := misspelling(c.words); slip != "" {
		s.Doubts = append(s.Doubts, transform.Doubt{Concern: transform.Garbled, Question: fmt.Sprintf("is %q spelt right?", slip)})
	}
	if text := c.words.String(); strings.Contains(text, "<br") || strings.Contains(text, "![") {
		s.Doubts = append(s.Doubts, transform.Doubt{Concern: transform.Garbled,
			Question: "where does the requirement end? it has markup in it"})
	}
	var doubts []string
	for _, doubt := range s.Doubts {
		doubts = append(doubts, doubt.Question)
	}
	parsed := make([]*syntax.Statement, len(frames))
	for i := range frames {
		parsed[i] = syntax.Parse(frames[i].Sentence().Print(syntax.UpperCase))
		sentence := parsed[i].First()
		switch isMisread := transform.Misread(&frames[i], sentence) != nil; {
		case len(parsed[i].Sentences)+len(parsed[i].Notes) > 1:
			sentence, doubts = frames[i].Sentence(),
				append(doubts, "where does the requirement end? it has several sentences or demands in it")
		case sentence.Problem(syntax.OpeningPhrase) != nil || isMisread && len(doubts) > 0:
			sentence = frames[i].Sentence() // printing what was parsed would move or lose words
		case isMisread:
			sentence = frames[i].Sentence()
			doubts = append(doubts, "where do the condition and the system's name end? the statement can be read in another way")
		}
		conversion.Statements = append(conversion.Statements,
			Statement{Sentence: sentence, Clarify: slices.Concat(c.questions, OpenQuestions(&frames[i]))})
	}
	if !isSound {
		standing := c.standing()
		parsed, doubts = []*syntax.Statement{syntax.Parse(standing)}, doubts[:1]
		conversion.Statements = []Statement{{Sentence: parsed[0].First(), Clarify: unique(conversion.questions()), standing: standing}}
		conversion.Rationale = ""
	}
	conversion.Checks = r.check(c, s, parsed, doubts, conversion.questions())
	if conversion.Checks.Passed() {
		conversion.Status = Converted
	}
	conversion.explain(doubts)
	return conversion
}

// keepsDraft reports a rewrite that is sound whatever is in doubt: that of a user story which names an action,
// one whose questions are not about its words, or one that only puts keywords among the author's words.
func (r *reading) keepsDraft(s *transform.Sentence, frames []meaning.Frame) bool {
	isAboutWords := func(d transform.Doubt) bool {
		return d.Concern != transform.NoMoment && (d.Question != noModal || r.inDocument)
	}
	if !slices.ContainsFunc(s.Doubts, isAboutWords) {
		return true
	}
	if s.Demanded && s.Next.Role != nil {
		return !slices.ContainsFunc(s.Doubts, func(d transform.Doubt) bool { return d.Concern == transform.NoAction })
	}
	if len(frames) > 1 || !binds(s.Trees[0].Words) || s.IsGarbled() || frames[0].Actor.Has(",") {
		return false
	}
	var w english.Words
	for _, c := range frames[0].Merged() {
		w = english.Join(w, c.Words)
	}
	w = english.Join(w, frames[0].Actor, frames[0].Response().Words)
	w = slices.DeleteFunc(w, func(t english.Token) bool { return english.IsArticle(t.Lower) })
	return slices.IsSortedFunc(w, func(a, b english.Token) int { return a.Start - b.Start }) && w.Token(0).Placed()
}

func (c *Conversion) questions() []string {
	var questions []string
	for _, statement := range c.Statements {
		questions = append(questions, statement.Clarify...)
	}
	return questions
}

// explain tags the statements with the doubts, and notes why any other check failed.
func (c *Conversion) explain(doubts []string) {
	for i := range c.Statements {
		c.Statements[i].Clarify = append(c.Statements[i].Clarify, doubts...)
	}
	if len(c.questions()) > 0 {
		return
	}
	for _, outcome := range c.Checks {
		if !outcome.Passed {
			c.Notes = append(c.Notes, outcome.Reason)
		}
	}
}

func priorityOf(s *transform.Sentence) string {
	if s.Next.Role != nil && s.Demanded {
		return ""
	}
	switch s.Trees[0].Predicates[0].Modal {
	case "shall", "must":
		return "Must"
	case "should":
		return "Should"
	case "may", "could":
		return "Could"
	}
	return ""
}
