package outline

import (
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// declaration returns the name of the test or group that a line declares.
func (r *reader) declaration(l line) (name source.Span, group, ok bool) {
	switch {
	case r.annotated:
		if name, ok = typeName(l); ok {
			return name, true, true
		}
		name, ok = functionName(l)
		return name, false, ok
	case !r.testFile:
		return name, false, false
	}
	if name, group, ok = r.call(l); ok {
		return name, group, true
	}
	if name, ok = typeName(l); ok && r.extension != ".go" && r.open.Group {
		return name, true, true
	}
	if !declaresFunction(l.text) || !r.open.Group {
		return name, false, false
	}
	name, ok = functionName(l)
	return name, false, ok && r.namesTest(r.text[name.Start:name.End])
}

func (r *reader) namesTest(name string) bool {
	if r.extension == ".go" {
		return name != "TestMain" && hasAnyPrefix(name, "Test", "Fuzz", "Example", "Benchmark")
	}
	return hasAnyPrefix(name, "test", "Test")
}

// call reads it("name", …), describe.each(…)("name", …), t.Run("name", …), TEST(Suite, Name) and their like.
func (r *reader) call(l line) (name source.Span, group, ok bool) {
	callee := l.text[:identifierEnd(l.text, 0)]
	rest := r.text[l.start+len(callee) : min(l.start+len(callee)+2000, len(r.text))]
	switch callee {
	case "describe", "context", "suite", "group", "RSpec", "Describe", "Context":
		group = true
	case "it", "test", "specify", "testWidgets", "It", "TEST_CASE", "SCENARIO":
		group = strings.HasPrefix(rest, ".describe")
	case "TEST", "TEST_F", "TEST_P", "BOOST_AUTO_TEST_CASE", "BOOST_FIXTURE_TEST_CASE":
		return macroName(l, callee)
	default:
		if r.extension != ".go" || !strings.HasPrefix(rest, ".Run(") || r.open.Group {
			return name, false, false
		}
	}
	i, ok := firstArgument(rest)
	if !ok {
		return name, false, false
	}
	length := quotedLength(rest[i:])
	start := l.start + len(callee) + i + 1
	return source.Span{Start: start, End: start + length}, group, length > 0
}

// firstArgument skips ".only", ".each([…])" and the opening bracket.
func firstArgument(rest string) (int, bool) {
	i := 0
	for strings.HasPrefix(rest[i:], ".") {
		end := identifierEnd(rest, i+1)
		switch rest[i+1 : end] {
		case "each", "for", "skipIf", "runIf", "prop":
			end += bracketedLength(rest[end:])
		case "only", "skip", "concurrent", "sequential", "serial", "parallel", "failing", "fails", "describe", "Run":
		default:
			return 0, false
		}
		i = end
	}
	return len(rest) - len(strings.TrimLeft(strings.TrimPrefix(rest[i:], "("), " \t\n")), true
}

func bracketedLength(text string) int {
	if strings.HasPrefix(text, "`") {
		return min(quotedLength(text)+2, len(text))
	}
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

// quotedLength returns the length of the inside of the string that opens text, or 0.
func quotedLength(text string) int {
	if !hasAnyPrefix(text, `"`, "'", "`") {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i - 1
		}
	}
	return 0
}

func macroName(l line, macro string) (name source.Span, group, ok bool) {
	start := len(macro) + 1
	if strings.HasPrefix(macro, "TEST") {
		start = strings.IndexByte(l.text, ',') + 1
	}
	start = len(l.text) - len(strings.TrimLeft(l.text[min(start, len(l.text)):], " "))
	end := identifierEnd(l.text, start)
	return source.Span{Start: l.start + start, End: l.start + end}, false, start > 0 && end > start
}

// typeName reads the name in "public final class DoorTest {".
func typeName(l line) (source.Span, bool) {
	for start := 0; ; {
		end := identifierEnd(l.text, start)
		if end == start || !strings.HasPrefix(l.text[end:], " ") {
			return source.Span{}, false
		}
		if word := l.text[start:end]; word == "class" || word == "struct" {
			nameEnd := identifierEnd(l.text, end+1)
			return source.Span{Start: l.start + end + 1, End: l.start + nameEnd}, nameEnd > end+1
		}
		start = end + 1
	}
}

func declaresFunction(text string) bool {
	return hasAnyPrefix(text, "func ", "def ", "async def ", "fun ", "function ", "public ", "void ") ||
		hasAnyPrefix(text, "test") && strings.HasSuffix(text, "() {")
}

// functionName reads the name before the parameters, past any annotation or Go receiver.
func functionName(l line) (source.Span, bool) {
	from := 0
	for _, keyword := range [...]string{"func ", "fun ", "fn ", "def ", "void "} {
		if i := strings.Index(l.text, keyword); i >= 0 {
			from = i + len(keyword)
			break
		}
	}
	if strings.HasPrefix(l.text[from:], "(") {
		from += bracketedLength(l.text[from:])
	}
	if length := quotedLength(l.text[from:]); length > 0 {
		return source.Span{Start: l.start + from + 1, End: l.start + from + 1 + length}, true
	}
	head, _, _ := strings.Cut(l.text[from:], "(")
	head = strings.TrimRight(head, " ")
	start := from + strings.LastIndexByte(head, ' ') + 1
	end := identifierEnd(l.text, start)
	return source.Span{Start: l.start + start, End: l.start + end}, end > start
}

func identifierEnd(text string, i int) int {
	for i < len(text) && (text[i] == '_' || text[i] >= 0x80 || ascii.IsAlnum(text[i])) {
		i++
	}
	return i
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
