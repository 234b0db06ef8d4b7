package behaviour

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// isInput reports whether an expression holds a value from the request, or one that a caller has passed.
func isInput(e expr) bool {
	for steps := 0; steps < 6 && e.Exists(); steps++ {
		if words.Split(e.Dotted()).Has("@inputs") && !isStore(e) || e.Arg(0).Is(tree.String) && words.In(e.Last(), "@input-calls") {
			return true
		}
		next := e.Step()
		switch {
		case next.Exists():
			e = next
		case e.Is(tree.Name):
			return e.Definition() != nil && e.Definition().Param > 0 && !e.Env.IsSelf(e.Text)
		case e.Is(tree.Member) || e.Is(tree.Index) || e.IsOp("||"):
			e = e.Kid(0)
		case words.In(e.Last(), "@same-value"), strings.HasPrefix(e.Last(), "get") && !e.Arg(0).Exists():
			e = e.Receiver()
		case words.In(e.Last(), "@conversions"):
			e = e.Arg(0)
		default:
			return false
		}
	}
	return false
}

func isRequest(e expr) bool {
	return words.In(e.Text, "Body request req") || strings.Contains(e.Text, "Bind") || e.Text == "BodyParser"
}

// sentFields returns the fields of a request's body, and where they are declared.
func (w *walker) sentFields() (identifiers []string, at expr) {
	class := cmp.Or(formOf(w.entry), w.bodyClass())
	identifiers, at = fieldsOf(class, true), w.entry.At.Kid(-1)
	if class == nil && w.entry.View != nil && words.In(w.entry.Generic, "create update") {
		for _, item := range w.entry.View.Member("fields").Items() {
			identifiers, class = append(identifiers, item.Text), w.entry.View
		}
	}
	if len(identifiers) > 0 {
		at = class.Expr()
	}
	identifiers = slices.DeleteFunc(identifiers, func(name string) bool {
		return words.Split(name).Only("@bookkeeping") || words.Split(name).Has("csrf") || strings.Contains(w.entry.Path, "{"+name+"}")
	})
	isWrapper := len(identifiers) == 1 && slices.Contains(append(pathWords(w.entry), "user"), strings.ToLower(identifiers[0]))
	// A handler takes the fields over as a whole, or one by one. One that picks some leaves the rest unused.
	used := 0
	for _, name := range identifiers {
		key := words.Split(name).Key()
		isUse := func(e expr) bool { return e.Is(tree.Member) && words.Split(e.Text).Without("get").Key() == key }
		used += pick(slices.ContainsFunc(w.steps, func(s step) bool { return !s.isMiddleware && s.Has(isUse) }), 1, 0)
	}
	return pick(isWrapper || used > 1 && used < len(identifiers), nil, identifiers), at
}

// listed returns the words for some fields: "title and body", or "`title` and `isDraft` fields" if a name would not read as a noun.
// It is "" if a sentence would not hold them.
func listed(identifiers []string) string {
	const most = 7
	isPlain := !slices.ContainsFunc(identifiers, func(identifier string) bool { return !isPlainField(identifier) })
	var names []string
	for _, identifier := range identifiers {
		if name := pick(isPlain, fieldName(identifier).String(), words.Code(identifier)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return pick(len(names) > most, "", words.And(names)+pick(isPlain, "", pick(len(names) > 1, " fields", " field")))
}

func isPlainField(identifier string) bool {
	name := fieldName(identifier)
	return name != nil && name.First()[0] != '`'
}

// bodyClass returns the class into which a request's body is read, or nil.
func (w *walker) bodyClass() *program.Class {
	if function := w.entry.Handler.Function(); function != nil {
		for _, n := range function.Params() {
			if param := function.Expr(n); isBody(param) {
				return param.Kid(0).Class()
			}
		}
	}
	for _, s := range w.steps {
		switch {
		case !s.Is(tree.Call) || s.isMiddleware || s.depth > 1:
		case s.Language() == tree.Go && readsBody(s.expr) && s.LastKid().Class() != nil:
			return s.LastKid().Class()
		case s.Language() == tree.Python && words.In(s.Last(), "is_valid validate_on_submit"):
			return s.Receiver().Class()
		}
	}
	return nil
}

// isBody reports whether a framework fills a handler's parameter from the request's body.
func isBody(param expr) bool {
	class := param.Kid(0).Class()
	switch {
	case class == nil:
		return false
	case param.Language() == tree.Rust:
		return strings.Contains(param.Decl.Type, "Json<") || strings.Contains(param.Decl.Type, "Form<")
	case param.Language() == tree.Python:
		isInjected := param.Kid(1).Is(tree.Call) || isCaller(param.Kid(0)) || len(param.Marks()) > 0
		return class.Extends("BaseModel SQLModel Schema") && !isInjected
	case param.Language() == tree.CSharp && len(param.Marks()) == 0:
		return words.Split(class.Name).Has("dto request model resource input") && !isStore(param.Kid(0))
	}
	return param.Mark("RequestBody", "Body", "FromBody", "FromForm").Exists() && !param.Mark("Body").Arg(0).Is(tree.String)
}

// fieldsOf returns the names under which a class's fields are sent in, or else returned. It returns none if some are not known.
func fieldsOf(class *program.Class, isSent bool) (names []string) {
	if class == nil {
		return nil
	}
	if meta := class.Member("Meta").Class(); meta != nil {
		for _, item := range meta.Member("fields").Items() {
			if item.Is(tree.String) && travels(class, item.Text, isSent) {
				names = append(names, item.Text)
			}
		}
		return names
	}
	for _, base := range slices.Backward(class.Lineage()) {
		if slices.ContainsFunc(base.Node.Decl.Bases, func(n *tree.Node) bool { return n.Is(tree.Call) }) {
			return nil // PickType(…) and its like
		}
		for _, member := range base.Members() {
			name := declaredField(member).name
			isHidden := member.Mark("JsonIgnore", "Exclude").Exists() || member.Kid(1).Last() == "SubmitField" ||
				member.Language() == tree.Go && name == member.Kid(0).Text && (member.Kid(0).Class() != nil || !token.IsExported(name))
			isField := member.Is(tree.Assign) && name != "" && name[0] != '_' && !program.IsUpper(name) && !words.In(name, "@not-fields")
			if isField && !isHidden && travels(class, name, isSent) {
				names = append(names, name)
			}
		}
	}
	return names
}

func isDecoder(e expr) bool { return e.Is(tree.Call) && words.In(e.Last(), "@decoders") }

// travels reports whether a field of a serializer goes in one direction: in with the request, or else out with the response.
func travels(class *program.Class, field string, isSent bool) bool {
	declared := class.Member(field)
	if !isSent {
		return !declared.Field("write_only").IsTrue()
	}
	meta := class.Member("Meta").Class()
	isListed := meta != nil && meta.Member("read_only_fields").Has(func(item expr) bool { return item.Text == field })
	return !isListed && !declared.Field("read_only").IsTrue() && !words.In(declared.Last(), "SerializerMethodField ReadOnlyField")
}

// readsBody reports whether a call decodes the body of the request, and not its URL or something else.
func readsBody(call expr) bool {
	return isDecoder(call) && call.Has(isRequest) && !words.Split(call.Last()).Has("uri query") || words.In(call.Last(), "@body-readers")
}
