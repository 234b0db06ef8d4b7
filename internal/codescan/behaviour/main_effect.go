package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// mainEffect states what an entry point does when all goes well: what it stores, sends or deletes, and how it answers.
func (w *walker) mainEffect(checked bool) {
	if w.entry.Kind >= entry.Job {
		w.task()
		return
	}
	f := w.find(nil, w.entry.Main())
	var parts []string
	if w.entry.Kind != entry.Command {
		parts = w.deeds(f)
	}
	if generic := w.genericEffect(f); generic != "" && (!w.entry.Handler.Exists() || len(parts) == 0 && w.entry.Method == "GET") {
		parts = []string{generic}
	}
	if reply := w.reply(len(parts) > 0, f); reply != "" {
		parts = append(parts, reply)
	} else if purpose := w.purpose(); len(parts) == 0 && purpose != "" {
		parts = []string{purpose}
	}
	if f.response, f.valid, f.main = joined(parts), checked, true; len(parts) > 0 {
		w.keep(f)
	}
}

// joined lists actions, with a comma before the last where one of them holds a list of its own.
func joined(parts []string) string {
	last := len(parts) - 1
	if whole := strings.Join(parts, " "); last > 0 && (strings.Contains(whole, " and ") || strings.Contains(whole, ",")) {
		return strings.Join(parts[:last], ", ") + ", and " + parts[last]
	}
	return words.And(parts)
}

// deeds words and cites the one effect that an entry point is named for, and a message that it always sends.
func (w *walker) deeds(f *finding) (parts []string) {
	effects := slices.DeleteFunc(slices.Clone(w.done), func(e effect) bool {
		return !w.isCertain(pick(e.outward, pastLookups(e.place), e.place))
	})
	act := append(actionOf(w.entry), words.Split(pick(w.entry.Kind == entry.Route, "", w.entry.Name))...)
	if session := w.sessionChange(act, effects); session != "" {
		return []string{words.Get(session, "@generic-effects") + pick(session == "login", w.using(" with", f), "")}
	}
	say := func(e effect, text string) {
		if text != "" {
			parts, w.stated[e.Node] = append(parts, text), true
			f.cite(e.expr)
		}
	}
	sent := slices.IndexFunc(effects, func(e effect) bool { return e.verb == "send" && e.object != nil })
	change, isChange := w.namedChange(effects)
	e, isIntended := w.intended(effects)
	if !isIntended {
		e, isIntended = w.implied(effects)
	}
	switch {
	case isChange:
		say(change, w.changeOfState(change))
		if enum := change.LastKid().EnumOf(); enum.Exists() {
			f.origins = append(f.origins, origin(enum))
		}
	case isIntended && !e.outward && (sent < 0 || e.verb != "reset"): // a route that sends a link resets nothing yet
		say(e, w.told(e, f))
	default:
		say(w.actOnRecord(effects))
	}
	if sent >= 0 && (len(parts) > 0 || act.Has("@sending-routes")) {
		message := effects[sent].object
		if message.Key() == "email" && pathWords(w.entry).Has("password") && act.Has("forgot reset") {
			message = words.Name{"password", "reset", "email"}
		}
		say(effects[sent], pick(message.Key() == "email", "", "send "+indefinite(message))) // which email is not known
	}
	return parts
}

// sessionChange returns "login" or "logout" for an entry point that is named for that and is seen to do it, or else "".
func (w *walker) sessionChange(act words.Name, effects []effect) string {
	does := func(verb string) bool {
		return slices.ContainsFunc(effects, func(e effect) bool { return e.verb == verb })
	}
	checks := slices.ContainsFunc(w.steps, func(s step) bool {
		return !s.isMiddleware && s.Is(tree.Call) && (checksPassword(s.expr) || words.In(s.Last(), "authenticate Authenticate"))
	})
	answer, _ := w.answer()
	isPosted := w.entry.Method == "POST" || w.entry.Kind == entry.Action
	switch {
	case words.In(act.Key(), "logout signout") && (does("logout") || does("delete")):
		return "logout"
	case isPosted && words.In(act.Key(), "@sign-in-routes") && !strings.Contains(w.entry.Path, "{") &&
		(checks || does("login") || words.In(act.Key(), "login signin") && answer.Has(isToken)):
		return "login"
	}
	return ""
}

func checksPassword(call expr) bool {
	return words.Split(call.Dotted()).Has("password bcrypt crypt argon argon2") &&
		words.Split(call.Last()).Has("check checkpw verify compare match matches")
}

// isCertain reports whether a place is come to whenever nothing is refused.
func (w *walker) isCertain(at place) bool {
	return !at.looping && !slices.ContainsFunc(at.guards, func(g guard) bool {
		if g.reason != enclosing {
			return g.reason == caught
		}
		return slices.ContainsFunc(w.claims(g.expr), func(c claim) bool {
			return c.role != plumbing && (c.role != unread || !c.given || c.at.Is(tree.Member) || c.at.Is(tree.Index) || isInput(c.at))
		})
	})
}

// pastLookups returns a place less the tests that a record was found, as a valid request names one that exists.
func pastLookups(at place) place {
	at.guards = slices.DeleteFunc(slices.Clone(at.guards), func(g guard) bool { return g.Is(tree.Name) && isLookup(g.expr) })
	return at
}
