package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// noun returns the words for what an expression holds, or nil if its names do not say.
func noun(e expr) words.Name {
	name, _ := nounWithin(e, 4).Unit()
	return name
}

// nounWithin is noun with any unit still in it, which follows only so many definitions.
func nounWithin(e expr, depth int) words.Name {
	if depth == 0 {
		return nil
	}
	switch {
	case e.Is(tree.Name):
		return variableNoun(e, depth)
	case e.Is(tree.Member), e.Is(tree.Index) && e.Kid(1).Is(tree.String):
		return fieldNoun(e.Kid(0), e.Last(), depth)
	case e.Is(tree.Index):
		return nounWithin(e.Kid(0), depth).Singular()
	case e.IsOp("||"), e.Is(tree.Assign):
		return nounWithin(e.Kid(0), depth)
	case e.Is(tree.Object):
		return plain(e.Text[strings.LastIndexByte(e.Text, '.')+1:])
	case e.Is(tree.Call):
		return resultNoun(e, depth)
	}
	return nil
}

// plain returns the words of an identifier that name a thing, less those that only say how it is kept.
func plain(identifier string) words.Name {
	name := words.Split(identifier)
	for len(name) > 1 && words.In(name[0], "@noun-prefixes") {
		name = name[1:]
	}
	for len(name) > 1 && words.In(name.Last(), "@noun-suffixes") {
		name = name[:len(name)-1]
	}
	bare, _ := name.Unit()
	if len(name) > 4 || !bare.Readable() || name.Only("@vague") && name.Key() != "contenttype" || name.Has("@not-in-nouns") ||
		words.In(name.First(), "delete remove add save send per") || !canBeNoun(bare.Last()) {
		return nil
	}
	return name
}

func canBeNoun(word string) bool {
	entry := english.Lookup(word)
	return !entry.Known() || entry.Can(english.Noun) && !words.In(word, "@not-nouns") && (!entry.Is(english.Past) || entry.Is(english.Base))
}

func variableNoun(e expr, depth int) words.Name {
	if e.Env.IsSelf(e.Text) {
		return pick(words.Split(e.Env.Owner).Has("@actors"), nil, plain(e.Env.Owner))
	}
	if name := plain(e.Text); name != nil && len(e.Text) > 2 || e.Text == "id" {
		return name
	}
	if words.In(strings.ToLower(e.Text), "@holders") && e.Argument().Node == e.Node {
		return nil
	}
	if d := e.Definition(); d != nil && d.Scope.Node.Is(tree.Class) {
		return fieldNoun(e.Env.Expr(e.Derive(tree.Name, "this")), e.Text, depth)
	} else if name := nounWithin(e.Step(), depth-1); name != nil && d.IsLocal() && !d.Changed && !e.Step().EnumOf().Exists() {
		return name
	}
	if class := e.Class(); class != nil && !words.Split(class.Name).Has("@actors") {
		return plain(class.Name)
	}
	return nil
}

// fieldNoun returns "loan due date" for loan.dueDate, and only "email" for request.body.email.
func fieldNoun(owner expr, field string, depth int) words.Name {
	if words.In(field, "data value Value") {
		return nounWithin(owner, depth)
	}
	name := plain(field)
	if words.In(strings.ToLower(field), "name type status state id size count code text content") {
		name = words.Split(field)
	}
	isHolder := words.Split(owner.Last()).Has("@holders") || owner.Last() == "" ||
		owner.Is(tree.Call) && !strings.HasPrefix(owner.Last(), "get")
	isOwn := owner.Env.IsSelf(owner.Last()) && len(name) > 0 && !name.Only("name type status state id size count mode")
	if of := nounWithin(owner, depth-1); name != nil && !isHolder && !isOwn && len(of) > 0 && len(of)+len(name) <= 4 {
		return of.Then(name)
	}
	return name
}

func resultNoun(call expr, depth int) words.Name {
	verb, object := splitCall(call.Last())
	switch key := call.Arg(0); {
	case call.Text == "new" || call.Class() != nil && !call.Callee().Exists() && !call.Receiver().Exists():
		return pick(call.Class() == nil || words.Split(call.Last()).Has("@actors"), nil, plain(call.Last()))
	case words.In(call.Last(), "@same-value"):
		return nounWithin(call.Receiver(), depth)
	case words.In(call.Last(), "@conversions"):
		return nounWithin(key, depth)
	case key.Is(tree.String) && words.In(call.Last(), "@input-calls"):
		return plain(key.Text)
	case words.In(verb, "get is") && !key.Exists() && call.Receiver().Exists() && object != nil && !isStore(call.Receiver()):
		return fieldNoun(call.Receiver(), strings.Join(object, "_"), depth)
	case call.Language() == tree.C && verb != "get" && verb != "read":
		return pick(words.IsVerb(verb) && english.Lookup(verb).Verbiness() > 1, nil, plain(call.Last())) // a sensor: board_temp_c()
	case !words.In(verb, "@finders") && !words.In(verb, "create generate update"):
		return nil
	case object != nil:
		return object
	}
	if rest := words.Split(call.Last())[1:].Without("@quantifiers").Without("async"); len(rest) > 0 && !words.In(rest[0], "@name-links") {
		return nil // it names something that is no noun
	}
	if name := storeNoun(call); words.Split(call.Last()).Has("all many list paginate") {
		return plural(name)
	} else if !words.In(verb, "query select filter search where") {
		return name
	}
	return nil
}

// splitCall takes the name of a function apart: "delete" and "user" for deleteUserById. object is nil if it names none.
func splitCall(identifier string) (verb string, object words.Name) {
	name := words.Split(identifier).Without("async sync handler try")
	if len(name) == 0 {
		return "", nil
	}
	rest := name[1:]
	if at := slices.IndexFunc(rest, func(word string) bool { return words.In(word, "@name-links") }); at >= 0 {
		rest = rest[:at]
	}
	return name[0], plain(strings.Join(rest.Without("@quantifiers"), "_"))
}

// isStore reports whether an expression stands for where records are kept, or for a service that keeps them.
func isStore(e expr) bool {
	return words.Split(e.Dotted()+" "+e.Type()).Has("@stores") && !words.Split(e.Last()).Has("@not-stores")
}

// storeNoun returns the kind of record that a call of a store deals with, in the singular: "user" for userRepository.save(x).
func storeNoun(call expr) words.Name {
	for link := call; link.Exists(); link = link.Receiver().Or(link.Kid(0)) {
		table := link.Arg(0)
		switch {
		case link.Is(tree.Call) && words.In(link.Last(), "@table-calls") && table.Is(tree.String):
			return plain(table.Text).Singular()
		case link.Is(tree.Call) && words.In(link.Last(), "@table-calls") && isGlobal(table) && noun(table) != nil:
			return noun(table).Singular()
		case link.Is(tree.Call) && link.Receiver().Exists():
		case link.Is(tree.Call), link.Text == "crate" && link.Language() == tree.Rust:
			return nil
		default:
			if name := plain(strings.Join(words.Split(link.Last()).Without("@stores").Without("@actors"), "_")); name != nil {
				return name.Singular()
			}
		}
	}
	return nil
}

// isGlobal reports whether an expression is a name, or a member of one, that is no local variable or parameter.
func isGlobal(e expr) bool {
	for e.Is(tree.Member) {
		e = e.Kid(0)
	}
	return e.Is(tree.Name) && !e.Definition().IsLocal() && !e.Env.IsSelf(e.Text)
}

func plural(name words.Name) words.Name {
	if len(name) == 0 || words.In(name.Last(), "@acronyms") {
		return pick(len(name) == 0, nil, append(slices.Clone(name[:max(len(name)-1, 0)]), name.Last()+"s"))
	}
	return append(slices.Clone(name[:len(name)-1]), english.PluralOf(name.Last()))
}

func the(name words.Name) string {
	return pick(name.First() == "all" && name.Plural(), "", "the ") + name.String()
}

// isLookup reports whether an expression holds a record that was searched for.
func isLookup(e expr) bool {
	if d := e.Definition(); !e.Exists() || d != nil && d.Position > 0 && e.Language() != tree.Go {
		return false
	}
	found := e.Follow()
	for found.Is(tree.Call) && words.In(found.Last(), "@same-value") {
		found = found.Receiver()
	}
	if found.Is(tree.Index) {
		return !isInput(found.Kid(0)) && noun(found.Kid(0)).Plural()
	}
	if found.Env.TopLevel {
		return false // the declaration of a column
	}
	isKeyed := found.Arg(0).Is(tree.String) && words.In(found.Last(), "@input-calls")
	return !isKeyed && slices.ContainsFunc(found.Chain(), func(link expr) bool {
		return words.In(words.Split(link.Last()).First(), "@finders") && (link.Arg(0).Exists() || link.Receiver().Is(tree.Call)) ||
			isStore(link.Receiver()) && !isDeed(words.Split(link.Last()).First())
	})
}

// isDeed reports whether the verb of a store's method says that it does something other than search.
func isDeed(verb string) bool {
	return words.In(verb, "@effect-verbs") || words.IsVerb(verb) && !words.In(verb, "@query-words") && !words.In(verb, "count check")
}
