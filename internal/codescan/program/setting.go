package program

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// SettingKind says how a setting is given, in the words that follow its name.
type SettingKind string

// The kinds of setting.
const (
	Option      SettingKind = "option"
	Environment SettingKind = "environment variable"
	Property    SettingKind = "setting"
)

// Setting is a command-line option, an environment variable or a configuration property.
type Setting struct {
	Kind SettingKind
	// Name is as the user writes it: "--port", "PORT".
	Name, Help string
	// Switch marks one that is only on or off.
	Switch bool
	// Variable is the name under which a framework hands it to the program, if one does.
	Variable string
	At       Expr

	fallback Expr
}

// Phrase names the setting: "the `--port` option".
func (s *Setting) Phrase() string { return "the " + words.Code(s.Name) + " " + string(s.Kind) }

// Default returns the value that a setting has when it is not given. It is nil if there is none, and for a secret.
func (s *Setting) Default() *Value {
	if !s.fallback.Exists() || words.Split(s.Name).IsSecret() || words.Split(s.Variable).IsSecret() {
		return nil
	}
	v := cmp.Or(s.fallback.Figure(), s.fallback.Value())
	if v == nil {
		return nil
	}
	v.Default = true
	_, unit := words.Split(s.Variable).Unit()
	return v.from(s.Name, s.At).In(unit)
}

func (p *Program) findSettings() {
	for _, f := range p.Functions {
		for _, n := range append(f.Node.Marks(), f.Params()...) {
			p.addSetting(f.Expr(n))
		}
		f.Walk(p.addSetting)
	}
	for _, f := range p.Functions {
		f.Walk(func(e Expr) {
			if !e.IsOp("||") && !words.In(e.Last(), "unwrap_or unwrap_or_else getOrDefault") {
				return
			}
			if s := e.Receiver().Or(e.Kid(0)).Setting(); s != nil && !s.fallback.Exists() && !s.Switch && e.LastKid().Value() != nil {
				s.fallback = e.LastKid()
			}
		})
	}
}

func (p *Program) addSetting(e Expr) {
	var s *Setting
	switch e.Kind {
	case tree.Call:
		s = cmp.Or(environmentAt(e), optionAt(e), soughtFlag(e))
	case tree.Member, tree.Index:
		s = environmentAt(e)
	case tree.Binary:
		s = soughtFlag(e)
	case tree.Assign:
		s = declaredSetting(e)
	case tree.Object:
		s = literalOption(e)
	case tree.Pair:
		s = schemaSetting(e)
	case tree.Case:
		s = scannedOption(e)
	}
	if s == nil || s.Name == "" || strings.Contains(s.Name, tree.Hole) {
		return
	}
	if !s.At.Exists() {
		s.At = e
	}
	p.Settings, p.settings[s.At.Node] = append(p.Settings, s), s
	// A letter or two name too many other things to tell a setting by.
	if key := words.Split(s.Variable).Key(); len(key) > 2 {
		p.held[key] = s
	}
}

func environmentAt(e Expr) *Setting {
	switch {
	case e.Is(tree.Member) && e.Kid(0).Last() == "env" && IsUpper(e.Text):
		return &Setting{Kind: Environment, Name: e.Text, fallback: e.Env.program.heldDefault(e.Text)}
	case e.Is(tree.Index) && words.In(e.Kid(0).Last(), "env environ") && e.Kid(1).Is(tree.String):
		return &Setting{Kind: Environment, Name: e.Kid(1).Text}
	case !e.Arg(0).Is(tree.String), e.Language() == tree.Rust && words.In(e.Dotted(), "@compile-time-macros"):
	case words.In(e.Dotted(), "System.getProperty Boolean.getBoolean Integer.getInteger"):
		return &Setting{Kind: Property, Name: e.Arg(0).Text, fallback: e.Arg(1), Switch: e.Last() == "getBoolean"}
	case IsUpper(e.Arg(0).Text):
		if name := words.Split(e.Dotted()); name.Has("getenv environ environment") && !name.Has("set setenv setdefault put pop unset") {
			return &Setting{Kind: Environment, Name: e.Arg(0).Text, fallback: e.Field("default").Or(e.Arg(1))}
		}
	}
	return nil
}

// heldDefault returns the default that a schema gives an environment variable.
func (p *Program) heldDefault(name string) Expr {
	if s := p.held[words.Split(name).Key()]; s != nil {
		return s.fallback
	}
	return Expr{}
}

// schemaSetting reads an environment variable in a schema of Joi, zod or envalid: PORT: Joi.number().default(3000).
func schemaSetting(e Expr) *Setting {
	if !IsUpper(e.Text) || !e.Kid(0).Is(tree.Call) || !words.In(e.Kid(0).Library(), "joi @hapi/joi zod envalid") {
		return nil
	}
	s := &Setting{Kind: Environment, Name: e.Text, Variable: e.Text, fallback: e.Kid(0).Field("default")}
	for _, link := range e.Kid(0).Chain() {
		switch link.Last() {
		case "default":
			s.fallback = link.Arg(0)
		case "description", "describe":
			s.Help = link.Arg(0).Text
		case "boolean", "bool":
			s.Switch = true
		}
	}
	return s
}

// heldSetting returns the setting that a framework has put in a variable or field, or nil.
func (e Expr) heldSetting(d *Definition) *Setting {
	p := e.Env.program
	if d != nil && p.settings[d.Node] != nil {
		return p.settings[d.Node]
	}
	if len(p.held) == 0 {
		return nil
	}
	s := p.held[words.Split(e.Last()).Key()]
	switch {
	case s == nil, d != nil && d.Value != nil && !d.Changed && !d.Scope.Node.Is(tree.Class):
		return nil
	case e.Is(tree.Name) && d != nil && (d.Scope == s.At.Env.Function || d.Scope.Parent == nil):
		return s
	case !e.Is(tree.Name) && (e.Kid(0).isConfiguration() || words.Split(e.Kid(0).Dotted()).Has("arguments argv environment")):
		return s
	}
	return nil
}

// Setting returns the setting that an expression reads, or nil.
func (e Expr) Setting() *Setting {
	const most = 10
	for range most {
		d, meaning := e.lookUp()
		if s := cmp.Or(e.Env.program.settings[e.Node], e.heldSetting(d)); s != nil {
			return s
		}
		switch {
		case meaning.Exists():
			e = meaning
		case e.IsOp("||"), e.IsPrefix("+"):
			e = e.Kid(0)
		case !e.Is(tree.Call):
			return nil
		case words.In(e.Last(), "@same-value"):
			e = e.Receiver()
		case words.In(e.Last(), "@conversions"):
			e = e.Arg(0)
		case e.Last() == "get" && e.Arg(0).Is(tree.String) && e.Receiver().isConfiguration():
			e = e.Receiver().Member(e.Arg(0).Text)
		default:
			return nil
		}
	}
	return nil
}
