package english

import (
	"fmt"
	"slices"
	"strings"
)

// PhraseKind says what a Node is.
type PhraseKind uint8

// The kinds of phrase.
const (
	// Unparsed is words that fit no rule of the grammar. What touches them is never converted, fixed or stated.
	Unparsed PhraseKind = iota
	// NP is a noun phrase, with its figures and "of" phrases.
	NP
	// VG is a verb with its auxiliaries and the adverbs among them.
	VG
	// PP is a preposition with its object.
	PP
	AdjP
	// AdvP is adverbs, or a verb's particle.
	AdvP
	// Adverbial is a clause of time, condition or reason: "when the lid opens".
	Adverbial
	// Embedded is a clause that describes a noun or is a verb's object: "that has expired", "whether it exists".
	Embedded
	Infinitive
	// Participial is "sent by the user" or "using TLS".
	Participial
	Parenthetical
	// Coordinator is "and", "or", a comma or a dash.
	Coordinator
	// Enumeration is a colon and the list after it.
	Enumeration
)

// Node is one phrase of a shallow tree. Phrases stand side by side unless the grammar alone says that one is in another:
// a PP follows the noun or verb that it may belong to, and is no part of either.
type Node struct {
	Kind  PhraseKind
	Words Words
	// Lead counts the words that open a PP or a clause: 3 for "as soon as".
	Lead int
	// Parts are the phrases after the Lead of a clause, an Infinitive or a Participial.
	Parts []Node
}

// Opener returns the preposition or subordinator.
func (n Node) Opener() Words { return n.Words[:n.Lead] }

// Body returns the words after the Opener.
func (n Node) Body() Words { return n.Words[n.Lead:] }

// Nests reports a phrase with a verb of its own, to which what follows may belong.
func (n Node) Nests() bool { return n.Kind >= Adverbial && n.Kind <= Participial }

// WordsOf returns the words of some phrases as one run.
func WordsOf(nodes []Node) Words {
	if len(nodes) == 1 {
		return nodes[0].Words
	}
	size := 0
	for i := range nodes {
		size += len(nodes[i].Words)
	}
	w := make(Words, 0, size)
	for i := range nodes {
		w = append(w, nodes[i].Words...)
	}
	return w
}

// IndexOf returns the place of the first phrase of a kind, or -1.
func IndexOf(nodes []Node, kind PhraseKind) int {
	return slices.IndexFunc(nodes, func(n Node) bool { return n.Kind == kind })
}

// FirstUnparsed returns the first words, at any depth, that the grammar does not cover.
func FirstUnparsed(nodes []Node) Words {
	for i := range nodes {
		if nodes[i].Kind == Unparsed {
			return nodes[i].Words
		}
		if w := FirstUnparsed(nodes[i].Parts); w != nil {
			return w
		}
	}
	return nil
}

func (k PhraseKind) String() string {
	return [...]string{"?", "NP", "VG", "PP", "AdjP", "AdvP", "Adverbial", "Embedded", "Infinitive", "Participial", "Parenthetical", "CC",
		"List"}[k]
}

// String shows the phrase in labelled brackets: "[Adverbial when [NP the lid] [VG opens]]".
func (n Node) String() string {
	if !n.Nests() || n.Parts == nil {
		return fmt.Sprintf("[%s %s]", n.Kind, n.Words)
	}
	return OneLine(fmt.Sprintf("[%s %s %s]", n.Kind, n.Opener(), bracketed(n.Parts)))
}

func bracketed(nodes []Node) string {
	parts := make([]string, len(nodes))
	for i := range nodes {
		parts[i] = nodes[i].String()
	}
	return strings.Join(parts, " ")
}
