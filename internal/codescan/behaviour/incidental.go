package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// isIncidental reports whether an effect is no part of what a caller asks for. named are the words of the entry point.
func (w *walker) isIncidental(e effect, named words.Name) bool {
	said := named.Key()
	isLogout := strings.Contains(said, "logout") || strings.Contains(said, "signout")
	isSignIn := strings.Contains(said, "signin")
	// A view of Django that takes any method shows its page too.
	isPage := w.entry.Method == "GET" || w.entry.Method == "ANY" && e.Language() == tree.Python
	switch {
	case e.verb == "call", e.verb == "set" && e.depth > 1, e.verb == "create" && e.object.Last() == "token" && !named.Has("token tokens"):
		return true
	case w.entry.Kind == entry.Command && named.Has("serve server"):
		return true // whatever the server does later is reached from here
	case slices.ContainsFunc(e.object, func(word string) bool { return isBookkeeping(word, named) }) && !e.outward:
		return true
	case len(e.object) == 1 && words.In(e.object[0], "date day time all"):
		return true // deleteDate deletes what has that date
	case e.verb == "logout":
		return !isLogout
	case e.verb == "login":
		isForm := w.entry.Method == "GET" && words.In(actionOf(w.entry).Key(), "login signin")
		return isForm || !named.Has("@sign-ins") && !isSignIn
	case isPage:
		return !slices.Contains(named, e.verb)
	case w.entry.Kind == entry.Route && !isLogout && isBesideRoute(e, named), w.saysTooLittle(e):
		return true
	}
	// To sign in, or to ask for a link, changes a record only in passing.
	return (e.verb == "update" || e.verb == "store") && (named.Has("login authenticate forgot refresh") || isSignIn)
}

// isBookkeeping reports whether a word is that of a record which is only kept of what happens, and not what an entry point is named for.
func isBookkeeping(word string, named words.Name) bool {
	return words.In(word, "@side-records") && !strings.Contains(named.Key(), strings.TrimSuffix(word, "y"))
}

// isBesideRoute reports whether an effect is on something that its route does not name, and in a way that it does not name.
func isBesideRoute(e effect, named words.Name) bool {
	isSaid := func(word string) bool { return strings.Contains(named.Key(), word) }
	switch {
	case e.verb == "set":
		return strings.Contains(e.phrase, " mode to ") // a preference, which the request chooses
	case e.phrase != "" || e.outward || words.In(e.verb, "create store update upload remove"):
		return false
	case e.verb == "delete":
		isRecord := func(word string) bool { return sameRecord(words.Name{word}, e.object) }
		return !named.Has("me account") && !slices.ContainsFunc(named, isRecord)
	}
	stem := strings.TrimPrefix(e.verb[:min(len(e.verb), 6)], "un")
	return !isSaid(stem) && !slices.ContainsFunc(e.object, isSaid)
}

// saysTooLittle reports a bare change of a record, where the route is named for some other act, or for all records.
func (w *walker) saysTooLittle(e effect) bool {
	act := actionOf(w.entry)
	isAct := w.entry.Method == "POST" && len(segments(w.entry)) > 1 && !strings.HasSuffix(w.entry.Path, "}") && !act.Plural()
	isOtherAct := isAct && english.Lookup(act.First()).Verbiness() > 1 && !words.In(act.First(), "@effect-verbs")
	isBare := e.phrase == "" && (words.In(e.verb, "update delete") || e.verb == "store" && !w.isNew(e))
	isDeletion := w.entry.Method == "DELETE" || words.Split(w.ownName()).First() == "delete"
	return isBare && (isOtherAct || act.Has("all") && !e.object.Plural() || e.verb != "delete" && isDeletion)
}

// isStray reports an effect on a record that its route does not name. Only that on a user, or a new record, is still likely to be
// what the route is for.
func (w *walker) isStray(e effect, named words.Name) bool {
	const stem = 6
	isSaid := func(word string) bool {
		return strings.Contains(named.Key(), strings.TrimSuffix(word[:min(len(word), stem)], "y"))
	}
	if w.entry.Kind != entry.Route || e.phrase != "" || e.outward || slices.ContainsFunc(e.object, isSaid) {
		return false
	}
	if e.object.Has("token relation") {
		return !named.Has("logout")
	}
	return !e.object.Has("user member account") && !words.In(e.verb, "create store upload register follow unfollow favorite")
}
