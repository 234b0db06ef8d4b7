package syntax

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
)

// Parse reads a statement. Its tokens come back tagged with their word classes.
func Parse(text string) *Statement { return ParseIn(nil, text, nil) }

var (
	statementPool arena.Pool[Statement]
	sentencePool  arena.Pool[Sentence]
	clausePool    arena.Pool[Clause]
	phrasePool    arena.Pool[Phrase]
)

// ParseIn is Parse for a document, in its arena. isTerm, if set, knows the terms that it puts in braces, which are no placeholders.
func ParseIn(a *arena.Arena, text string, isTerm func(braced string) bool) *Statement {
	statement := statementPool.New(a)
	statement.Text = text
	p := parser{arena: a, isTerm: isTerm}
	p.text, statement.Annotations = MaskAnnotations(text)
	p.masked = len(statement.Annotations) > 0
	statement.Tokens = english.TokenizeIn(a, p.text)

	for rest := statement.Tokens; len(rest) > 0; {
		sentence := rest[:english.SentenceLength(rest)]
		rest = rest[len(sentence):]
		for len(sentence) > 0 {
			part := sentence[:requirementLength(sentence)]
			sentence = sentence[len(part):]
			if modal := english.FindModal(part); modal >= 0 && (binds(part[modal]) || !p.isBinding(statement.Tokens)) {
				n := len(statement.Sentences)
				statement.Sentences = sentencePool.Append(a, statement.Sentences, Sentence{})
				p.sentence(&statement.Sentences[n], part, modal, n > 0)
			} else {
				english.Tag(part)
				statement.Notes = append(statement.Notes, p.phrase(part))
			}
		}
	}
	if len(statement.Sentences) == 0 {
		first := Phrase{Span: source.Span{End: len(text)}}
		if len(statement.Notes) > 0 {
			first, statement.Notes = statement.Notes[0], statement.Notes[1:]
		}
		statement.Sentences = []Sentence{{Phrase: first, Problems: []Problem{{
			Kind: NoModal, Span: first.Span, Message: "the statement has no SHALL", Expected: "the <system> SHALL <response>",
		}}}}
	}
	return statement
}

// parser holds the text of a statement, with its annotations blanked out.
type parser struct {
	text   string
	masked bool
	isTerm func(string) bool
	arena  *arena.Arena
	// binding is known once searched is set.
	searched, binding bool
}

func binds(t english.Token) bool { return t.Force() >= english.StrongModal }

// isBinding reports whether the statement has a strong modal, beside which a loose one only describes.
func (p *parser) isBinding(all []english.Token) bool {
	if !p.searched {
		p.searched, p.binding = true, slices.ContainsFunc(all, binds)
	}
	return p.binding
}

func (p *parser) phrase(tokens []english.Token) Phrase {
	if len(tokens) == 0 {
		return Phrase{}
	}
	span := spanOf(tokens)
	text := p.text[span.Start:span.End]
	if p.masked && strings.Contains(text, "  ") {
		text = strings.NewReplacer(" ,", ",", " .", ".").Replace(strings.Join(strings.Fields(text), " "))
	}
	return Phrase{Text: text, Span: span, Tokens: tokens}
}

func spanOf(tokens []english.Token) source.Span {
	return source.Span{Start: tokens[0].Start, End: tokens[len(tokens)-1].End()}
}

// sentence parses one sentence around its modal. later says that another came before it.
func (p *parser) sentence(s *Sentence, tokens []english.Token, modal int, later bool) {
	s.Phrase, s.Modal, s.English = p.phrase(tokens), p.phrase(tokens[modal:modal+1]), english.IsEnglish(tokens)
	head := p.head(skipLabel(tokens[:modal], later))
	s.Clauses, s.Then = head.clauses, p.phrase(head.then)
	subject := head.subject
	if len(subject) > 0 && english.IsArticle(subject[0].Lower) && (len(subject) > 1 || subject[0].Lower == "the") {
		s.Article, subject = p.phrase(subject[:1]), subject[1:]
	}
	s.System = p.phrase(subject)
	p.response(s, tokens[modal:])
	p.judge(s, &head)
}

// response reads what follows the modal, which is the first token.
func (p *parser) response(s *Sentence, tokens []english.Token) {
	modal, rest := tokens[0].Lower, tokens[1:]
	switch {
	case strings.HasSuffix(modal, "n't") || modal == "cannot":
		s.Not = s.Modal
	case len(rest) > 0 && (rest[0].Lower == "never" || rest[0].Lower == "not" && english.LowerAt(rest, 1) != "only"):
		s.Not, rest = p.phrase(rest[:1]), rest[1:]
	}
	for len(rest) > 0 && english.IsTrailer(&rest[len(rest)-1]) {
		rest = rest[:len(rest)-1]
	}
	if s.Response = p.phrase(rest); len(rest) == 0 {
		return
	}
	english.TagAction(rest)
	actions := english.AppendActions(make([][]english.Token, 0, 4), rest)
	s.Responses = phrasePool.Make(p.arena, len(actions))
	for i, action := range actions {
		s.Responses[i] = p.phrase(action)
	}
}

// requirementLength returns how many tokens of a sentence belong to its first requirement.
// Another starts after a semicolon with a subject of its own, or at "and WHEN …" with a modal of its own.
func requirementLength(tokens []english.Token) int {
	afterModal := false
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.IsPlain() || t.Depth > 0:
		case !afterModal:
			afterModal = t.Force() >= english.StrongModal
			if t.Lower == ";" && !tokens[0].IsKeyword() {
				return i + 1
			}
		case t.Lower == ";" && opensRequirement(tokens[i+1:]):
			return i + 1
		case (t.Lower == "and" || t.Lower == "but") && i+1 < len(tokens) && tokens[i+1].IsKeyword() &&
			!tokens[i-1].IsKeyword() && hasOwnModal(tokens[i+1:]):
			return i + 1
		}
	}
	return len(tokens)
}

func hasOwnModal(tokens []english.Token) bool {
	for i := range tokens[:min(len(tokens), english.LongestHead)] {
		switch t := &tokens[i]; {
		case t.Depth > 0:
		case t.Lower == ";":
			return false
		case t.Force() >= english.StrongModal:
			return i > 0 && !english.IsConnective(tokens[i-1].Lower)
		}
	}
	return false
}

// opensRequirement reports whether what follows a semicolon has a subject, and is not the next item of a list.
func opensRequirement(tokens []english.Token) bool {
	if hasOwnModal(tokens) {
		return true
	}
	end := slices.IndexFunc(tokens[:min(len(tokens), english.LongestHead)], func(t english.Token) bool { return t.Lower == ";" })
	if end < 0 {
		end = min(len(tokens), english.LongestHead)
	}
	if end < 2 || english.IsConnective(tokens[0].Lower) && !tokens[1].IsKeyword() && !english.IsDeterminer(tokens[1].Lower) {
		return false
	}
	english.Tag(tokens[:end])
	return english.IsClause(tokens[:end])
}

// skipLabel drops what stands before the sentence proper: "Security:", "[Event-driven]", or a later sentence's "Otherwise,".
func skipLabel(head []english.Token, later bool) []english.Token {
	for len(head) > 1 && head[0].Kind == english.Punct && head[0].Depth == 0 && head[0].Lower != "<" {
		head = head[1:]
	}
	if end := slices.IndexFunc(head, func(t english.Token) bool { return t.Depth == 0 }); end > 0 &&
		(head[0].Lower == "(" || head[end].IsKeyword() || english.IsDeterminer(head[end].Lower) || head[end].Lower == ":") {
		head = head[end:]
	}
	for i := 0; i < min(len(head)-1, 12) && !head[0].IsKeyword(); i++ {
		if t := &head[i]; t.Depth == 0 && (t.Lower == ":" && head[i+1].Start > t.End() || t.Text == "：" || t.Text == "—" && i < 6 && head[i+1].IsKeyword()) {
			head = head[i+1:]
			break
		}
	}
	for later && len(head) > 1 && (english.IsConnective(head[0].Lower) || strings.HasSuffix(head[0].Lower, "ly") && head[1].Lower == ",") {
		head = head[1:]
	}
	return head
}
