package entry

import (
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

const anyMethod = "ANY"

// pathOf returns the text of a path, and whether it is known.
func pathOf(e expr) (string, bool) { return pathWithin(e, 6) }

func pathWithin(e expr, depth int) (string, bool) {
	if text, ok := e.Literal(); ok || depth == 0 {
		return text, ok
	}
	switch e = e.Follow(); {
	case e.Is(tree.String):
		text := e.Text
		for _, part := range e.Parts() {
			filled, ok := pathWithin(part, depth-1)
			if !ok {
				return "", false
			}
			text = strings.Replace(text, tree.Hole, filled, 1)
		}
		return text, !words.LooksSecret(strings.NewReplacer("<", " ", "{", " ", "(", " ", ":", " ", "-", " ", "_", " ").Replace(text))
	case e.Is(tree.Member) && e.Text == "value" && e.Kid(0).EnumOf().Exists():
		return pathWithin(e.Kid(0), depth-1)
	case e.Is(tree.Member) && e.Kid(0).Follow().Is(tree.Enum):
		for _, member := range e.EnumOf().Parts() {
			if member.Text == e.Text {
				return member.Kid(0).Literal()
			}
		}
	case e.Last() == "concat" && e.Receiver().Is(tree.List):
		return pathWithin(e.Receiver().LastKid(), depth-1) // [base, "/api"].concat()
	case e.IsOp("+"):
		// A path that starts with a setting, such as the address of the site, is known from there on.
		left, _ := pathWithin(e.Kid(0), depth-1)
		right, ok := pathWithin(e.Kid(1), depth-1)
		return left + right, ok
	}
	return "", false
}

// pathsOf returns a path, or each in a list of them.
func pathsOf(e expr) (paths []string) {
	for _, item := range append(e.Items(), e) {
		if path, ok := pathOf(item); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// normalPath returns "/loans/{id}", however the framework writes a path's parameters.
func normalPath(path string) string {
	var out strings.Builder
	for path = strings.ReplaceAll(path, "{$}", ""); path != ""; {
		length := 1
		switch c := path[0]; {
		case c == '{' || c == '<' || c == '(' || c == '[':
			length = closing(path)
			out.WriteString(parameter(path[:length]))
		case (c == ':' || c == '*') && len(path) > 1 && isNameByte(path[1]) && !isNameByte(("/" + out.String())[out.Len()]):
			for length < len(path) && isNameByte(path[length]) {
				length++
			}
			out.WriteString("{" + path[1:length] + "}")
			if length < len(path) && (path[length] == '(' || path[length] == '{') {
				length += closing(path[length:]) // a pattern for the parameter
			}
		case !strings.ContainsRune("^$?\\+` \t\r\n", rune(c)):
			out.WriteByte(c)
		}
		path = path[length:]
	}
	return "/" + strings.Join(strings.FieldsFunc(out.String(), func(r rune) bool { return r == '/' }), "/")
}

func isNameByte(c byte) bool {
	return c == '_' || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
}

// closing returns the length of a text up to the bracket that closes its first.
func closing(text string) int {
	open, depth := text[0], 0
	for i := range len(text) {
		switch text[i] {
		case open:
			depth++
		case "}>)]"[strings.IndexByte("{<([", open)]:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// parameter returns "{id}" for {id:int}, <int:id>, (?P<id>\d+) and [...id].
func parameter(bracketed string) string {
	if bracketed[0] == '(' && !strings.Contains(bracketed, "<") {
		return "{value}"
	}
	names := strings.FieldsFunc(strings.TrimPrefix(bracketed, "(?P"), func(r rune) bool {
		return r > unicode.MaxASCII || !isNameByte(byte(r)) && (r != '-' || bracketed[0] != '{')
	})
	switch {
	case len(names) == 0:
		return "{value}"
	case bracketed[0] == '<':
		return "{" + names[len(names)-1] + "}"
	}
	return "{" + names[0] + "}"
}

// MethodsIn returns the HTTP methods that an expression names.
func MethodsIn(e expr) (methods []string) {
	e.Walk(func(n *tree.Node) bool {
		if method := strings.ToUpper(strings.TrimPrefix(strings.TrimPrefix(n.Text, "Method"), "require_")); words.In(method,
			"@http-methods") {
			methods = append(methods, method)
		}
		return true
	})
	return methods
}

func orAny(methods []string) []string {
	if len(methods) == 0 {
		return []string{anyMethod}
	}
	return methods
}

func isPath(e expr) bool { return e.Is(tree.String) && strings.Contains(e.Text, "/") }

// configured puts Spring's context path before a path, and fills in each ${property} or ${property:default}.
func configured(path string, properties map[string]string) (whole string, known bool) {
	whole = properties[tree.ContextPath] + "/"
	for {
		before, rest, found := strings.Cut(path, "${")
		if !found {
			return whole + path, true
		}
		var placeholder string
		placeholder, path, _ = strings.Cut(rest, "}")
		key, value, known := strings.Cut(placeholder, ":")
		if set, isSet := properties[key]; isSet {
			value = set
		} else if !known {
			return "", false
		}
		whole += before + value
	}
}
