package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// settings states what the options are for, where their help texts or names say more than "enable this option".
func (r *reader) settings() {
	files := map[*tree.File]bool{}
	for _, s := range r.Settings {
		if s.Kind == program.Option && !r.isTool(s.At.Env.File) {
			files[s.At.Env.File] = true
		}
	}
	for _, s := range r.Settings {
		if r.stated[s.At.Node] || s.At.Env.File.InBrowser || r.isTool(s.At.Env.File) || words.In(s.Name, "--version --help -h") {
			continue
		}
		if len(s.Name) == len("-v") && slices.ContainsFunc(r.Settings, func(long *program.Setting) bool {
			return len(long.Name) > len(s.Name) && long.Help != "" && strings.HasPrefix(s.Help, long.Help)
		}) {
			continue // it is short for another
		}
		if s.Kind == program.Option && !r.isHeeded(s) {
			continue
		}
		f, v, phrase := newFinding(nil, s.At), s.Default(), s.Phrase()
		commands, isGlobal := r.commandsWith(s)
		switch isOtherServer := r.hasRoutes && r.entries[0].At.Language() != s.At.Language(); {
		case len(commands) > 0:
			phrase += " of the " + words.Or(commands) + " command"
		case s.Kind == program.Option && (!isGlobal || len(files) > 1 && s.At.Receiver().Last() != "PersistentFlags"):
			continue // it may be that of one command, or of one program among several
		case isPort(s) && isOtherServer:
			continue
		case isPort(s):
			f.topic = "port"
		}
		if purpose := words.Help(s.Help, ""); s.Switch && (v == nil || v.Text != "true") && words.News(purpose, words.Split(s.Name)) > 1 {
			f.conditions = []claim{{role: feature, Clause: words.Clause{Subject: phrase, Verb: "be", Rest: "set"}}}
			f.response = purpose
			f.cite(r.uses[s]...)
		} else if !s.Switch {
			f.response = defaulting(s, phrase, v)
		}
		if f.area, f.origins = "Configuration", []program.Origin{{Name: s.Name, At: s.At}}; f.response != "" {
			r.keep(f)
		}
	}
}

// isHeeded reports whether the program may read an option. One of Go's that is put in no variable is asked for by its name.
func (r *reader) isHeeded(s *program.Setting) bool {
	switch {
	case s.At.Language() != tree.Go || !s.At.Is(tree.Call):
		return true
	case s.Variable != "":
		return r.mentionsOf(s.Variable) > 1
	case !slices.Contains(s.At.Env.Body.Kids, s.At.Node):
		return true
	}
	return r.mentionsOf(words.Quote(strings.TrimLeft(s.Name, "-"))) > 1
}

func isPort(s *program.Setting) bool { return words.Split(s.Name).Key() == "port" }

// defaulting words a setting with its default, or returns "" if what it sets, or the unit of its figure, is not known.
func defaulting(s *program.Setting, phrase string, v *program.Value) string {
	const longest = 40
	topic, unit := words.Topic(pick(s.Kind == program.Property, "", s.Help)) // a comment above a property is often a heading
	if isPort(s) && topic == "" {
		topic = "the port"
	}
	taking := "take " + topic + " from " + phrase
	if strings.Contains(topic, " to ") {
		taking = "use " + phrase + " for " + topic // "the files to copy from" would be misread
	}
	switch v.In(unit); {
	case topic == "":
		return ""
	case v.Is(tree.Number) && v.Figure > 0 && (v.Unit != "" || !words.Split(topic).Has("@measured")):
		return taking + ", with a default of " + v.String()
	case v.Is(tree.String) && v.Text != "" && len(v.Text) <= longest:
		return taking + ", with a default of " + words.Quote(v.Text)
	}
	return ""
}

// commandsWith returns the subcommands that an option is declared for, or reports that it is one of the whole program.
func (r *reader) commandsWith(s *program.Setting) (names []string, isGlobal bool) {
	const longest = 40
	var owners []*tree.Node
	for link := s.At; link.Exists() && len(owners) < longest; link = link.Receiver().Follow() {
		isRoot := link.Last() == "PersistentFlags" && words.Split(link.Receiver().Last()).Has("root")
		if isRoot || link.Last() == "ArgumentParser" && len(owners) == 2 {
			return nil, true
		}
		owners = append(owners, link.Node, link.Result().Follow().Node)
	}
	all, isOwned := 0, false
	for _, e := range r.entries {
		if e.Kind != entry.Command {
			continue
		}
		isDeclared := e.Handler.Is(tree.Func) && slices.Contains(slices.Concat(e.Handler.Node.Marks(), e.Handler.Decl.Params), s.At.Node) ||
			s.At.Env.Class != nil && e.At.Language() == tree.Rust && s.At.Env.Class.Name == e.At.Text && s.At.Env.File == e.At.Env.File ||
			slices.Contains(owners, e.At.Node) || e.At.Field("Flags").Has(func(flag expr) bool { return flag.Node == s.At.Node })
		if all, isOwned = all+1, isOwned || isDeclared; isDeclared && !e.Unsure {
			names = append(names, words.Code(e.Name))
		}
	}
	return names, all == 0 || all == 1 && isOwned
}
