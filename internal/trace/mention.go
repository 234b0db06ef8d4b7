package trace

import (
	"math"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// mention is a place where a file names a specification.
type mention struct {
	start, line int
	// specs is empty for "Spec 097" where no specification has that number.
	specs []*Spec
	// absent is the name in "Feature: user-login" where no specification has it.
	absent string
	// reach is the last line that the mention holds for.
	reach int
	// inPath marks a folder in the path of some other file, as in "specs/checkout/data/".
	inPath bool
}

// How far a mention holds. Large files serve many specifications, so one made in passing holds only nearby.
const (
	headerLines = 50
	nearbyLines = 20
)

// namesOf returns what a specification may be called: "007-checkout" is also "checkout" and "007".
func namesOf(s *Spec) []string {
	names := []string{strings.ToLower(s.Name)}
	if number, rest, ok := strings.Cut(names[0], "-"); ok && isNumber(number) {
		names = append(names, number, rest)
	}
	if !ownsFolder(s.Path()) {
		names = append(names, strings.ToLower(path.Base(s.Path())))
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// mentions finds the names of specifications. A name may be an ordinary word, so it counts only
// after "Feature", "Spec" or "specs/", or right before an ID, as in "checkout/FR-1".
func (x *Index) mentions(f *source.File) []mention {
	var found []mention
	text, previous, previousEnd := f.Text, "", 0
	for start := 0; start < len(text); start++ {
		if !inName(text[start]) {
			continue
		}
		end := nameEnd(text, start)
		word, gap := text[start:end], text[previousEnd:start]
		if announces(previous) && strings.Trim(gap, " :/*`\"'=#") == "" {
			if specs := x.byName[strings.ToLower(word)]; specs != nil || x.numbered && len(word) == 3 && isNumber(word) {
				m := mention{
					start: start, line: f.Line(start), specs: specs, reach: f.Line(start) + nearbyLines, inPath: leadsElsewhere(text[end:]),
				}
				if strings.Contains(gap, ":") {
					m.reach = math.MaxInt
				}
				found = append(found, m)
			} else if strings.Contains(gap, ":") && previous[0] < 'a' && isFolderName(word) {
				found = append(found, mention{start: start, line: f.Line(start), absent: word, reach: math.MaxInt})
			}
		} else if x.shapes.has(word) && qualifies(word, text[end:]) && x.byName[strings.ToLower(word)] != nil {
			found = append(found, mention{start: start, line: f.Line(start), specs: x.byName[strings.ToLower(word)], reach: f.Line(start)})
		}
		previous, previousEnd, start = word, end, end
	}
	return found
}

// leadsElsewhere reports whether the rest of a path names anything but the specification of its folder, or an ID in it.
func leadsElsewhere(rest string) bool {
	rest, ok := strings.CutPrefix(rest, "/")
	return ok && rest != "" && ascii.IsLower(rest[0]) && !ownsFolder(rest[:nameEnd(rest, 0)])
}

// shapes records the first letters and lengths of names, which rule out nearly every word without a look-up.
type shapes [256]uint64

func (s *shapes) add(name string)      { s[name[0]|0x20] |= 1 << min(len(name), 63) }
func (s *shapes) has(word string) bool { return s[word[0]|0x20]&(1<<min(len(word), 63)) != 0 }

// general returns the mentions that hold beyond their line. A file that names one specification,
// and does so at its top, is about that one throughout.
func general(mentions []mention) []mention {
	found := slices.DeleteFunc(slices.Clone(mentions), func(m mention) bool { return m.reach == m.line })
	if len(found) > 0 && found[0].line <= headerLines &&
		!slices.ContainsFunc(found, func(m mention) bool { return !slices.Equal(m.specs, found[0].specs) }) {
		found[0].reach = math.MaxInt
		return found[:1]
	}
	return found
}

// qualifier returns the mention that a citation's own line gives it: one before it, or "in checkout-flow" after it.
func (p *place) qualifier(r *Reference) *mention {
	i := firstAfter(p.mentions, r.Span().Start)
	if i < len(p.mentions) && p.mentions[i].start >= r.Span().End && p.mentions[i].start-r.Span().End < 20 {
		words := strings.Fields(strings.ToLower(p.file.Text[r.Span().End:p.mentions[i].start]))
		if len(words) > 0 && (words[0] == "in" || words[0] == "of") {
			return &p.mentions[i]
		}
	}
	if i > 0 && p.mentions[i-1].line == r.Line() && (!p.mentions[i-1].inPath || p.self == nil && len(p.home) == 0) {
		return &p.mentions[i-1]
	}
	return nil
}

// inForce returns the nearest mention above a citation, if it holds so far.
func (p *place) inForce(r *Reference) mention {
	if i := firstAfter(p.general, r.Span().Start); i > 0 && p.general[i-1].reach >= r.Line() {
		return p.general[i-1]
	}
	return mention{}
}

func firstAfter(mentions []mention, offset int) int {
	return sort.Search(len(mentions), func(i int) bool { return mentions[i].start >= offset })
}

func nameEnd(text string, end int) int {
	for end < len(text) && (inName(text[end]) || text[end] == '.' && end+1 < len(text) && inName(text[end+1])) {
		end++
	}
	return end
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// isFolderName reports a name as Kiro gives one to a specification: "user-login".
func isFolderName(word string) bool {
	return strings.Contains(word, "-") && ascii.IsLower(word[0]) && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

func inName(c byte) bool { return ascii.IsAlnum(c) || c == '-' || c == '_' }

func announces(word string) bool {
	switch word {
	case "Feature", "feature", "Spec", "spec", "specs", "Specification", "specification":
		return true
	}
	return false
}

// qualifies reports whether a word is joined to what may be an ID. A name of several words needs no sign.
func qualifies(word, rest string) bool {
	if len(rest) < 2 || isNumber(word) && len(word) != 3 {
		return false
	}
	capital := ascii.IsUpper(rest[1])
	switch rest[0] {
	case '/', '#':
		return capital
	case ':':
		return capital || strings.ContainsAny(word, "-.")
	}
	return strings.ContainsAny(word, "-.") || isNumber(word) && strings.HasPrefix(rest, " FR-")
}
