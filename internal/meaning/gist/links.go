package gist

import (
	_ "embed" // for the list of links
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/meaning/sense"
)

//go:embed data/links.txt
var linkList string

// lineSet has a bit for each line of one kind in data/links.txt.
type lineSet [2]uint64

func lineAt(n int) (s lineSet) {
	s[n/64] = 1 << (n % 64)
	return s
}

func (s lineSet) or(t lineSet) lineSet  { return lineSet{s[0] | t[0], s[1] | t[1]} }
func (s lineSet) and(t lineSet) lineSet { return lineSet{s[0] & t[0], s[1] & t[1]} }
func (s lineSet) meets(t lineSet) bool  { return s.and(t) != lineSet{} }

// links says which lines name a verb. A scale gives a word one place, but "hold" is like "keep" and the opposite of "release" as well.
type links struct{ left, right, alike lineSet }

func (l links) with(m links) links {
	return links{l.left.or(m.left), l.right.or(m.right), l.alike.or(m.alike)}
}

// against returns the lines that have two verbs on different sides.
func (l links) against(m links) lineSet { return l.left.and(m.right).or(l.right.and(m.left)) }

// verbLinks are the places in the table of a verb's own links and of those of its synonyms. Place 0 has none.
type verbLinks struct{ own, shared uint16 }

func (v verbLinks) all() links {
	table := builtInLinks().all
	return table[v.own].with(table[v.shared])
}

type linkTable struct {
	all    []links
	byWord map[sense.Key]uint16
	// denying and together are the lines under those headings.
	denying, together lineSet
}

var builtInLinks = sync.OnceValue(func() *linkTable {
	t, heading, opposed, alike := &linkTable{all: make([]links, 1, 400), byWord: make(map[sense.Key]uint16, 400)}, "", 0, 0
	for line := range strings.Lines(linkList) {
		switch left, right, sided := strings.Cut(strings.TrimSpace(line), " | "); {
		case left == "" || line[0] == '#':
		case line[0] == '@':
			heading = left[1:]
		case !sided:
			t.add(left, links{alike: lineAt(alike)})
			alike++
		default:
			t.add(left, links{left: lineAt(opposed)})
			t.add(right, links{right: lineAt(opposed)})
			switch heading {
			case "deny":
				t.denying = t.denying.or(lineAt(opposed))
			case "together":
				t.together = t.together.or(lineAt(opposed))
			}
			opposed++
		}
	}
	return t
})

func (t *linkTable) add(words string, l links) {
	for word := range strings.SplitSeq(words, ", ") {
		k := sense.KeyOf(word)
		if t.byWord[k] == 0 {
			t.byWord[k], t.all = uint16(len(t.all)), append(t.all, links{})
		}
		t.all[t.byWord[k]] = t.all[t.byWord[k]].with(l)
	}
}

func (r *Reader) linksOf(a *Claim) verbLinks {
	table := builtInLinks().byWord
	v := verbLinks{shared: table[a.Verb.Word]}
	if k := sense.KeyOf(a.Lemma); k != a.Verb.Word && table[k] != 0 && r.words[a.Lemma].Word == a.Verb.Word {
		v.own = table[k]
	}
	return v
}

// Link looks up the verbs of claims on one object, and puts those that bear on each other in one family.
func (r *Reader) Link(claims []*Claim) {
	if !slices.ContainsFunc(claims, func(a *Claim) bool { return a.Verb.Word != claims[0].Verb.Word }) {
		return
	}
	var all links
	var alike lineSet
	verbs := make([]*Claim, 0, 8)
	for _, a := range claims {
		isRepeat := func(b *Claim) bool { return b.Verb.Word == a.Verb.Word && b.links == a.links }
		if a.links = r.linksOf(a); a.links != (verbLinks{}) && !slices.ContainsFunc(verbs, isRepeat) {
			own := a.links.all()
			all, alike, verbs = all.with(own), alike.or(all.alike.and(own.alike)), append(verbs, a)
		}
	}
	verbs = slices.DeleteFunc(verbs, func(a *Claim) bool {
		own := a.links.all()
		return own.against(all) == lineSet{} && !own.alike.meets(alike)
	})
	for _, a := range claims {
		a.linked = slices.ContainsFunc(verbs, func(b *Claim) bool { return b.Verb.Scale == a.Verb.Scale })
	}
}

// Family is the same for the claims on one object that are worth comparing.
func (a *Claim) Family() sense.Key {
	if a.linked {
		return 0
	}
	return a.Verb.Scale
}

// SameVerb reports whether the verbs of two linked claims are near enough the same.
func SameVerb(a, b *Claim) bool {
	return a.Verb.Word == b.Verb.Word || a.links.all().alike.meets(b.links.all().alike)
}

// Opposite reports whether the verbs of two linked claims exclude each other.
func Opposite(a, b *Claim) bool {
	return a.Verb.Opposes(b.Verb) || a.links.all().against(b.links.all()) != lineSet{}
}

// OnlyTogether reports whether two claims are opposites only on one occasion: a draft is shown, and later deleted.
func OnlyTogether(a, b *Claim) bool {
	lines := a.links.all().against(b.links.all())
	return lines != lineSet{} && !a.Forbids && !b.Forbids && !a.Verb.Opposes(b.Verb) && lines.and(builtInLinks().together) == lines
}

// denies reports whether doing a is the same as not doing b: to hide is not to show.
func denies(a, b *Claim) bool {
	return a.links.all().left.and(b.links.all().right).meets(builtInLinks().denying) ||
		a.Verb.Opposes(b.Verb) && (a.Verb.Trait == sense.Permission || a.stative)
}
