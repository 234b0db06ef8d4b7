package program

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// optionAt reads a call that declares a command-line option.
func optionAt(e Expr) *Setting {
	name := e.Last()
	if words.In(name, "add_argument add_option option requiredOption") {
		return listedOption(e)
	}
	if name == "arg" && e.Language() == tree.Rust {
		return builtOption(e.Arg(0))
	}
	kind, args := strings.TrimSuffix(strings.TrimSuffix(name, "P"), "Var"), e.Node.Args()
	if !words.In(kind, "@go-flag-types") || len(args) < 3 {
		return nil
	}
	s := &Setting{Kind: Option, Switch: kind == "Bool"}
	if strings.Contains(name, "Var") {
		s.Variable, args = args[0].Last(), args[1:]
	}
	if len(args) < 3 || !args[0].Is(tree.String) || !args[len(args)-1].Is(tree.String) {
		return nil
	}
	s.Name, s.Help, s.fallback = "--"+args[0].Text, args[len(args)-1].Text, e.Env.Expr(args[len(args)-2])
	if len(args[0].Text) == 1 {
		s.Name = s.Name[1:]
	}
	return s
}

// listedOption reads the calls of argparse, click, commander and yargs.
func listedOption(e Expr) *Setting {
	s := &Setting{Kind: Option, fallback: e.Field("default")}
	if help := e.Field("help", "describe", "description"); help.Is(tree.String) {
		s.Help = help.Text
	}
	takesValue := false
	for i, arg := range e.Args() {
		switch {
		case arg.Is(tree.String) && strings.HasPrefix(arg.Text, "-"):
			for flag := range strings.FieldsFuncSeq(arg.Text, func(r rune) bool { return strings.ContainsRune(" ,/", r) }) {
				if takesValue = takesValue || flag[0] != '-'; flag[0] == '-' && !strings.HasPrefix(s.Name, "--") {
					s.Name = flag
				}
			}
		case arg.Is(tree.String) && i == 0 && e.Arg(1).Is(tree.Object):
			s.Name = "--" + arg.Text
		case arg.Is(tree.String) && i == 1 && strings.Contains(arg.Text, " "):
			s.Help, s.Switch = arg.Text, !takesValue
		case i > 1 && s.Help != "" && e.Language().IsScript():
			s.fallback = arg
		}
	}
	s.Switch = s.Switch || e.Field("is_flag").IsTrue() || words.In(e.Field("action", "type").Text, "store_true store_false boolean count")
	if s.Variable = s.Name; e.Field("dest").Is(tree.String) {
		s.Variable = e.Field("dest").Text
	}
	return s
}

// builtOption reads an option of clap's builder: Arg::new("port").long("port").help("…").
func builtOption(e Expr) *Setting {
	// Before version 4, an option is a switch unless it says that it takes a value.
	s := &Setting{Kind: Option, At: e, Switch: strings.Contains(e.Dotted(), ".with_name")}
	isValued := words.Split(e.Dotted()).Has("takes value values")
	for _, link := range e.Chain() {
		switch arg := link.Arg(0); {
		case link.Last() == "long" && arg.Is(tree.String):
			s.Name = "--" + arg.Text
		case link.Last() == "help" && arg.Is(tree.String):
			s.Help, _, _ = strings.Cut(arg.Text, " [")
		case link.Last() == "default_value":
			s.fallback = arg
		case link.Last() == "action":
			s.Switch = arg.Last() == "SetTrue"
		}
	}
	s.Switch = s.Switch && !isValued
	return s
}

// declaredSetting reads a field or parameter that a framework fills: Spring's @Value, picocli, Typer, clap and pydantic.
func declaredSetting(e Expr) *Setting {
	if e.Decl == nil {
		return nil
	}
	variable, class := e.Kid(0).Text, e.Env.Class
	s := &Setting{Kind: Property, fallback: e.Kid(1), Switch: words.In(e.Decl.Type, "bool boolean Boolean"), Help: e.Decl.Doc}
	switch mark := e.Mark("Value", "ConfigProperty", "Option", "arg", "clap", "structopt"); {
	case mark.Last() == "Value" && strings.HasPrefix(mark.Arg(0).Text, "${"):
		name, fallback, has := strings.Cut(strings.Trim(mark.Arg(0).Text, "${}"), ":")
		if s.Name = name; has {
			s.fallback = e.Env.Expr(e.Derive(tree.String, fallback))
		}
	case mark.Last() == "ConfigProperty":
		s.Name, s.fallback = mark.Field("name").Text, mark.Field("defaultValue")
	case mark.Last() == "Value":
	case mark.Exists() || e.Kid(1).Is(tree.Call) && e.Kid(1).Last() == "Option":
		if s.fallback = mark.Field("default_value", "default_value_t").Or(s.fallback); !mark.Exists() {
			mark, s.fallback = e.Kid(1), e.Kid(1).Arg(0)
		}
		s.Kind, s.Name, s.Variable = Option, "--"+strings.ReplaceAll(variable, "_", "-"), variable
		if long := mark.Find(func(k Expr) bool { return k.Is(tree.String) && strings.HasPrefix(k.Text, "--") }); long.Exists() {
			s.Name, _, _ = strings.Cut(long.Text, "/")
		}
		if help := mark.Field("help", "description"); help.Is(tree.String) {
			s.Help = help.Text
		}
	case e.Env.TopLevel && class.Extends("BaseSettings"):
		s.Name = variable
	}
	return s
}

// scannedOption reads a case of a getopt loop, which keeps its option in a variable.
func scannedOption(e Expr) *Setting {
	letter, body := e.Kid(0).Kid(0), e.Kid(1)
	if e.Language() != tree.C || !letter.Is(tree.String) || words.In(letter.Text, "? : h") {
		return nil
	}
	at := slices.IndexFunc(body.Kids, func(n *tree.Node) bool { return n.Is(tree.Assign) && n.Text == "=" && n.Decl == nil })
	if at < 0 || !e.Env.Function.Expr(e.Env.Body).Has(func(k Expr) bool { return strings.HasPrefix(k.Last(), "getopt") }) {
		return nil
	}
	value := body.Kid(at).Kid(1)
	if words.In(value.Text, "0 false") {
		return nil // the variable means the opposite of the option
	}
	return &Setting{Kind: Option, Name: "-" + letter.Text, Variable: body.Kid(at).Kid(0).Last(), Switch: value.Is(tree.Number) ||
		value.Is(tree.Bool)}
}

// soughtFlag reads a search of the arguments for a switch: args.includes("--force"), "--force" in sys.argv.
func soughtFlag(e Expr) *Setting {
	flag, among := e.Arg(0), e.Receiver()
	if e.IsOp("in") {
		flag, among = e.Kid(0), e.Kid(1)
	} else if !words.In(e.Last(), "includes contains Contains") {
		return nil
	}
	if !flag.Is(tree.String) || len(flag.Text) < 3 || !strings.HasPrefix(flag.Text, "--") ||
		!words.Split(among.Dotted()).Has("arguments argv flags") {
		return nil
	}
	return &Setting{Kind: Option, Name: flag.Text, Switch: true}
}

// literalOption reads a flag of urfave/cli: cli.BoolFlag{Name: "force", Usage: "…"}.
func literalOption(e Expr) *Setting {
	name := e.Field("Name")
	if !strings.HasPrefix(e.Text, "cli.") || !strings.HasSuffix(e.Text, "Flag") || !name.Is(tree.String) {
		return nil
	}
	long, _, _ := strings.Cut(name.Text, ",")
	help, _ := e.Field("Usage").Literal()
	return &Setting{Kind: Option, Name: "--" + long, Help: help, Switch: e.Text == "cli.BoolFlag", fallback: e.Field("Value")}
}
