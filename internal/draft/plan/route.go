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

// routeLength counts the tokens of an opening "`GET /loans`" or "GET `/loans`".
func routeLength(w words) int {
	if len(w) < 2 || w[0].Kind != english.Quoted && w[1].Kind != english.Quoted {
		return 0
	}
	for n := 1; n <= 2; n++ {
		method, path, _ := strings.Cut(routeOf(w[:n]), " ")
		if methods.Has(strings.ToLower(method)) && strings.HasPrefix(path, "/") && !strings.Contains(path, " ") {
			return n
		}
	}
	return 0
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
	const fewest = 4
	verb := english.VerbLemma(work.At(0))
	if !routeVerbs.Has(verb) || len(outsideBrackets(work)) < fewest || isCodeTalk(l, work) {
		return nil
	}
	if said := routeVerbs.Value(verb); said != "" {
		verb = said
	}
	l.given = append(l.given, meaning.Condition{Kind: syntax.When, Words: say("a `" + routeOf(route) + "` request is received")})
	return demand(say(verb), work[1:])
}
