package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	methods    = list("method")
	routeVerbs = list("route-verb")
)

// routeLength counts the tokens of an opening "GET /loans/{id}", which may be in backticks.
func routeLength(w words) int {
	if method, _, _ := strings.Cut(strings.Trim(w.Token(0).Text, "`"), " "); !isMethod(method) {
		return 0
	}
	n := 1
	if !strings.Contains(w[0].Text, " ") {
		n++
		for n < len(w) && w[n-1].End() == w[n].Start && w[n-1].Kind != english.Quoted && (w[n].Lower != ":" || w[n-1].Lower == "/") {
			n++
		}
	}
	if _, path, _ := strings.Cut(routeOf(w[:min(n, len(w))]), " "); !strings.HasPrefix(path, "/") || strings.Contains(path, " ") {
		return 0
	}
	return n
}

func isMethod(word string) bool {
	return word == strings.ToUpper(word) && methods.Has(strings.ToLower(word))
}

func routeOf(w words) string { return strings.ReplaceAll(w.String(), "`", "") }

// cutRoute parts "`GET /loans` - List the open loans" into the route and what it does. The route is nil for any other line.
func cutRoute(w words) (route, rest words) {
	n := routeLength(w)
	if n == 0 || !w.From(n)[:min(len(w)-n, 1)].Has(":", "-", "–", "—") {
		return nil, w
	}
	return w[:n], w[n+1:]
}

// answered words what a route does, under the condition that it is called. It returns nil if that only echoes the route.
func answered(l *line, route, work words) words {
	if strings.HasPrefix(work.Last(), "`{") { // the shape of the body
		work = work[:len(work)-1]
	}
	verb := english.VerbLemma(work.At(0))
	isPage := strings.HasPrefix(routeOf(route), "GET") && routeVerbs.Value(verb) == "" && verb != "export"
	if !routeVerbs.Has(verb) || isPage || isCodeTalk(l, work) || outsideBrackets(work).Has(",") || echoes(work[1:], routeOf(route)) {
		return nil
	}
	verb = cmp.Or(routeVerbs.Value(verb), verb)
	if object := english.Chunk(work[1:].AsNouns()); object[0].Kind == english.NP &&
		(isBare(object[0].Words) || strings.HasSuffix(work.At(1), "'s")) {
		article := "the"
		if verb == "create" || verb == "add" || verb == "send" || verb == "generate" {
			article = english.Article(work[1].Text)
		}
		work = work.Replace(1, 1, say(article))
	}
	l.given = append(l.given, meaning.Condition{Kind: syntax.When, Words: say("a `" + routeOf(route) + "` request is received")})
	return demand(say(verb), inPlainForm(work[1:]))
}

// echoes reports an object that has no noun besides those of its route.
func echoes(object words, route string) bool {
	route = strings.ToLower(route)
	return !slices.ContainsFunc(outsideBrackets(object).AsNouns(), func(t english.Token) bool {
		noun := english.Singular(t.Lower)
		return t.Class == english.Noun && !genericNouns.Has(noun) && !strings.Contains(route, strings.TrimSuffix(noun, "y")) &&
			!strings.HasSuffix(noun, "'s") && !isParticiple(&t) && t.Entry().Likeliest() != english.Adjective
	})
}
