package behaviour

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// settings states what the options are for, where their help texts or names say more than "enable this option".
func (r *reader) settings() {
	helps := map[string][]string{}
	for _, s := range r.Settings {
		if !slices.Contains(helps[s.Name], s.Help) && !r.isTool(s.At.Env.File) {
			helps[s.Name] = append(helps[s.Name], s.Help)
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
		f, v, phrase := newFinding(nil, s.At), s.Default(), s.Phrase()
		if commands := r.commandsWith(s); len(commands) > 0 {
			phrase += " of the " + words.Or(commands) + " command"
		} else if s.Kind == program.Option && len(helps[s.Name]) > 1 {
			continue // it means one thing to one command, and another to the next
		}
		if purpose := words.Help(s.Help, ""); s.Switch && (v == nil || v.Text != "true") && !words.IsEcho(purpose, words.Split(s.Name)) {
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

// defaulting words a setting with its default, or returns "" if what it sets, or the unit of its figure, is not known.
func defaulting(s *program.Setting, phrase string, v *program.Value) string {
	const longest = 40
	topic, unit := words.Topic(s.Help)
	if name, _ := words.Split(s.Name).Unit(); topic == "" && v.Is(tree.Number) && name.Readable() && isSpelt(name) &&
		words.In(name.Last(), "port timeout interval limit threshold size") {
		topic = the(name)
	}
	switch v.In(unit); {
	case topic == "":
		return ""
	case v.Is(tree.Number) && v.Figure > 0 && (v.Unit != "" || !words.Split(topic).Has("@measured")):
		return "take " + topic + " from " + phrase + ", with a default of " + v.String()
	case v.Is(tree.String) && v.Text != "" && len(v.Text) <= longest:
		return "take " + topic + " from " + phrase + ", with a default of " + words.Quote(v.Text)
	}
	return ""
}

// isTool reports whether a file is that of a program beside the product, which has none of its routes or commands.
func (r *reader) isTool(file *tree.File) bool {
	folder, name := path.Dir(file.Path), words.Split(strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)))
	if len(r.entries) == 0 || r.entries[0].Kind > entry.Command || folder == "." {
		return false
	}
	var isProgram bool
	switch file.Language {
	case tree.Go:
		isProgram, name = file.Package == "main" && r.mains > 1, words.Split(path.Base(folder))
	case tree.Rust:
		isProgram = path.Base(folder) == "bin"
	default:
		isProgram = words.In(path.Base(folder), "bin tools utils") && file.Root.Find(isProgramSign) != nil
	}
	isServedHere := func(e *entry.Entry) bool { return e.Kind <= entry.Command && path.Dir(e.At.Env.File.Path) == folder }
	return isProgram && !words.In(name.First(), "@program-names") && !name.Has("server") && !slices.ContainsFunc(r.entries, isServedHere)
}

func isProgramSign(n *tree.Node) bool { return n.Text == "__main__" || n.Text == "argv" }

// commandsWith returns the subcommands that an option is declared for.
func (r *reader) commandsWith(s *program.Setting) (names []string) {
	var owners []*tree.Node
	for link := s.At; link.Exists() && len(owners) < 40; link = link.Receiver().Follow() {
		if link.Last() == "PersistentFlags" {
			return nil
		}
		owners = append(owners, link.Node, link.Result().Follow().Node)
	}
	all := 0
	for _, e := range r.entries {
		if e.Kind != entry.Command {
			continue
		}
		isDeclared := e.Handler.Is(tree.Func) && slices.Contains(slices.Concat(e.Handler.Node.Marks(), e.Handler.Decl.Params), s.At.Node)
		isDeclared = isDeclared || s.At.Env.Class != nil && e.At.Language() == tree.Rust && s.At.Env.Class.Name == e.At.Text
		if all++; isDeclared || slices.Contains(owners, e.At.Node) ||
			e.At.Field("Flags").Has(func(flag expr) bool { return flag.Node == s.At.Node }) {
			names = append(names, words.Code(e.Name))
		}
	}
	return pick(all > 1, names, nil)
}

// isInternal reports whether an exported function is only a part of a program that is worked by its options.
func (r *reader) isInternal(e *entry.Entry) bool {
	const several = 4
	options := 0
	for _, s := range r.Settings[:min(len(r.Settings), 100)] {
		options += pick(s.Kind == program.Option, 1, 0)
	}
	return options > several && (e.At.Language() != tree.C || r.isProgram)
}
