package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// purpose returns what the entry point's own help text or comment says that it does, or "".
func (w *walker) purpose() string {
	help := w.entry.Help
	for _, mark := range append(w.entry.Handler.Marks(), w.entry.At) {
		help = cmp.Or(help, mark.Field("summary").Text, pick(mark.Last() == "ApiOperation", mark.Field("value").Or(mark.Arg(0)).Text, ""))
	}
	if w.entry.Handler.Is(tree.Func) {
		help = cmp.Or(help, w.entry.Handler.Decl.Doc)
	}
	name := w.entry.Handler.Text
	if worker := w.namesake(); help == "" && worker.Is(tree.Func) {
		help, name = worker.Decl.Doc, worker.Text
	}
	switch w.entry.Kind {
	case entry.Route:
		return w.routePurpose(words.Service(help, name))
	case entry.API:
		return pick(w.Readme == "", words.Purpose(help, name), words.Help(help, name))
	case entry.Command:
		purpose := pick(w.needsConsent(), "", words.Help(help, name))
		return pick(words.IsEcho(purpose, words.Split(w.entry.Name)) || words.In(w.entry.Name, "version help"), "", purpose)
	}
	return ""
}

// routePurpose returns a route's summary if it says more than the path does and can be relied on, or else "".
func (w *walker) routePurpose(purpose string) string {
	isGet, said := w.entry.Method == "GET", words.Split(purpose)
	switch {
	case w.entry.At.Language() == tree.OpenAPI:
		return w.withKey(pick(isGet && words.IsEcho(purpose, pathWords(w.entry)), "", purpose))
	case words.News(purpose, pathWords(w.entry)) < 2, len(strings.Fields(purpose)) < 5,
		strings.Contains(purpose, `"`), said.Has("information data details collection"):
		return ""
	case isGet && (!words.In(said.First(), "@showing-verbs") || len(entry.TestedMethods(w.entry.Handler)) > 0):
		return "" // the comment of a form's page is about what is done with the form
	case strings.Contains(purpose, " all ") && w.usesCaller(),
		slices.ContainsFunc(w.steps, func(s step) bool { return s.exit != nil && len(s.guards) == 0 }):
		return "" // the code does less than its comment says
	}
	return purpose
}

// needsConsent reports whether a command may only show what it would do, until an option tells it to go ahead.
func (w *walker) needsConsent() bool {
	return slices.ContainsFunc(w.Settings, func(s *program.Setting) bool {
		if !words.In(s.Name, "--yes --apply --execute --write") || !words.Split(s.Help).Has("apply") {
			return false
		}
		commands, _ := w.commandsWith(s)
		return slices.Contains(commands, words.Code(w.entry.Name))
	})
}

// withKey says which record a summary such as "update a slide" is about.
func (w *walker) withKey(purpose string) string {
	fields := strings.Fields(strings.TrimSuffix(purpose, " by ID"))
	if len(fields) < 3 || len(fields) > 4 || !words.In(fields[1], "a an the") || words.In(fields[0], "create add") {
		return purpose
	}
	record := words.Split(strings.Join(fields[2:], " "))
	return pick(keyOf(w.entry, record) == "", purpose, fields[0]+" "+w.picked(record))
}

// namesake returns the function that a command hands its work to, and that is named after it: CommandAdd for add.
func (w *walker) namesake() expr {
	own := words.Split(w.entry.Name).Key()
	for _, s := range w.steps {
		if w.entry.Kind == entry.Command && s.depth == 0 && words.Split(s.Last()).Without("command run do handle").Key() == own {
			return s.Callee()
		}
	}
	return w.entry.At.Kid(-1)
}
