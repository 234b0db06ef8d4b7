package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/spec"
)

// role is what a heading or a caption says of the text under it.
type role string

const (
	// neutral text is judged sentence by sentence.
	neutral role = ""
	// required text is all about the product.
	required role = "required"
	// rules are required of the product or, in a plan that speaks of code, of a module.
	rules role = "rules"
	// goals are as often the business's as the product's.
	goals role = "goals"
	// A journey tells its steps in order, so that one alone lacks its trigger.
	journey role = "journey"
	// background and work count only where they plainly demand a behaviour.
	background role = "background"
	work       role = "work"
	// excluded text never gives a requirement.
	excluded    role = "excluded"
	questions   role = "questions"
	assumptions role = "assumptions"
)

var (
	headingPhrases   = list("heading")
	wholeHeadings    = list("whole-heading")
	listedHeadings   = list("lists-requirements")
	technicalHeading = list("technical-heading")
	genericWords     = list("generic")
	headingPrefixes  = list("heading-prefix")
	putOffHeadings   = list("put-off-heading")
	topHeadings      = list("top-heading")
	featureToo       = list("feature-too")
	privileged       = list("privileged")
	faultHeadings    = list("fault-heading")
	chosenWords      = list("chosen")
	problemHeadings  = list("problem-heading")
	proseLanguages   = list("prose-language")
)

func roleOf(heading words) role {
	heading = withoutColon(heading)
	if m, ok := wholeHeadings.At(heading, 0); ok && m.End == len(heading) {
		return role(m.Label)
	}
	if and := heading.Index("and", "&", "/"); and > 0 { // "Target user and user stories"
		if listedHeadings.Is(heading[:and]) || listedHeadings.Is(heading[and+1:]) {
			return required
		}
	}
	found := neutral
	if at := heading.Index("task", "step"); at >= 0 && english.HasNumber(heading.From(at + 1)[:min(1, len(heading)-at-1)]) {
		found = work
	}
	if putOffHeadings.In(heading) && !chosenWords.In(heading) {
		found = excluded
	}
	for m := range headingPhrases.All(heading) {
		switch next := role(m.Label); {
		case next == excluded && chosenWords.In(heading), next == work && heading[m.Start].Depth > 0 && found != neutral:
		case found == neutral || next == questions || next == excluded && found != questions:
			found = next
		}
	}
	return found
}

// section is what holds for the text under a heading or a caption.
type section struct {
	level uint8
	role  role
	// heading is the nearest of any kind, and feature the nearest that names a part of the product.
	heading, feature words
	area             string
	// owner is the nearest heading that says whose features these are.
	owner words
	// ofFault is set under a heading that names a fault, which a line alone does not repeat.
	ofFault bool
	// restricted is set under a heading that names a role which not every user has.
	restricted bool
	// speaker is the "as an admin" that stands above lines in the first person.
	speaker words
	// criteria is set among acceptance criteria and numbered requirements.
	criteria bool
	// technical is set where the plan says much about its code. Most commands there are to its programmers.
	technical bool
	// internal is set under a heading about the product's insides, such as "Architecture".
	internal bool
	// putOff is set where the text is excluded as not to be built, and not as talk of the project.
	putOff bool
	// inBrief is set in a plan whose title says that it is about the product, and not about building it.
	inBrief bool
	// partial is set under a heading or an item that names a case, which a line alone does not repeat.
	partial bool
}

// under returns the section that a heading opens inside s.
func (s section) under(heading words, level uint8) section {
	name := headingName(heading)
	inner := section{level: level, role: s.role, heading: name, feature: s.feature, area: s.area, criteria: s.criteria, inBrief: s.inBrief}
	inner.internal = s.internal || technicalHeading.In(name)
	inner.technical = s.technical || inner.internal
	if inner.owner = s.owner; personIn(heading) != nil {
		inner.owner = heading
	}
	inner.ofFault = s.ofFault || faultHeadings.In(name)
	inner.restricted = s.restricted || privileged.In(heading)
	inner.partial = s.partial || name.Token(0).IsKeyword() || len(name) > 3 && isClause(name)
	if inner.speaker = s.speaker; isSpeaker(name) {
		return s.spokenBy(name, level)
	}
	own := roleOf(heading)
	if own == rules && inner.technical {
		own, inner.internal = neutral, true
	} else if own == rules {
		own = required
	}
	inner.putOff = s.putOff || putOffHeadings.In(heading)
	switch {
	case own == excluded && s.role == required && featureToo.In(name) && len(name) > 1 && !inner.putOff:
		own = neutral
	case own == required:
		inner.criteria, inner.partial = name.Has("acceptance", "criteria"), s.partial
	case own == neutral && s.technical && namesChange(name):
		own = work
	}
	switch {
	case s.role == excluded && !inner.putOff && topHeadings.Opens(name): // the levels of the headings are muddled
		inner.role = required
	case s.role == excluded || s.role == questions || s.role == assumptions:
	case s.role == required && (own == work || own == background) && wholeHeadings.Is(name) &&
		!isGeneric(name): // a feature called "History"
	case s.role == work && own == goals: // the goal of a task
	case own != neutral:
		inner.role = own
	case s.role == background && !problemHeadings.In(s.heading):
		inner.role = neutral
	}
	if !isGeneric(name) {
		inner.feature, inner.area = name, name.String()
	} else if s.feature == nil && len(name) > 0 && (!inner.criteria || s.area == "") {
		inner.area = name.String()
	}
	return inner
}

func isSpeaker(w words) bool {
	return len(w) > 2 && len(w) <= 6 && w.At(0) == "as" && english.IsArticle(w.At(1)) && !w.Has("i")
}

func (s section) spokenBy(speaker words, level uint8) section {
	s.speaker, s.level = lowered(speaker), level
	return s
}

// headingName drops a heading's numbering and asides.
func headingName(heading words) words {
	if m, ok := headingPrefixes.At(heading, 0); ok && (heading.At(m.End) == ":" || heading.Token(m.End).Kind == english.Number) {
		heading = heading.From(m.End + 1)
	}
	name := slices.DeleteFunc(slices.Clone(withoutColon(heading)), func(t english.Token) bool { return t.Depth > 0 })
	for len(name) > 0 && (name[0].Kind == english.Punct || isID(name[0])) {
		name = name[1:]
	}
	for len(name) > 0 && name[len(name)-1].Kind == english.Punct {
		name = name[:len(name)-1]
	}
	return name
}

// isGeneric reports a heading that sorts the text, and names no part of the product.
func isGeneric(heading words) bool {
	return !slices.ContainsFunc(heading, func(t english.Token) bool {
		return t.Kind == english.Quoted || t.Kind == english.Word && !genericWords.Has(english.Singular(t.Lower)) && !isID(t) &&
			!isVersion(t.Lower)
	})
}

// namesChange reports a heading such as "Remove the bidding page" or "`auth.py`".
func namesChange(heading words) bool {
	return slices.ContainsFunc(heading, isCode) || len(heading) > 1 && (buildingVerbs.Has(heading.At(0)) || choreVerbs.Has(heading.At(0)))
}

func isLaterVersion(heading words) bool { return isVersion(heading.At(0)) && heading.At(0) > "v1.0" }

// topic returns the things that a section is about, for a bullet with no subject: "share links". It may be nil.
func (s section) topic() words {
	name := lowered(s.feature).AsNouns()
	if len(name) == 0 || len(name) > 3 || !isNounPhrase(name) || !name.Plural() || roleOf(name) != neutral {
		return nil
	}
	return name
}

// sections reads the blocks under each heading.
func (r *reader) sections() {
	hasFirstVersion := slices.ContainsFunc(r.blocks, func(b outline.Block) bool {
		return b.Kind == outline.Heading && wordsOf(b.Plain).Has("v1", "mvp")
	})
	open := []section{{technical: isTechnical(r.blocks, r.isBrief()), inBrief: r.isBrief(),
		restricted: privileged.In(wordsOf(r.title))}}
	for rest := r.blocks; len(rest) > 0; {
		end := 1
		for end < len(rest) && !isHeading(&rest[end]) {
			end++
		}
		blocks, s := rest[:end], open[0]
		r.open(blocks)
		if head := &blocks[0]; isHeading(head) {
			before := open[len(open)-1]
			for len(open) > 1 && open[len(open)-1].level >= head.Level {
				open = open[:len(open)-1]
			}
			heading, outer := wordsOf(spec.Unnumbered(head.Plain)), open[len(open)-1]
			if s = outer.under(heading, head.Level); (hasFirstVersion || outer.role == work) && isLaterVersion(tokenize(head.Plain)) {
				s.role, s.putOff = excluded, true
			}
			if s.criteria && outer.role == required && before.level == s.level && isGeneric(s.heading) { // the criteria of the story before
				s.area = before.area
			}
			if !s.criteria {
				r.role = nil
			}
			if s.role == excluded && outer.role != excluded {
				r.leaveOut(head)
			}
			open, blocks = append(open, s), blocks[1:]
		} else if end < len(rest) {
			intro := introLength(blocks)
			r.walk(blocks[:intro], section{role: background, technical: s.technical}, nil)
			blocks = blocks[intro:]
		}
		r.walk(blocks, s, nil)
		r.close(cmp.Or(s.heading.String(), r.title, "General"), s)
		rest = rest[end:]
	}
}

// isHeading leaves out a story that is only set as a heading.
func isHeading(b *outline.Block) bool {
	const shortestStory = 30
	return b.Kind == outline.Heading && (len(b.Plain) < shortestStory || !wishes.In(english.Tokenize(b.Plain)))
}

// introLength counts the blocks that introduce a plan: those before its first list of sentences, and the line that leads in to it.
func introLength(blocks []outline.Block) int {
	at := slices.IndexFunc(blocks, func(b outline.Block) bool {
		w := wordsOf(b.Plain)
		return b.Kind == outline.Item && len(w) >= 4 && !w.Has(":")
	})
	if at < 0 {
		return len(blocks)
	}
	for at > 0 && (blocks[at-1].Kind == outline.Item || blocks[at].Kind == outline.Item && wordsOf(blocks[at-1].Plain).Last() == ":") {
		at--
	}
	return at
}

// isTechnical reports whether listings and the names of code show a plan to be about code. A brief may have some all the same.
func isTechnical(blocks []outline.Block, isBrief bool) bool {
	const fewest, listing, blocksPerSign = 4, 2, 12
	signs := 0
	var tokens words
	for i := range blocks {
		if b := &blocks[i]; b.Kind == outline.Code && !proseLanguages.Has(b.Name) && b.Name != "" {
			signs += listing
		} else if b.Kind != outline.Code && mayNameCode(b.Plain) {
			if tokens = english.AppendTokens(tokens[:0], b.Plain); slices.ContainsFunc(tokens, isProgrammersName) {
				signs++
			}
		}
	}
	return signs >= fewest && (!isBrief || signs*blocksPerSign >= len(blocks))
}

func isProgrammersName(t english.Token) bool {
	return isCode(t) || t.Text[0] == '`' && strings.Contains(t.Text, "_")
}
