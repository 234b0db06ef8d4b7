package verify

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/trace/codebase"
)

func (p *Project) findMessage(message string) *sighting {
	phrases := phrasesOf(message)
	if len(phrases) == 0 {
		return new(sighting)
	}
	// The index has words with their accents and marks, and a script with no spaces has no words to look up.
	if strings.ContainsFunc(message, isForeign) {
		if at := slices.IndexFunc(p.Index.Files, func(f *codebase.File) bool { return strings.Contains(f.Text, message) }); at >= 0 {
			return &sighting{file: p.Index.Files[at]}
		}
	}
	longest := slices.MaxFunc(phrases, func(a, b []string) int { return len(a) - len(b) })
	if len(longest) == 1 && len(phrases) == 1 {
		return p.findName(longest[0])
	}
	// "Sign out" is not found in a class or path such as sign-out.
	isSpaced := !strings.ContainsAny(message, "-/_")
	found := p.first(anchors(message, longest), func(f *codebase.File) bool {
		// The names of tests speak of things in any case.
		isSpelt := isNoTest(f) || strings.Contains(f.Text, strings.Join(longest, " "))
		return isSpelt && p.wordingOf(reading{f, isSpaced}).shows(phrases)
	})
	if found == nil { // it may stand in markup within a string, or in a comment that glosses a text in another language
		found = p.first(anchors(message, longest), func(f *codebase.File) bool { return isNoTest(f) && opensText(f, message) })
	}
	if found == nil { // "In Progress" may be made from a status
		value := strings.ToLower(strings.Join(longest, "_"))
		found = p.first(value, func(f *codebase.File) bool {
			return slices.ContainsFunc(f.Texts, func(t codebase.Text) bool { return t.String() == value })
		})
	}
	if found == nil && message == strings.ToLower(message) && len(phrases) == 1 { // "read error" may only name a ReadError
		found = p.first(codebase.Key(strings.Join(longest, "_")), isNoTest)
	}
	if found != nil {
		return found
	}
	isFilled := fills(message)
	for _, word := range wordsOf(message) {
		templates := p.templatesWith(word)
		if at := slices.IndexFunc(templates, isFilled); at >= 0 {
			return &sighting{file: templates[at].file}
		}
	}
	return nil
}

// opensText reports a message that stands right after a quotation mark or a tag.
func opensText(f *codebase.File, message string) bool {
	for text := f.Text; ; {
		at := strings.IndexAny(text, `">`)
		if at < 0 {
			return false
		}
		if text = strings.TrimSpace(text[at+1:]); len(text) >= len(message) && strings.EqualFold(text[:len(message)], message) {
			return true
		}
	}
}

// templatesWith returns the templates whose longest fixed word is this one.
func (p *Project) templatesWith(word string) []*template {
	if p.templates == nil {
		p.templates = map[string][]*template{}
		for _, f := range p.Index.Files {
			for _, text := range f.Texts {
				if t := templateOf(text); t != nil {
					longest := strings.ToLower(slices.MaxFunc(t.words, func(a, b string) int { return len(a) - len(b) }))
					p.templates[longest] = append(p.templates[longest], t)
				}
			}
		}
	}
	return p.templates[strings.ToLower(word)]
}

// anchors returns the words of a phrase that the index is sure to have as they are, which "doesn't" is not.
func anchors(message string, phrase []string) string {
	sure := slices.DeleteFunc(slices.Clone(phrase), func(word string) bool { return !strings.Contains(message, word) })
	return strings.Join(sure, " ")
}

// wording is the words of a file's strings, one string after another. opens marks the first of each.
type wording struct {
	words []string
	opens map[int]bool
}

// reading is a file, with or without the words in it that are joined as in a class or path.
type reading struct {
	*codebase.File
	isSpaced bool
}

func (r reading) wordsOf(text string) []string {
	if r.isSpaced && strings.ContainsAny(text, "-/") {
		text = slug().ReplaceAllString(text, "_")
	}
	return allWordsOf(text)
}

func (p *Project) wordingOf(f reading) *wording {
	w := p.wordings[f]
	if w != nil {
		return w
	}
	w = &wording{opens: map[int]bool{}}
	if f.Role == codebase.Data { // its values need no quotation marks
		w.words = f.wordsOf(f.Text)
	}
	for _, t := range f.Texts {
		w.opens[len(w.words)] = true
		w.words = append(w.words, f.wordsOf(t.String())...)
	}
	if p.wordings == nil {
		p.wordings = map[reading]*wording{}
	}
	p.wordings[f] = w
	return w
}

// shows reports whether the file has each phrase. A label in capitals, such as "Start Recording",
// is not found in the midst of "failed to start recording".
func (w *wording) shows(phrases [][]string) bool {
	words, opens := w.words, w.opens
	return !slices.ContainsFunc(phrases, func(phrase []string) bool {
		for from := 0; ; from++ {
			at := indexOf(words[from:], phrase)
			if at < 0 {
				return true
			}
			from += at
			last := len(phrase) - 1
			isCasedAlike := phrase[last][0] >= 'a' || words[from+last][0] < 'a'
			if opens[from] || len(phrase) > 3 || len(phrases) > 1 || isCasedAlike {
				return false
			}
		}
	})
}
