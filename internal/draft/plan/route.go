package plan

import (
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
	verb, fewest := english.VerbLemma(work.At(0)), 2
	if routeVerbs.Value(verb) == "return" {
		fewest++
	}
	isPage := strings.HasPrefix(routeOf(route), "GET") && usersVerbs.Has(verb) && routeVerbs.Value(verb) == "" && verb != "export"
	if !routeVerbs.Has(verb) || isPage || len(outsideBrackets(work)) < fewest ||
		isCodeTalk(l, work) || work.Has(",") && !work.Has("and") {
		return nil
	}
	if said := routeVerbs.Value(verb); said != "" {
		verb = said
	}
	if and := work.Index("and"); and > 0 && routeVerbs.Has(english.VerbLemma(work.At(and+1))) &&
		(work[0].Entry().Is(english.Third) || and+2 < len(work) && work.Token(and+1).Entry().Is(english.Third)) {
		work = work.Replace(and+1, and+2, say(english.VerbLemma(work.At(and+1)))) // "Checks the PIN and returns a token"
	}
	if object := work[1:]; len(object) == 1 && isBare(object) {
		article := "the"
		if makingVerbs.Has(verb) {
			article = english.Article(object[0].Text)
		}
		work = join(work[:1], say(article), object)
	}
	l.given = append(l.given, meaning.Condition{Kind: syntax.When, Words: say("a `" + routeOf(route) + "` request is received")})
	return demand(say(verb), work[1:])
}
