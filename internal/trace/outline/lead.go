package outline

import "strings"

func isComment(text string) bool { return hasAnyPrefix(text, "//", "/*", "* ", "#", "-- ") }

func isAnnotation(text, extension string) bool {
	return text[0] == '@' || strings.HasPrefix(text, "#[") || text[0] == '[' && extension == ".cs"
}

// marksTest reports @Test, [Fact], #[tokio::test] and their like.
func marksTest(annotation string) bool {
	name := strings.TrimLeft(annotation, "@#[")
	if end := strings.IndexAny(name, "(], "); end >= 0 {
		name = name[:end]
	}
	switch name[strings.LastIndexAny(name, ".:")+1:] {
	case "Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "Fact", "Theory", "TestMethod", "TestCase", "test", "rstest":
		return true
	}
	return false
}

func displayName(annotation string) (string, bool) {
	for _, opener := range [...]string{"@DisplayName(", "@Test(", "@Suite(", "DisplayName = "} {
		if _, rest, ok := strings.Cut(annotation, opener); ok && quotedLength(rest) > 0 {
			return rest[1 : 1+quotedLength(rest)], true
		}
	}
	return "", false
}

// declaresAfterAnnotation reports "@Test void locks() {" on one line.
func declaresAfterAnnotation(text string) bool {
	for _, keyword := range [...]string{" void ", " func ", " fun ", " fn ", " Task ", " class "} {
		if before, _, ok := strings.Cut(text, keyword); ok && strings.Count(before, `"`)%2 == 0 {
			return true
		}
	}
	return false
}

// mayOpenQuote spares most lines the slower openQuote.
func mayOpenQuote(text string) bool {
	return strings.IndexByte(text, '`') >= 0 || strings.Contains(text, "/*") || strings.Contains(text, `"""`) ||
		strings.Contains(text, "'''")
}

// openQuote returns what closes the string or comment that is still open at the end of a line,
// given the one that was open at its start. Lines inside one say nothing by their indentation.
func openQuote(text, open, extension string) string {
	for i := 0; i < len(text); i++ {
		if open != "" {
			end := strings.Index(text[i:], open)
			if end < 0 {
				return open
			}
			i, open = i+end+len(open)-1, ""
			continue
		}
		switch rest := text[i:]; rest[0] {
		case '"', '\'':
			if hasAnyPrefix(rest, `"""`, "'''") {
				i, open = i+2, rest[:3]
			} else if length := quotedLength(rest); length > 0 || len(rest) > 1 && rest[1] == rest[0] {
				i += length + 1
			}
		case '`':
			open = "`"
		case '#':
			if extension == ".py" || extension == ".rb" || extension == ".sh" {
				return ""
			}
		case '/':
			if strings.HasPrefix(rest, "//") {
				return ""
			}
			if strings.HasPrefix(rest, "/*") && (i == 0 || text[i-1] == ' ') {
				i, open = i+1, "*/"
			}
		}
	}
	return open
}
