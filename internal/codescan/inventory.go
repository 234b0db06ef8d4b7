package codescan

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/codescan/behaviour"
	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/draft"
)

// inventory lists a program's units, and says which constants some of its lines use.
type inventory struct {
	*program.Program
	files map[string]*scanned
	// lock guards the program, whose look-ups keep state.
	lock sync.Mutex
}

// scanned is a file with what an excerpt of it needs.
type scanned struct {
	top   program.Expr
	lines []string
	// secrets are the literals in it that are never copied.
	secrets []*tree.Node
}

func newInventory(p *program.Program, files []File) *inventory {
	inv := &inventory{Program: p, files: map[string]*scanned{}}
	for _, f := range p.Functions {
		if f.Parent == nil {
			inv.files[f.File.Path] = &scanned{top: f.Self()}
		}
	}
	for _, file := range files {
		if file.tree != nil {
			inv.files[file.path].lines = strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file.text), "\n")
		}
	}
	for _, f := range p.Functions {
		for _, secret := range behaviour.Secrets(f) {
			file := inv.files[secret.Env.File.Path]
			file.secrets = append(file.secrets, secret.Node)
		}
	}
	return inv
}

func (inv *inventory) units(entries []*entry.Entry, covered behaviour.Coverage) (units []*draft.Unit) {
	named := map[string]*draft.Unit{}
	add := func(kind draft.UnitKind, name string, items []*draft.Item, at ...program.Expr) *draft.Unit {
		key := string(kind) + name + pick(kind == draft.Option, "", at[0].Source().String())
		unit := named[key]
		if unit == nil {
			source := at[0].Source()
			unit = &draft.Unit{Kind: kind, Name: name, Excerpt: inv.excerpt(source), Constants: inv.constantsIn(source)}
			named[key], units = unit, append(units, unit)
		}
		for _, e := range at {
			if !slices.Contains(unit.Sources, e.Source()) {
				unit.Sources = append(unit.Sources, e.Source())
			}
		}
		for _, item := range items {
			unit.Cover(item)
		}
		return unit
	}
	kinds := map[entry.Kind]draft.UnitKind{
		entry.Route: draft.Route, entry.Command: draft.Command, entry.Action: draft.Command, entry.Event: draft.Job, entry.Job: draft.Job,
	}
	for _, e := range entries {
		if kind, listed := kinds[e.Kind]; listed {
			served := cmp.Or(e.Alias, e)
			unit := add(kind, e.Name, covered.Entries[served], e.Main(), e.At)
			unit.OnlyRefusals = len(unit.Items) > 0 && !covered.Worded[served]
		}
	}
	for _, limit := range inv.Limits() {
		if o := limit.Origins[0]; !o.At.Env.File.InBrowser && words.Split(o.Name).Has("@limits") {
			add(draft.Limit, o.Name, covered.Declarations[o.At.Node], o.At)
		}
	}
	for _, s := range inv.Settings {
		add(draft.Option, s.Name, covered.Declarations[s.At.Node], s.At)
	}
	for _, enum := range inv.Enums {
		if words.In(words.Split(enum.Text).Without("t enum").Last(), "@state-fields") && !enum.Env.File.InBrowser {
			add(draft.State, enum.Text, covered.Declarations[enum.Node], enum)
		}
	}
	return units
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// excerpt returns some lines, with a gap for each secret.
func (inv *inventory) excerpt(at draft.Source) string {
	const longestLine = 300
	file := inv.files[at.Path]
	if file == nil || at.Line > len(file.lines) {
		return ""
	}
	lines := slices.Clone(file.lines[at.Line-1 : min(at.EndLine, len(file.lines))])
	for _, secret := range file.secrets {
		for i := max(int(secret.Line)-at.Line, 0); i <= min(int(secret.End)-at.Line, len(lines)-1); i++ {
			lines[i] = without(secret, lines[i])
		}
	}
	for i, line := range lines {
		if lines[i] = words.Gap; len(line) <= longestLine {
			lines[i] = withoutSecretComment(line)
		}
	}
	return strings.Join(lines, "\n")
}

// without returns a line with a gap for a literal. A name that is spelt like it stays: `passwordField: "password"`.
func without(literal *tree.Node, line string) string {
	start := 0
	if literal.Kind == tree.String && literal.Line == literal.End {
		start = max(strings.IndexAny(line, "\"'`"), 0)
	}
	masked := line[:start] + strings.ReplaceAll(line[start:], literal.Text, words.Gap)
	return pick(strings.Contains(masked, words.Gap), masked, words.Gap) // else it is spelt with escapes
}

// withoutSecretComment cuts off a comment that gives a credential's value, as code that was set aside does.
func withoutSecretComment(line string) string {
	const reach = 4 // words between a name and its value
	at := strings.Index(" "+line, " //")
	if hash := strings.Index(" "+line, " #"); at < 0 || 0 <= hash && hash < at {
		at = hash
	}
	if at < 0 {
		return line
	}
	givesOne := words.LooksSecret(line[at:])
	for i := at; i < len(line) && !givesOne; i++ {
		if strings.IndexByte(`=:"'`, line[i]) >= 0 && (line[i] != '\'' || line[i-1] == ' ') {
			name := words.Split(line[at:i])
			givesOne = name[max(len(name)-reach, 0):].IsSecret()
		}
	}
	return pick(givesOne, line[:at]+words.Gap, line)
}

// constantsIn returns the named values that some lines use.
func (inv *inventory) constantsIn(at draft.Source) (found []draft.Constant) {
	inv.lock.Lock()
	defer inv.lock.Unlock()
	file := inv.files[at.Path]
	if file == nil {
		return nil
	}
	var visit func(e program.Expr)
	visit = func(e program.Expr) {
		if source := e.Source(); e.Line > 0 && e.Node != file.top.Node &&
			(int(e.End) < at.Line || source.Line > at.EndLine && int(e.Line) > at.EndLine) {
			return
		}
		if c, ok := inv.constant(e); ok && !slices.Contains(found, c) {
			found = append(found, c)
		}
		for _, part := range append(e.Marks(), e.Inside()...) {
			visit(part)
		}
	}
	visit(file.top)
	return found
}

func (inv *inventory) constant(e program.Expr) (draft.Constant, bool) {
	if !e.Is(tree.Name) && !e.Is(tree.Member) && e.Setting() == nil {
		return draft.Constant{}, false
	}
	v := e.Value()
	if !v.IsNamed() || v.Is(tree.Bool) {
		return draft.Constant{}, false
	}
	for _, o := range v.Origins {
		file := inv.files[o.At.Env.File.Path]
		if o.At.Has(func(k program.Expr) bool { return slices.Contains(file.secrets, k.Node) }) {
			return draft.Constant{}, false
		}
	}
	return draft.Constant{Name: v.Origins[0].Name, Value: v.String(), Source: v.Origins[0].At.Source()}, true
}
