package entry

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// commands is the tree of a program's commands and their groups, each known by the node that declares it.
type commands struct {
	groups map[*tree.Node]membership
	// roots marks the groups that are named as the program itself is: rootCmd, cli.
	roots map[*tree.Node]bool
	// app is the program of urfave/cli, which has each command that no other lists.
	app expr
	// parsers are argparse's subcommands, of which only some name their handlers.
	parsers []Entry
}

// membership puts a command in a group, under a name of its own if that is not "".
type membership struct {
	group expr
	name  string
}

// commandCall reads a call that declares a command, or puts one in a group.
func (f *finder) commandCall(e expr) {
	switch name, first := e.Last(), e.Arg(0); {
	case name == "AddCommand", name == "addCommand":
		for _, child := range e.Args() {
			f.groups[made(child).Node] = membership{group: f.groupNamed(e.Receiver())}
		}
	case name == "add_command", name == "add_typer":
		if label := e.Field("name").Or(e.Arg(1)); !label.Exists() || label.Is(tree.String) {
			f.groups[made(first).Node] = membership{f.groupNamed(e.Receiver()), label.Text}
		}
	case name == "add_parser" && first.Is(tree.String):
		f.parsers = append(f.parsers, Entry{Kind: Command, Name: first.Text, At: e, Help: e.Field("help").Text})
	case name == "action", name == "set_defaults":
		f.chainedCommand(e)
	}
}

// made returns what a name, or the call of a constructor, stands for: a literal, a function or the start of a chain of calls.
func made(e expr) expr {
	const longest = 40
	e = e.Follow().Result().Or(e).Follow()
	for range longest {
		if !e.Is(tree.Call) || words.In(e.Last(), "@command-calls") || !e.Receiver().Exists() {
			break
		}
		e = e.Receiver().Follow()
	}
	return e
}

func (f *finder) groupNamed(name expr) expr {
	group := made(name)
	if words.Split(name.Last()).Without("command").Only("@program-groups") && name.Is(tree.Name) {
		f.roots[group.Node] = true
	}
	return group
}

// chainedCommand reads program.command("add").description("…").action(f), and argparse's add_parser("add").set_defaults(func=f).
func (f *finder) chainedCommand(e expr) {
	const longest = 20
	entry := Entry{Kind: Command, Handler: e.Field("func", "handler").Or(e.LastKid()).Callable()}
	for link, steps := e, 0; link.Is(tree.Call) && steps < longest; link, steps = link.Receiver().Follow(), steps+1 {
		if first := link.Arg(0); first.Is(tree.String) && link.Last() == "description" {
			entry.Help = first.Text
		} else if first.Is(tree.String) && words.In(link.Last(), "command Command add_parser") {
			entry.Name, entry.At, entry.Help = labelOf(link), link, cmp.Or(link.Field("help").Text, entry.Help)
			f.add(entry)
			return
		}
	}
}

// declaredCommand reads the command objects of cobra, urfave/cli and yargs.
func (f *finder) declaredCommand(e expr) {
	for _, child := range e.Field("Subcommands", "Commands").Items() {
		if e.Text != "cli.App" {
			f.groups[made(child).Node] = membership{group: e}
		}
	}
	if e.Text == "cli.App" {
		f.app, f.roots[e.Node] = e, true
	}
	if run := e.Field("Run", "RunE", "Action", "handler").Callable(); e.Field("Use", "Name", "command").Is(tree.String) && run.Exists() {
		f.add(Entry{Kind: Command, Name: labelOf(e), At: e, Handler: run, Help: e.Field("Short", "Usage", "describe").Text})
	}
}

// listedCommands adds the commands that are declared apart from their handlers: argparse's other parsers, and clap's variants.
func (f *finder) listedCommands() {
	for _, parser := range f.parsers {
		isSame := func(e *Entry) bool { return e.At.Node == parser.At.Node || e.chooser != "" && e.Name == parser.Name }
		if at := slices.IndexFunc(f.entries, isSame); at < 0 {
			f.add(parser)
		} else if e := f.entries[at]; e.chooser != "" {
			e.At, e.Help, e.chooser = parser.At, parser.Help, ""
		}
	}
	for _, enum := range f.Enums {
		for _, variant := range enum.Parts() {
			if !isClap(enum) {
				break
			}
			e := Entry{Kind: Command, Name: labelOf(variant), At: variant, Help: variant.Decl.Doc}
			f.groups[variant.Node] = membership{group: enum}
			for _, held := range f.typesIn(variant) {
				e.Help = cmp.Or(e.Help, held.Decl.Doc)
				f.nest(held, variant)
			}
			f.add(e)
		}
	}
}

func isClap(declaration expr) bool {
	return slices.ContainsFunc(declaration.Marks(), func(mark expr) bool {
		return mark.Has(func(k expr) bool { return words.In(k.Last(), "Subcommand Parser") })
	})
}

// nest puts an enum of clap's subcommands, or that in a struct of options, below the variant that holds it.
func (f *finder) nest(held, variant expr) {
	for _, field := range held.Parts() {
		if held.Is(tree.Class) && field.Mark("command", "clap").Has(func(k expr) bool { return k.Text == "subcommand" }) {
			for _, inner := range f.typesIn(field) {
				f.groups[inner.Node] = membership{group: variant}
			}
		}
	}
	if held.Is(tree.Enum) && isClap(held) {
		f.groups[held.Node] = membership{group: variant}
	}
}

// typesIn returns the structs and enums that a declaration's type names: those of its own file, or else the only one of the name.
func (f *finder) typesIn(declaration expr) (found []expr) {
	all := slices.Clone(f.Enums)
	for _, class := range f.Classes {
		all = append(all, class.Expr())
	}
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for name := range strings.FieldsFuncSeq(declaration.Decl.Type, isGap) {
		named := slices.DeleteFunc(slices.Clone(all), func(e expr) bool { return e.Text != name })
		if own := slices.IndexFunc(named, func(e expr) bool { return e.Env.File == declaration.Env.File }); own >= 0 {
			named = named[own : own+1]
		}
		if len(named) == 1 {
			found = append(found, named[0])
		}
	}
	return found
}

// labelOf returns the name that a command or group is declared with. It is "" for what only gathers commands.
func labelOf(e expr) string {
	switch mark := e.Mark("command", "group", "clap"); {
	case mark.Field("name").Or(mark.Arg(0)).Is(tree.String):
		return mark.Field("name").Or(mark.Arg(0)).Text
	case e.Is(tree.Func):
		return strings.ReplaceAll(e.Text, "_", "-")
	case e.Is(tree.Name) && e.Decl != nil && !mark.Has(func(k expr) bool { return k.Text == "flatten" }):
		return kebab(e.Text)
	}
	label, _ := e.Field("Use", "Name", "name", "command").Or(e.Arg(0)).Literal()
	label, _, _ = strings.Cut(label, " ")
	return label
}

// kebab returns "dry-run" for DryRun.
func kebab(identifier string) string {
	var out strings.Builder
	for i, r := range identifier {
		if unicode.IsUpper(r) && i > 0 {
			out.WriteByte('-')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// groupOf returns the group that a command or group is in. That is absent if it is not known.
func (f *finder) groupOf(e expr) membership {
	if known, ok := f.groups[e.Node]; ok {
		return known
	}
	if e.Is(tree.Object) && e.Language() == tree.Go && f.app.Exists() && e.Node != f.app.Node {
		return membership{group: f.app}
	}
	owner := e.Mark("command", "group").Or(e).Receiver()
	if !owner.Exists() || owner.Follow().Is(tree.Name) && owner.Library() != "" ||
		e.Is(tree.Call) && !words.In(e.Last(), "command add_parser") {
		return membership{group: e.Kid(-1)}
	}
	return membership{group: f.groupNamed(owner)}
}

// placeCommands gives each command the names of its groups: "user add". The program's own name is left out.
// It marks a command as unsure unless that leads up to the program itself, or the program has no groups.
func (f *finder) placeCommands() {
	tops, choosers, isGroup := map[*Entry]expr{}, map[string]bool{}, map[*tree.Node]bool{}
	depths := map[*tree.Node]int{} // of the longest path below each top that is resolved
	isFlat := true
	for _, e := range f.entries {
		if e.Kind != Command || e.At.Text == "handle" { // Django names a command by its file
			continue
		}
		path, top := f.wordsOf(e, isGroup)
		if tops[e], choosers[e.chooser] = top, true; len(path) > 0 {
			e.Name, isFlat = strings.Join(path, " "), isFlat && len(path) == 1
			if top.Definition() == nil {
				depths[top.Node] = max(depths[top.Node], len(path))
			}
		}
	}
	root := f.rootAmong(depths)
	for e, top := range tops {
		switch isOwn := top.Node == e.At.Node || top.Node == e.Handler.Node; {
		case e.chooser != "":
			// A bot picks the commands of its chat in the same way.
			isArguments := func(k expr) bool { return words.In(k.Text, "argv Args parse_args flag") }
			e.Unsure = len(choosers) > 1 || !e.At.Env.Top().Self().Has(isArguments)
		case isOwn && (isGroup[top.Node] || len(tops) == 1 || top.Is(tree.Func)):
			e.Unsure = true // it is the program itself, or may be added under any name
		case depths[top.Node] == 0:
			e.Unsure = !isFlat || len(depths) > 1
		default:
			e.Unsure = top.Node != root
		}
		if isGroup[e.At.Node] {
			e.Help = "" // it is a heading for its subcommands
		}
	}
}

// wordsOf returns the words that pick a command, and the topmost group that it is known to be in. It marks each group on the way.
func (f *finder) wordsOf(e *Entry, isGroup map[*tree.Node]bool) (path []string, top expr) {
	const deepest = 8
	if top = e.At; e.Handler.Mark("command").Exists() {
		top = e.Handler
	}
	for range deepest {
		above := f.groupOf(top)
		if !above.group.Exists() {
			break
		}
		path, top = append(strings.Fields(cmp.Or(above.name, labelOf(top))), path...), above.group
		isGroup[top.Node] = true
	}
	return path, top
}

// rootAmong returns the only top, or else the one that is named as a program is and has the most levels below it. It is nil in doubt.
func (f *finder) rootAmong(depths map[*tree.Node]int) (root *tree.Node) {
	deepest := 0
	for top, depth := range depths {
		switch isNamed := f.roots[top] || top.Is(tree.Enum) && words.In(top.Text, "Command Commands Cli Cmd"); {
		case !isNamed && len(depths) > 1:
		case depth > deepest:
			root, deepest = top, depth
		case depth == deepest:
			root = nil
		}
	}
	return root
}
