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
	derivedFiles     = &wordList{name: "derived-files"}
	sideFolders      = &wordList{name: "side-folders"}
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
	// lengths has, by the low bits of a first byte, a bit for the length of each entry.
	lengths [32]uint64
}

func (l *wordList) all() []string {
	l.once.Do(func() {
		_, section, _ := strings.Cut(lists, "\n@"+l.name+"\n#")
		section, _, _ = strings.Cut(section, "\n\n")
		for _, entry := range strings.FieldsFunc(section, func(r rune) bool { return r == '|' || r == '\n' })[1:] {
			if entry = strings.ReplaceAll(strings.TrimSpace(entry), "_", " "); entry != "" {
				l.entries = append(l.entries, entry)
				l.lengths[entry[0]%32] |= 1 << (len(entry) % 64)
			}
		}
	})
	return l.entries
}

// has reports whether a word or name is listed.
func (l *wordList) has(word string) bool {
	all := l.all()
	return word != "" && (word[0] >= 0x80 || l.lengths[word[0]%32]>>(len(word)%64)&1 != 0) && hasWord(word, all...)
}

// in reports whether a text in lower case holds an entry.
func (l *wordList) in(text string) bool { return containsAny(text, l.all()...) }
