package plan

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
)

const (
	// shownThings can be counted, whether or not a plan ever does.
	shownThings = `button message dialog modal banner toast spinner indicator badge icon link page screen form list warning notification prompt
		database cookie token file user dashboard header footer sidebar timestamp report server browser request response error
		directory folder view area table chart menu tab picker checkbox confirmation alert address description filter path hash record`
	// massNouns have a plural, and yet stand alone in the singular.
	massNouns = `access time content text input output memory storage support use work progress state status default order size type format case
		mode level detail color colour length weight value data media code feedback history space mail email login search sync cache disk place
		turn need hand demand purpose range scope line context speed rest change control power water light text audio video load scroll`
	// makingVerbs bring their object about, so that it takes "a".
	makingVerbs = `show display send create generate provide return emit include issue raise trigger offer produce`
)

// countedIn returns the nouns that a plan has in the plural.
func countedIn(blocks []outline.Block) map[string]bool {
	counted := map[string]bool{}
	for _, b := range blocks {
		if b.Kind == outline.Code {
			continue
		}
		for word := range strings.FieldsSeq(b.Text.Plain) {
			if word = strings.ToLower(strings.TrimRight(word, ".,:;)")); strings.HasSuffix(word, "s") && isPlural(word) {
				counted[english.Singular(word)] = true
			}
		}
	}
	return counted
}

// articled restores the articles that notes leave out of a tagged text: "send link to user".
func (r *reader) articled(text string, tag func([]english.Token)) string {
	tokens := english.Tokenize(text)
	tag(tokens)
	phrases := english.NounPhrases(tokens)
	for i := len(phrases) - 1; i >= 0; i-- {
		if p := phrases[i]; r.lacksArticle(tokens, p) {
			at, article := tokens[p.Start].Start, "the"
			if p.Start > 0 && isNew(tokens[p.Start-1].Lemma(), english.TextOf(text, tokens[p.Start:p.End])) {
				article = english.Article(strings.TrimLeft(text[at:], "\"“"))
			}
			text = text[:at] + article + " " + text[at:]
		}
	}
	return text
}

func isNew(verb, thing string) bool {
	return !mentions(thing, "current last latest total same first next selected previous original full") &&
		(among(verb, makingVerbs+" with as") && !mentions(thing, "name price date count number title timestamp user") || mentions(thing, "new"))
}

// lacksArticle errs on the side of leaving the plan's words alone.
func (r *reader) lacksArticle(tokens []english.Token, p english.NounPhrase) bool {
	head := &tokens[p.Head()]
	if p.Name > p.Start || p.Plural || head.Depth > 0 || head.Text != head.Lower ||
		!among(head.Lower, shownThings) && (!r.counted[head.Lower] || among(head.Lower, massNouns) || abstract().MatchString(head.Lower)) {
		return false
	}
	// A label such as "End ride" takes no article, and a verb that was tagged as a noun must get none.
	if first := &tokens[p.Start]; first.Kind == english.Word && first.Text != strings.ToUpper(first.Text) && first.Text != first.Lower ||
		p.End-p.Start > 1 && first.Entry().Is(english.Base) && first.Entry().Verbiness() >= 2 && p.Start > 1 && isPlural(tokens[p.Start-1].Lower) {
		return false
	}
	for _, t := range tokens[p.Start:p.End] {
		if t.Kind == english.Number || t.Class == english.Numeral || t.Class == english.Pronoun || strings.HasSuffix(t.Lower, "'s") || isPlural(t.Lower) || among(t.Lower, determiners+" more less only per") {
			return false
		}
	}
	return standsAlone(tokens, p)
}

// standsAlone reports whether a noun phrase is a whole subject or object, in a place where English wants an article.
func standsAlone(tokens []english.Token, p english.NounPhrase) bool {
	head := &tokens[p.Head()]
	if p.End < len(tokens) {
		next := &tokens[p.End]
		subject := p.Start == 0 && (next.Class == english.Verb || next.Class == english.Auxiliary) || next.Lower == "and" && p.End+1 < len(tokens) && tokens[p.End+1].Class == english.Verb
		if !subject && next.Class != english.Preposition && next.Class != english.Particle && next.Class != english.Subordinator && next.Text != "(" {
			return false
		}
	}
	if p.Start == 0 {
		return p.End < len(tokens)
	}
	before := &tokens[p.Start-1]
	if before.Class == english.Preposition {
		return among(before.Lower, "to in into from on with as against inside") && (p.End-p.Start > 1 || among(head.Lower, shownThings) && !among(head.Lower, "request error file screen view record alert confirmation"))
	}
	return before.Class == english.Verb && before.Text == before.Lower && (before.Form == english.Base || before.Form == english.Third) && (p.Start == 1 || isBehaviour(before.Lemma()) && before.Entry().Verbiness() >= 2) && (!among(before.Lemma(), "be make support handle allow enable use survive enter require") || head.Lower == "user" && before.Lemma() != "be")
}
