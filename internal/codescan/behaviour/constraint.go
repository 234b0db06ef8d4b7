package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// field is a value of a request, with the rules that are declared for it.
type field struct {
	name string
	at   expr
	// rules are calls and keyword arguments: min(1), @Size(max = 5), max_length=5.
	rules []expr
	// kind is "text", "list" or "number": what a bare min or max measures.
	kind string
	// within names the field that holds this one, and may itself be left out.
	within string
	// neverNull marks a value type, which is zero where the request leaves it out.
	neverNull bool

	// noun, faults and required are what the rules come to.
	noun     words.Name
	faults   []claim
	required bool
}

// declaredFields returns the fields of an entry point's input for which there are rules.
func (w *walker) declaredFields() (fields []field) {
	if w.entry.Kind != entry.Route && w.entry.Kind != entry.Action {
		return nil
	}
	seen := map[*tree.Node]bool{}
	for _, schema := range w.schemas {
		if schema.Language().IsScript() {
			fields = append(fields, schemaFields(schema, seen, "")...)
		} else if !schema.Is(tree.Call) && !schema.Env.TopLevel {
			fields = append(fields, w.classFields(schema.Class(), seen, "")...)
		}
	}
	for _, param := range inputs(w.entry) {
		if fields = append(fields, w.fluentFields(param.Kid(0).Class())...); w.checksAnnotations() {
			fields = append(append(fields, declaredField(param)), w.classFields(param.Kid(0).Class(), seen, "")...)
		}
	}
	fields = append(fields, w.classFields(formOf(w.entry), seen, "")...)
	return w.withFaults(append(fields, w.modelFields()...))
}

// withFaults works out what the rules of some fields come to, and returns those that have any.
func (w *walker) withFaults(fields []field) []field {
	for i := range fields {
		f := &fields[i]
		if f.noun = fieldName(f.name); len(f.noun) == 1 && len(plain(f.within)) == 1 {
			f.noun = plain(f.within).Singular().Then(f.noun)
		}
		f.faults, f.required = w.faults(*f, f.noun)
	}
	return slices.DeleteFunc(fields, func(f field) bool { return f.noun == nil || !f.required && len(f.faults) == 0 })
}

// constraints states the declared rules: one statement for each field that has limits, and one for all that must be given.
func (w *walker) constraints() {
	var needed []field
	for _, f := range w.fields {
		isInPath := strings.Contains(w.entry.Path, "{"+f.name+"}")
		isWrapper := len(f.noun) == 1 && pathWords(w.entry).Has(f.noun.Key()) && len(f.faults) == 0
		if f.required && !f.neverNull && f.within == "" && !isInPath && !isWrapper && w.entry.Generic != "partial_update" {
			needed = append(needed, f)
		}
		if len(f.faults) > 0 {
			w.reject(anyOf(f.faults), f.at)
		}
	}
	if len(needed) > 0 {
		w.require(needed)
	}
}

// require states that some fields must be given. They are all named in words, or all as they are spelt.
func (w *walker) require(fields []field) {
	var missing []claim
	var places []expr
	var spelt []string
	for _, f := range fields {
		missing, places = append(missing, says(exact, f.noun, "be", false, "missing")), append(places, f.at)
		if !slices.Contains(spelt, words.Code(f.name)) {
			spelt = append(spelt, words.Code(f.name))
		}
	}
	if slices.ContainsFunc(fields, func(f field) bool { return !isPlainField(f.name) }) {
		missing = []claim{says(exact, words.Name{words.Or(spelt), "field"}, "be", false, "missing")}
	}
	w.reject(anyOf(missing), places...)
}

func (w *walker) reject(condition claim, at ...expr) {
	f := w.find([]claim{condition}, at...)
	f.response, f.refusal = "reject "+target, true
	w.keep(f)
}

// fieldName returns the words of a field, or its name in a code span if they would not read as a noun.
func fieldName(identifier string) words.Name {
	identifier = identifier[strings.LastIndexByte(identifier, '.')+1:]
	if name := words.Split(identifier); name.Has("password") && name.Only("password plain text plaintext raw") {
		return words.Name{"password"}
	}
	if name := words.Split(identifier); name.Readable() && isSpelt(name) && canBeNoun(name.Last()) && !name.Has("@not-in-nouns") &&
		identifier != "dir" && name.First() != "per" && english.Lookup(name.Last()).Likeliest() != english.Adjective &&
		!name.Only("value data body") && !name.Has("max min number") &&
		len(name) <= 3 && (len(name) == 1 || words.UnitOf(name.Last()) == "") {
		return name
	}
	return pick(identifier == "" || identifier == "_", nil, words.Name{words.Code(identifier), "field"})
}

// isSpelt reports whether a name's words are apart, as those of "newpassword" are not.
func isSpelt(name words.Name) bool {
	return !slices.ContainsFunc(name, func(word string) bool { return len(word) > 8 && !english.Lookup(word).Known() })
}

// faults returns the ways in which a field can break its rules, and whether it must be given.
func (w *walker) faults(f field, name words.Name) (faults []claim, required bool) {
	optional, allowsEmpty, required := false, false, f.required
	add := func(c claim, values ...*program.Value) {
		if c.role != unread {
			faults = append(faults, c.from(values...))
		}
	}
	bounds := map[string]*program.Value{} // of a text's length
	bound := func(kind, op string, v *program.Value) {
		if add(limit(name, kind, op, v)); kind == "text" {
			bounds[op] = v
		}
	}
	var apply func(rule expr, kind string)
	apply = func(rule expr, kind string) {
		key, args := rule.Last(), rule.Args()
		if rule.Is(tree.Pair) {
			key, args = rule.Text, rule.Parts()
		}
		args = append(args, rule.Kid(-1), rule.Kid(-1))
		meaning, extra, _ := strings.Cut(words.Get(words.Split(key).Key(), "@constraints"), " ")
		if strings.HasPrefix(meaning, "length") || extra == "length" {
			kind = pick(kind == "list", kind, "text")
		}
		switch meaning {
		case "required":
			required = required || args[0].Text != "false"
		case "optional":
			optional, allowsEmpty = true, args[0].Field("checkFalsy", "values").Exists() || key == "omitempty"
		case "<", ">", "<=", ">=":
			bound(kind, meaning, args[0].Figure())
		case "range", "length-range":
			if args[1].Figure() != nil {
				bound(kind, "<", args[0].Figure())
				bound(kind, ">", args[1].Figure())
			}
		case "choice":
			add(choice(name, rule, args))
		case "is-not":
			isRepeat := strings.HasSuffix(strings.ToLower(extra), " "+name.Last())
			add(says(exact, name, "be", true, pick(isRepeat, "valid", extra)))
		case "custom":
			w.custom(f, args[0], add)
			return
		}
		for _, inner := range innerRules(rule) {
			apply(inner, kind)
		}
	}
	for _, rule := range slices.SortedStableFunc(slices.Values(f.rules), func(a, b expr) int {
		return int(a.End-b.End)*1000 + len(a.Dotted()) - len(b.Dotted())
	}) {
		apply(rule, f.kind)
	}
	if least, most := bounds["<"], bounds[">"]; len(faults) == 2 && least != nil && most != nil && least.Figure == most.Figure {
		faults = []claim{length(name, "!=", most.In("characters")).from(least, most)}
	}
	faults = slices.DeleteFunc(faults, func(c claim) bool {
		return (allowsEmpty || bounds["<"] != nil && bounds["<"].Figure > 1) && c.Rest == "empty"
	})
	return faults, required && !optional
}

// innerRules returns the rules among a rule's arguments, as the max of @Size(max = 5).
func innerRules(rule expr) (rules []expr) {
	for _, arg := range rule.Args() {
		for _, option := range pick(arg.Is(tree.Object), arg.Parts(), []expr{arg}) {
			if option.Is(tree.Pair) || option.Is(tree.Call) && option.Language() == tree.Rust {
				rules = append(rules, option)
			}
		}
	}
	return rules
}

func limit(name words.Name, kind, op string, v *program.Value) claim {
	switch {
	case v == nil || kind != "number" && op == "<" && v.Figure == 0:
		return claim{}
	case kind != "number" && op == "<" && v.Figure == 1:
		return says(exact, name, "be", false, "empty")
	case kind == "text":
		return length(name, op, v.In("characters")).from(v)
	case kind == "list" || name.Plural() && !name.Has("field"):
		return pick(name.Plural(), counting(name, op, v).from(v), claim{})
	}
	return exceeding(name, op, v).from(v)
}

func choice(name words.Name, rule expr, args []expr) claim {
	v := args[0].Value()
	if !v.Is(tree.List) && rule.Is(tree.Call) {
		v = rule.Env.Expr(rule.Derive(tree.List, "", rule.Node.Args()...)).Value()
	}
	if !v.Is(tree.List) || len(v.Items) < 2 {
		return claim{}
	}
	return says(exact, name, "be", true, words.Or(v.Items)).from(v)
}

// custom reads a function of the program's own that checks a field: one that refuses, or one that says whether it is right.
func (w *walker) custom(f field, check expr, add func(claim, ...*program.Value)) {
	body := check.Callable().Run(nil, f.at.Env.Expr(f.at.Derive(tree.Name, f.name)))
	if len(body.Kids) != 1 || !body.Kid(0).Is(tree.Return) {
		first := len(w.steps)
		w.enter(body, place{depth: 1})
		w.steps = append(w.steps[:first], slices.DeleteFunc(slices.Clone(w.steps[first:]), func(s step) bool { return s.exit == nil })...)
		return
	}
	if all := w.claims(body.Kid(0).Kid(0).Negate()); len(all) == 1 && all[0].role == exact &&
		slices.Contains(all[0].about, words.Split(f.name).First()) {
		add(all[0])
	}
}
