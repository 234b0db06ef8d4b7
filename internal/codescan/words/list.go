package words

import (
	"embed"
	"strings"
	"sync"
)

//go:embed data/*.txt
var data embed.FS

// lists holds the lists in data. "@name" opens one, and each word after it is a member or a "key=value".
var lists = sync.OnceValue(func() map[string]map[string]string {
	all := map[string]map[string]string{}
	files, _ := data.ReadDir("data")
	for _, file := range files {
		text, _ := data.ReadFile("data/" + file.Name())
		var list map[string]string
		for line := range strings.Lines(string(text)) {
			if strings.HasPrefix(line, "#") {
				continue
			}
			for word := range strings.FieldsSeq(line) {
				if word[0] == '@' {
					list = map[string]string{}
					all[word] = list
					continue
				}
				key, value, _ := strings.Cut(word, "=")
				list[key] = strings.ReplaceAll(value, "+", " ")
			}
		}
	}
	return all
})

// In reports whether a word is in a list: a few words with spaces between them, or the name of a list in data.
func In(word, list string) bool {
	if list != "" && list[0] == '@' {
		_, found := lists()[list][word]
		return found
	}
	for from := 0; word != ""; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || list[start-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return !strings.Contains(word, " ")
		}
		from = start + 1
	}
	return false
}

// Get returns the value of a key in a list in data, or "". There, "+" stands for a space.
func Get(key, list string) string { return lists()[list][key] }
