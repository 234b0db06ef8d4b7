package layout

import (
	_ "embed" // for the lists
	"strings"
	"sync"
)

//go:embed lists.txt
var lists string

var (
	otherFilePhrases = &wordList{name: "other-file-phrases"}
	otherFileFirst   = &wordList{name: "other-file-first"}
	otherFileLast    = &wordList{name: "other-file-last"}
	teachingTitles   = &wordList{name: "teaching-titles"}
	lessonHeadings   = &wordList{name: "lesson-headings"}
	legalPhrases     = &wordList{name: "legal-phrases"}
	asideHeadings    = &wordList{name: "aside-headings"}
	asideLabels      = &wordList{name: "aside-labels"}
	requirementWords = &wordList{name: "requirement-words"}
	beforeMention    = &wordList{name: "before-mention"}
	afterMention     = &wordList{name: "after-mention"}
	otherKinds       = &wordList{name: "other-kinds"}
	noDependency     = &wordList{name: "no-dependency"}
	secondDepends    = &wordList{name: "second-depends"}
	firstDepends     = &wordList{name: "first-depends"}
)

// wordList is a section of lists.txt. Unlike english.WordList it matches bytes, because blocks are not tokenised.
type wordList struct {
	name    string
	once    sync.Once
	entries []string
}

func (l *wordList) all() []string {
	l.once.Do(func() {
		_, section, _ := strings.Cut(lists, "\n@"+l.name+"\n#")
		section, _, _ = strings.Cut(section, "\n\n")
		for _, entry := range strings.FieldsFunc(section, func(r rune) bool { return r == '|' || r == '\n' })[1:] {
			l.entries = append(l.entries, strings.ReplaceAll(strings.TrimSpace(entry), "_", " "))
		}
	})
	return l.entries
}

// has reports whether a word or name is listed.
func (l *wordList) has(word string) bool { return hasWord(word, l.all()...) }

// in reports whether a text in lower case holds an entry.
func (l *wordList) in(text string) bool { return containsAny(text, l.all()...) }
