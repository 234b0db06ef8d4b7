package fact

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
)

// appendQuoted reads a quotation or a code span. A span that is a command line or an expression gives the names in it.
func appendQuoted(facts []Fact, tokens []english.Token, i int) []Fact {
	t := &tokens[i]
	_, opener := utf8.DecodeRuneInString(t.Text)
	_, closer := utf8.DecodeLastRuneInString(t.Text)
	inside, isCode := t.Text[opener:max(opener, len(t.Text)-closer)], t.Text[0] == '`'
	f := Fact{Text: strings.TrimRight(strings.Trim(inside, "` "), ",.;:"), Span: source.Span{Start: t.Start, End: t.End()}, Token: i}
	if unquoted := strings.Trim(f.Text, `"'`); len(unquoted) == len(f.Text)-2 && !strings.Contains(unquoted, `"`) {
		f.Text, isCode = unquoted, false
	}
	if method, rest, ok := strings.Cut(f.Text, " /"); ok && isMethod(method) {
		f.Text, f.Method = "/"+rest, method
	} else if i > 0 && isMethod(tokens[i-1].Text) {
		f.Method = tokens[i-1].Text
	}
	switch code := statusCode(f.Text); {
	case code > 0 && isCode:
		f.Kind, f.Quantity.Value = Status, float64(code)
	case !strings.ContainsFunc(f.Text, unicode.IsLetter):
		return facts
	case !strings.Contains(f.Text, " ") && (isCode || shapeOf(f.Text) != ""):
		f.Text, f.Kind = classify(f.Text)
	case !isCode && !strings.Contains(f.Text, " --") || isProse(f.Text):
		f.Kind = Message
	}
	if f.Kind != "" {
		return append(facts, f)
	}
	isForeign, whole := runsTool(f.Text), f.Text
	for part := range strings.FieldsFuncSeq(f.Text, func(r rune) bool { return strings.ContainsRune(" ,()[]=:|\"'", r) }) {
		if f.Text, f.Kind = part, shapeOf(part); f.Kind == Flag || f.Kind == Setting || f.Kind == Name {
			// The name that opens a call, a field or a comparison is what the span is about. What it quotes is a sample.
			isTopic := slices.ContainsFunc([]string{"(", ": ", " ="}, func(next string) bool { return strings.HasPrefix(whole, part+next) })
			isFormula := strings.ContainsAny(whole, "*×·+/")
			isOther := f.Kind == Flag && isForeign || f.Kind == Setting && strings.Contains(whole, part+"(")
			f.Loose = f.Kind == Name && (!isTopic || isFormula) || isOther || strings.Contains(whole, `"`+part)
			facts = append(facts, f)
		}
	}
	return facts
}

// runsTool reports a command line of another product, such as `git commit --no-verify`.
func runsTool(line string) bool {
	program, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(line, "$ "), "sudo "), " ")
	command, _, _ := strings.Cut(rest, " ")
	return tools.Has(program) || launchers.Has(program) && !launches.Has(command)
}

// classify returns the fact in a code span of one word: "init" for "init()", and "--depth" for "--depth=2".
func classify(text string) (string, Kind) {
	if end := strings.IndexAny(text, "(=?"); end > 0 {
		text = text[:end]
	}
	if kind := shapeOf(text); kind != "" {
		return text, kind
	}
	if isWordLike(text, "_-./@") && !strings.Contains(text, "..") && unicode.IsLetter(rune(strings.TrimLeft(text+"0", "_.@")[0])) {
		return text, Name
	}
	return text, ""
}

// bare reads a word that is written as only code writes one.
func bare(text string, tokens []english.Token, i int) (Fact, bool) {
	t := &tokens[i]
	f := Fact{Text: t.Text, Span: source.Span{Start: t.Start, End: t.End()}, Token: i}
	if t.Text[0] == '/' {
		rest, _, _ := strings.Cut(text[t.Start:], " ")
		f.Text = strings.TrimRight(rest, ",.;:)")
		if f.End = f.Start + len(f.Text); i > 0 && isMethod(tokens[i-1].Text) {
			f.Method = tokens[i-1].Text
		}
	}
	if i > 0 && tokens[i-1].End() == t.Start && strings.ContainsAny(tokens[i-1].Text, "{<[:/$") {
		return f, false // a placeholder, or a part of a path
	}
	f.Text, f.Kind = strings.TrimSuffix(f.Text, "'s"), shapeOf(strings.TrimSuffix(f.Text, "'s"))
	if f.Kind == Name && !strings.Contains(f.Text, "_") {
		// Products are spelt so too: GitHub, macOS, iPhone.
		hump := strings.IndexFunc(f.Text, unicode.IsUpper)
		isCamel := hump > 1 && f.Text[hump:] != strings.ToUpper(f.Text[hump:]) || hump > 3
		f.Loose = !isCamel && !strings.HasSuffix(f.Text, "Error") && !strings.HasSuffix(f.Text, "Exception")
	}
	f.Loose = f.Loose || f.Kind == File
	return f, f.Kind != ""
}

// shapeOf returns the kind of fact that a word is by its spelling alone, or "".
func shapeOf(word string) Kind {
	name := strings.TrimLeft(word, ".@")
	switch lower := strings.ToLower(name); {
	case len(name) < 3:
	case strings.HasPrefix(word, "--") && isWordLike(word, "-_") && unicode.IsLetter(rune(word[2])):
		return Flag
	case isFileName(word):
		return File
	case word[0] == '/' && (systemFolders.Has(strings.Split(strings.ToLower(word), "/")[1]) || path.Ext(word) != ""):
		return File
	case word[0] == '/' && unicode.IsLetter(rune(word[1])) && isWordLike(word, "/-_{}:<>[]*."):
		return Route
	case !isWordLike(name, "_") || !unicode.IsLetter(rune(name[0])):
	case strings.Contains(name, "_") && name == strings.ToUpper(name):
		return Setting
	case strings.Contains(name, "_") && name == lower:
		return Name
	case !strings.Contains(name, "_") && name[1:] != lower[1:] && !isAcronym(name):
		return Name
	}
	return ""
}

func isFileName(word string) bool {
	if strings.HasPrefix(word, ".env.") {
		return isWordLike(word, "_-.")
	}
	extension := path.Ext(word)
	return extensions.Has(strings.TrimPrefix(extension, ".")) && isWordLike(word, "_-./~") && len(path.Base(word)) > len(extension)
}

func isWordLike(text, marks string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(marks, r)
	})
}

// isProse reports whether a code span is words for people, such as `Project Edited`, and no command or expression.
func isProse(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	isCapitalised := len(first) > 1 && unicode.IsUpper(rune(first[0])) && first[1:] == strings.ToLower(first[1:]) && isWordLike(first, "")
	return isCapitalised && !strings.ContainsAny(text, "=;()[]|")
}

func isMethod(word string) bool {
	return slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "ANY"}, word)
}

func isAcronym(word string) bool {
	singular := strings.TrimSuffix(word, "s")
	return singular == strings.ToUpper(singular)
}
