package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// featureClaim reads the test of a setting, or of a switch such as finesEnabled.
func featureClaim(e expr) (claim, bool) {
	left, right, negated := e.Equality()
	if !left.Exists() {
		if left, negated = e, e.IsOp("!"); negated {
			left = e.Kid(0)
		}
		// const SYNC = env.SYNC == "1"
		if meaning := left.Follow(); (meaning.IsOp("==") || meaning.IsOp("!=")) && meaning.Kid(0).Setting() != nil {
			return featureClaim(pick(negated, meaning.Negate(), meaning))
		}
	}
	value, isText := right.Literal()
	rest := "set"
	switch {
	case !right.Exists(), words.In(strings.ToLower(value), "1 true yes on"), right.IsTrue():
	case right.Is(tree.Nil), isText && value == "", right.Is(tree.Bool):
		negated = !negated
	case isText && !words.Split(left.Dotted()).IsSecret():
		rest = words.Quote(value)
	default:
		return claim{}, false
	}
	if s := left.Setting(); s != nil {
		c := claim{role: feature, Clause: words.Clause{Subject: s.Phrase(), Verb: "be", Negated: negated, Rest: rest}}
		c.origins, c.literal = []program.Origin{{Name: s.Name, At: s.At}}, words.In(value, "0 false off no")
		if v := s.Default(); negated && rest == "set" && v.Is(tree.String) && v.Text != "" && isText && value == "" {
			c.Negated, c.Rest = false, "empty" // one that is not set has its default
		}
		return c, !words.Split(s.Name).IsSecret() || rest == "set"
	}
	key := left.Last()
	if left.Last() == "get" || left.Last() == "defined" {
		key = left.Arg(0).Text
	}
	isConfigured := isConfiguration(left.Receiver().Or(left.Kid(0))) || left.Last() == "defined"
	if isConfigured && key != "" && (!left.Is(tree.Call) || key != left.Last()) {
		if words.Split(key).Only("enabled enable") {
			key = left.Kid(0).Last() + "." + key
		}
		subject := "the " + words.Code(key) + pick(left.Last() == "defined", " build option", " setting")
		return claim{role: feature, Clause: words.Clause{Subject: subject, Verb: "be", Negated: negated, Rest: rest}}, true
	}
	if name := words.Split(key); rest == "set" && name.Has("enabled") && name.Without("is enabled").Readable() &&
		!left.Kid(0).Definition().IsLocal() {
		name = name.Without("is enabled")
		name = pick(name.Key() == "auth", words.Name{"authentication"}, name)
		c := says(feature, name, "be", negated, "enabled")
		if strings.HasSuffix(name.Last(), "tion") || strings.HasSuffix(name.Last(), "ing") {
			c.Subject = name.String() // an activity takes no article
		}
		return c, true
	}
	return claim{}, false
}

// isConfiguration reports whether an expression is the program's settings, or a part of them.
func isConfiguration(e expr) bool {
	return slices.ContainsFunc(strings.Split(e.Dotted(), "."), func(step string) bool {
		return words.In(words.Split(step).Without("service").Last(), "configuration settings features flags")
	})
}
