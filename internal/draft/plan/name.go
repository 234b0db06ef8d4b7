package plan

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
)

var (
	documentKinds = list("document-kind")
	titleOpeners  = list("title-opener")
	briefKinds    = list("brief-kind")
	noProducts    = list("no-product")
	nameFields    = list("name-field")
	activities    = list("activity")
	namedSystems  = list("named-system")
)

// System returns the name of what the plan is about, with "the" if it takes that.
// Where none is sure, that is "system", and guessedFrom says why.
func (p *Plan) System() (name, guessedFrom string) {
	w := p.namedInField()
	if coined := p.namedInDemands(); w == nil && coined != "" && !strings.Contains(strings.ToLower(p.title), strings.ToLower(coined)) {
		w = wordsOf(coined)
	}
	if w == nil {
		w = p.namedInTitle()
	}
	if !looksLikeName(w) {
		return "system", "common usage, as the title names no product"
	}
	name, last := w.String(), w.Token(len(w)-1)
	if len(w) > 1 && name == strings.ToUpper(name) && last.Entry().Known() && len(last.Text) > 3 {
		name = strings.ToLower(name)
	}
	switch {
	case w.At(0) == "the":
	case endsInKind(w):
		name = "the " + name
	case len(w) == 1 && name == last.Lower && !last.Entry().Known():
		if name = english.Capitalise(name); name == last.Lower { // a coined name takes no article, but "0xbin" has no capital
			name += " system"
		}
	}
	return strings.Trim(name, `"“”`), ""
}

// namedInTitle returns the name in the title, if something shows that it is a product's and not that of a topic or a piece of work.
func (p *Plan) namedInTitle() words {
	const longest = 5
	title := strings.ReplaceAll(p.title, "`", "")
	whole := wordsOf(title)
	w := nameIn(whole)
	if len(w) == 0 || len(w) > longest || !isSpelt(w) || len(w) > 2 && !english.IsEnglish(w) || len(w) > 3 && isClause(w) {
		return nil
	}
	isFeature := whole.Has("feature", "features")
	isCoined := func(t english.Token) bool {
		return !isKnown(&t) && !t.InCapitals() && !isID(t) && !strings.Contains(t.Text, "/") && strings.Count(t.Text, "-") < 2
	}
	switch {
	case strings.Contains(title, w.String()+",") || strings.Contains(title, w.String()+" +") || strings.Contains(title, w.String()+" ×"):
		return nil // the first of a list
	case headingPrefixes.Opens(whole) && english.HasNumber(whole), whole.Has("method", "template") && !w.Has("method"): // "Epic 2: Sorting"
		return nil
	case noProducts.In(w):
		if isCoined(w[0]) && !noProducts.Opens(w) {
			return w[:1]
		}
		return nil
	case len(w) > 1 && endsInKind(w), len(w) <= 2 && slices.ContainsFunc(w, isCoined),
		p.acts(w) && w[0].Capitalised() && !namedSystems.Is(w) && !isFeature && (len(w) > 1 || p.isBrief()):
		return w
	case !isFeature && !p.mayBeTopic(w) && p.setsApart(title, w):
		return w
	}
	return nil
}

// mayBeTopic reports plain words that could as well name a feature or a section: "Competitor Analysis", "Elevator Pitch", "UX".
func (p *Plan) mayBeTopic(w words) bool {
	const longest, longestAbbreviation = 3, 3
	verbiness := w[0].Entry().Verbiness()
	isCommand := verbiness == 3 || verbiness == 2 && (len(w) == 1 || !p.isBrief())
	isSection := len(w) == len(wordsOf(p.title)) && p.count(w.String()) == 0 &&
		slices.ContainsFunc(p.blocks, func(b outline.Block) bool { return b.Kind == outline.Heading && b.Level == 1 })
	return len(w) > longest || isCommand || isSection || namedSystems.Is(w) || documentKinds.In(w) || activities.Has(w.Last()) ||
		w[len(w)-1].Entry().Is(english.Plural) || strings.Contains(w.Last(), "/") ||
		len(w) == 1 && w[0].InCapitals() && len(w[0].Text) <= longestAbbreviation
}

// setsApart reports a title that gives some words as its one name: that of a brief, or one that opens with them and then pauses.
func (p *Plan) setsApart(title string, w words) bool {
	_, after, _ := strings.Cut(title, w.String())
	after = strings.TrimSpace(after)
	pauses := strings.IndexAny(after, ":-–—(") == 0
	other := nameIn(wordsOf(after[strings.LastIndexAny(after, ":-)")+1:])) // "Planning Graph - Document Engine"
	if len(other) > 1 && endsInKind(other) || len(w) == 1 && after != "" && !pauses && w[0].Entry().Known() {
		return false
	}
	return p.isBrief() || strings.HasPrefix(title, w.String()) && (after == "" || len(w) > 1 && pauses)
}

// looksLikeName reports one word, or several that end in a name or a kind of system, and open with no preposition.
func looksLikeName(w words) bool {
	last := w.Token(len(w) - 1)
	return len(w) == 1 || len(w) > 1 && w[0].Entry().Likeliest() != english.Preposition && (last.Text != last.Lower || endsInKind(w))
}

// endsInKind reports a name that says what kind of system it is: "Mail Gateway", "Meal Planner".
func endsInKind(w words) bool {
	last := w.Token(len(w) - 1)
	isAgent := len(w) > 1 && !w.Has("without", "of") && last.Entry().Known() &&
		(strings.HasSuffix(last.Lower, "er") || strings.HasSuffix(last.Lower, "or"))
	return isAgent || namedSystems.Has(last.Lower)
}

// isBrief reports a plan that calls itself a PRD, a brief or the like.
func (p *Plan) isBrief() bool {
	file := path.Base(path.Dir(p.file.Path)) + " " + path.Base(p.file.Path)
	return briefKinds.In(wordsOf(p.title)) || briefKinds.In(wordsOf(strings.NewReplacer("-", " ", "_", " ", ".", " ").Replace(file)))
}

// isSpelt reports a name in Latin letters that is no file's.
func isSpelt(name words) bool {
	text := name.String()
	return !strings.HasSuffix(text, ".md") && strings.Count(text, "_") < 2 && strings.ContainsFunc(text, func(r rune) bool {
		return unicode.Is(unicode.Latin, r)
	})
}

// namedInField returns the value of a line such as "Product: CareCall" near the top.
func (p *Plan) namedInField() words {
	for i, b := range p.blocks[:min(len(p.blocks), 6)] {
		if b.Kind == outline.Heading && i+1 < len(p.blocks) && strings.EqualFold(b.Plain, "product name") {
			return nameIn(wordsOf(p.blocks[i+1].Plain))
		}
		for span := range b.Lines() {
			value, _, found := nameFields.Cut(wordsOf(b.Plain[span.Start:span.End]))
			if next := value.Index(":"); next > 1 { // another field on the same line
				value = value[:next-1]
			}
			if value = nameIn(value); found && len(value) > 0 && len(value) <= 4 {
				return value
			}
		}
	}
	return nil
}

// namedInDemands returns a coined word that opens several demands, as in "Postix must sort …", or "".
func (p *Plan) namedInDemands() string {
	const several = 3
	counts := map[string]int{}
	for i := range p.blocks {
		word, rest, _ := strings.Cut(p.blocks[i].Plain, " ")
		if !strings.HasPrefix(rest, "must ") && !strings.HasPrefix(rest, "should ") && !strings.HasPrefix(rest, "shall ") {
			continue
		}
		if t := tokenize(word); len(t) == 1 && t[0].Kind == english.Word && !t[0].Entry().Known() && !t[0].InCapitals() && !isCode(t[0]) {
			if counts[word]++; counts[word] == several {
				return word
			}
		}
	}
	return ""
}

// nameIn returns the first part of a title that says more than what kind of document it is.
func nameIn(title words) words {
	for len(title) > 0 {
		end := slices.IndexFunc(title, func(t english.Token) bool { return t.Kind == english.Punct && t.Lower != "&" && t.Lower != "'" })
		if end < 0 {
			end = len(title)
		}
		if name := withoutKind(title[:end]); len(name) > 0 {
			return name
		}
		title = title.From(end + 1)
	}
	return nil
}

func withoutKind(w words) words {
	isKind := func(t english.Token) bool {
		return documentKinds.Has(strings.TrimSuffix(t.Lower, ".md")) || t.Kind == english.Number || isVersion(t.Lower)
	}
	if at := slices.IndexFunc(w, func(t english.Token) bool { return !isKind(t) }); at > 0 && (w.At(at) == "for" || w.At(at) == "of") {
		w = w[at+1:]
	}
	if rest, _, _ := titleOpeners.Cut(w); rest.Token(0).Entry().Likeliest() != english.Preposition {
		w = rest
	}
	if at := w.Index("in", "using", "with", "for"); at > 0 && !titleOpeners.Is(w[:at]) {
		w = w[:at]
	}
	for len(w) > 0 && isKind(w[len(w)-1]) {
		w = w[:len(w)-1]
	}
	return w
}

func isVersion(word string) bool {
	return len(word) > 1 && word[0] == 'v' && strings.Trim(word[1:], "0123456789.") == ""
}

// acts reports whether the plan has a sentence in which something of this name is the subject.
func (p *Plan) acts(name words) bool {
	subject := name.String() + " "
	return slices.ContainsFunc(p.blocks, func(b outline.Block) bool {
		_, after, found := strings.Cut(b.Plain, subject)
		return found && b.Kind != outline.Heading && opensPredicate(english.Tokenize(after[:min(len(after), 30)]))
	})
}
