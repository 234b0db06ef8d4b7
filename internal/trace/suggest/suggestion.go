package suggest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// Most is the number of suggestions that a requirement gets at most.
const Most = 10

// Suggestion is a candidate with the reasons for it.
type Suggestion struct {
	Candidate
	Reasons []string
}

// markLikely proposes only the blocks that have most of a statement's words, and no better claimant.
func (r *Ranking) markLikely(callers callers) {
	if len(r.Code) > 0 && !r.isUseCase {
		c := &r.Code[0]
		c.Likely = c.Score >= 0.7 && r.isSure(c) && r.explainsName(c.Block) && r.canDo(c.Block) && !r.hasTwinInUse(callers)
	}
	for i := range r.Tests[:min(len(r.Tests), 3)] {
		c := &r.Tests[i]
		c.Likely = c.Score >= 0.88 && r.isSure(c) && r.isNamedFor(c.Block)
	}
}

func (r *Ranking) isSure(c *Candidate) bool {
	if !c.IsClose() || c.claim < 0.8 || r.query.Statement == nil {
		return false
	}
	bag, sentence := r.index.Bags[c.Number], r.query.Statement.Syntax.First()
	own := slices.Concat(bag.Name, bag.Prose, bag.Code, r.index.Terms(c.Title()+" "+c.File.Blocks[0].Name+" "+sentence.System.Text))
	return r.share(r.index.Terms(r.query.Statement.Text.Plain), own) >= 0.6 && r.share(r.index.Terms(sentence.Response.Text), own) >= 0.5
}

// explainsName reports whether the requirement has the words of a block's name. One that says more does something else.
func (r *Ranking) explainsName(b *codebase.Block) bool {
	plain := r.index.Terms(plainWords)
	name := slices.DeleteFunc(slices.Clone(r.index.Bags[b.Number].Name), func(t codebase.Term) bool { return slices.Contains(plain, t) })
	return len(name) == 0 || r.share(name, r.index.Terms(r.query.Title.Plain+" "+r.query.Statement.Text.Plain)) >= 0.75
}

// isNamedFor reports whether a test says that it checks this requirement, and not one beside it: its name has little
// that the requirement lacks, it speaks of the response, and it is about a failure only if the requirement is.
func (r *Ranking) isNamedFor(test *codebase.Block) bool {
	text := r.query.Title.Plain + " " + r.query.Statement.Text.Plain
	for _, c := range r.query.Criteria {
		text += " " + c.Title.Plain
	}
	bag, stated := r.index.Bags[test.Number], r.index.Terms(text)
	name := slices.DeleteFunc(slices.Clone(bag.Name), func(t codebase.Term) bool { return slices.Contains(r.index.Terms(testWords), t) })
	said := slices.Concat(r.index.Terms(test.Title()), bag.Name, bag.Prose[:min(len(bag.Prose), 25)])
	for _, f := range r.Facts {
		if f.Kind == fact.Message && hasFact(test, f) {
			said = append(said, r.index.Terms(f.Text)...)
		}
	}
	isAboutFailure := func(terms []codebase.Term) bool {
		return slices.ContainsFunc(r.index.Terms(failureWords), func(t codebase.Term) bool { return slices.Contains(terms, t) })
	}
	return r.share(name, stated) >= 0.6 && r.share(r.index.Terms(r.query.Statement.Syntax.First().Response.Text), said) >= 0.4 &&
		(!isAboutFailure(bag.Name) || isAboutFailure(stated))
}

const (
	// plainWords stand in the name of any code.
	plainWords = "handle get run init main build render use create process execute invoke resolve validate calculate compute " +
		"index route page service component"
	// testWords stand in the name of any test, and failureWords in that of one for something that goes wrong.
	testWords    = "correct proper handle return work successful property"
	failureWords = "error fail throw raise reject invalid missing not no without unknown empty zero"
)

// share returns how much of some terms stands among others, with the rare ones counting most.
func (r *Ranking) share(terms, among []codebase.Term) float64 {
	shared, total := 0.0, 1e-9
	for _, t := range distinct(slices.Clone(terms)) {
		weight := 0.3 + r.index.Rarity(t)
		if total += weight; slices.Contains(among, t) {
			shared += weight
		}
	}
	return shared / total
}

func distinct(terms []codebase.Term) []codebase.Term {
	slices.Sort(terms)
	return slices.Compact(terms)
}

// Suggestions returns the likely candidates and then the best others, of both kinds in turn, ordered by score.
// It leaves out the blocks that are linked already.
func (r *Ranking) Suggestions(isLinked func(*codebase.Block) bool) []Suggestion {
	chosen := []Suggestion{}
	for _, likely := range [...]bool{true, false} {
		for i := range kept {
			for _, list := range [...][]Candidate{r.Tests, r.Code} {
				if i < len(list) && list[i].Likely == likely && len(chosen) < Most && !isLinked(list[i].Block) {
					chosen = append(chosen, Suggestion{list[i], r.reasons(list[i].Block)})
				}
			}
		}
	}
	slices.SortFunc(chosen, func(a, b Suggestion) int { return compareCandidates(a.Candidate, b.Candidate) })
	return chosen
}

// reasons names the facts and the rarest words that a block shares with the requirement, and the code of it that a test calls.
func (r *Ranking) reasons(b *codebase.Block) []string {
	reasons := []string{}
	var told []codebase.Term
	for _, f := range r.Facts {
		if reason := fmt.Sprintf("has the %s %s", f.Kind, f); hasFact(b, f) && !slices.Contains(reasons, reason) {
			reasons, told = append(reasons, reason), append(told, r.index.Terms(f.Text)...)
		}
	}
	bag := r.index.Bags[b.Number]
	named := r.index.Terms(b.Title() + " " + b.Alias())
	if b.Parent == nil {
		named = bag.Name
	}
	if words := r.sharedWords(named, nil); len(words) > 0 {
		reasons = append(reasons, "its name has "+english.List(words, "and"))
	}
	if words := r.sharedWords(slices.Concat(bag.Prose, bag.Code), append(told, named...)); len(words) > 0 {
		reasons = append(reasons, "its text has "+english.List(words, "and"))
	}
	for _, c := range r.Code[:min(len(r.Code), 3)] {
		if b.Test != nil && slices.Contains(bag.Uses, c.Block) {
			return append(reasons, "it uses `"+c.Name+"`")
		}
	}
	if len(reasons) == 0 {
		reasons = append(reasons, "its file is on the same topic")
	}
	return reasons
}

func hasFact(b *codebase.Block, f fact.Fact) bool {
	text := b.File.Slice(b.Span)
	switch {
	case b.Container && f.Kind != fact.Figure && f.Kind != fact.Status:
		at := strings.Index(text, f.Text)
		return at >= 0 && b.File.BlockAt(b.Start+at) == b
	case f.Kind != fact.Figure && f.Kind != fact.Status:
		return strings.Contains(text, f.Text)
	}
	return f.Quantity.Value > 2 && slices.ContainsFunc(b.File.FiguresIn(b.Span), func(c codebase.Figure) bool {
		return c.Agrees(f.Quantity.Value, f.Quantity) && b.File.BlockAt(c.Start) == b
	})
}

// sharedWords returns the requirement's own spellings of the rarest terms that are among some, and not among others.
func (r *Ranking) sharedWords(among, except []codebase.Term) []string {
	const most = 4
	text := r.query.Title.Plain
	if r.query.Statement != nil {
		text += " " + r.query.Statement.Text.Plain
	}
	var terms []codebase.Term
	spellings := map[codebase.Term]string{}
	for word, t := range r.index.Words(text) {
		if spellings[t] == "" && slices.Contains(among, t) && !slices.Contains(except, t) {
			terms, spellings[t] = append(terms, t), `"`+word+`"`
		}
	}
	slices.SortStableFunc(terms, func(a, b codebase.Term) int { return int(1000 * (r.index.Rarity(b) - r.index.Rarity(a))) })
	words := make([]string, min(len(terms), most))
	for i := range words {
		words[i] = spellings[terms[i]]
	}
	return words
}
