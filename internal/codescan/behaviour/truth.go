package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// truthClaim reads a name or field that is tested by itself: a flag, or something that may be missing.
func truthClaim(e expr, negated bool) claim {
	if d := e.Definition(); d != nil && d.Position == 1 && words.In(e.Text, "ok found exists") {
		// Go's "record, ok := records[id]"
		if first := e.Env.Expr(d.Node.Kids[0].Kids[0]); isLookup(first) || d.Value.Is(tree.Index) {
			return existence(pick(noun(first) != nil, noun(first), noun(e.Env.Expr(d.Value))), negated)
		}
		return claim{}
	}
	if counted, ok := lengthOf(e); ok {
		return presence(counted, negated, "empty")
	}
	if c := flagClaim(e.Kid(0), e.Last(), negated); c.role != unread {
		return c
	}
	return presence(e, negated, "missing")
}

// presence says that something is there or, if negated, that it is missing or empty.
func presence(e expr, negated bool, lack string) claim {
	switch name := noun(e); {
	case isCaller(e):
		c := caller("be", negated, "authenticated")
		c.role = pick(negated, exact, plumbing)
		return c
	case words.In(e.Last(), "success ok valid"):
		return claim{about: name, given: !negated} // the outcome of a check, not a value of the request
	case isLookup(e) && lack == "missing":
		return missingRecord(e, name, negated)
	case negated && e.Is(tree.Name) && e.Definition() != nil && e.Definition().Param > 0 && isBody(e.Env.Expr(e.Definition().Node)):
		return says(exact, words.Name{"request", "body"}, "be", false, "missing")
	case !negated && (name == nil || !isInput(e)):
		return claim{about: name, given: !e.Is(tree.Name) || !isFlag(e) || name == nil}
	case !negated:
		c := says(rough, name, "be", false, "given")
		c.given = true
		return c
	case name == nil && lack == "missing" && isInput(e) && words.In(e.Last(), "name type status content text key code"):
		return says(rough, words.Name{e.Last()}, "be", false, lack)
	case !english.Lookup(name.Last()).Known() && !words.In(name.Last(), "@acronyms") && !words.In(name.Last(), "@short-words"):
	case isInput(e) || lack == "empty":
		isDeclared := e.Is(tree.Member) && e.Language() == tree.Python && e.Kid(0).Class().Extends("BaseModel")
		c := says(rough, name, "be", false, pick(isDeclared && name.Plural(), "empty", lack))
		c.adverse = true
		return c
	}
	return claim{}
}

// isFlag reports whether a variable holds a truth value rather than a thing.
func isFlag(e expr) bool {
	value := e.Follow()
	return noun(e) == nil || value.Is(tree.Bool) || value.Is(tree.Binary) || value.Is(tree.Unary) ||
		words.In(e.Definition().Type(), "bool boolean")
}

func existence(name words.Name, negated bool) claim {
	c := says(rough, name, pick(negated, "exist", "already exist"), negated, "")
	c.adverse, c.given = negated, !negated
	return c
}

// flagClaim reads a flag or a test by its name: user.isActive, isEmailTaken(), hasRequiredRights.
func flagClaim(owner expr, identifier string, negated bool) claim {
	name := words.Split(identifier).Without("async")
	verb, last := name.First(), name.Last()
	subject := pick(owner.Exists() && isCaller(owner), words.Name{"caller"}, noun(owner))
	if words.In(verb, "is has") {
		name = name[1:]
	} else if len(name) == 3 && name[1] == "is" {
		name = words.Name{verb, last} // door_is_open
	}
	if !name.Readable() || name.Has("not no") || len(name) > 3 {
		return claim{}
	}
	thing := plain(strings.Join(name[:len(name)-1], "_"))
	switch {
	case words.In(name.Key(), "authenticated loggedin signedin"):
		return caller("be", negated, "authenticated")
	case words.In(name.Key(), "@roles"):
		return says(exact, pick(subject == nil, words.Name{"caller"}, subject), "be", negated, words.Get(name.Key(), "@roles"))
	case verb == "has" && name.Has("right rights permission permissions role roles access"):
		return caller("have", negated, the(name))
	case words.In(last, "match matches exists") && thing != nil:
		return says(rough, thing, english.VerbLemma(last), negated, "")
	case !isQuality(last) || verb == "has" && last != "expired":
		return claim{}
	case len(name) > 1:
		return says(rough, thing, "be", negated, last)
	}
	return says(rough, subject, "be", negated, last)
}

// isQuality reports whether a word says what something is, as "refunded" does and "created" in createdAt may not.
func isQuality(word string) bool {
	return words.In(word, "@qualities") || strings.HasSuffix(word, "ed") && english.Lookup(word).Is(english.Participle) &&
		!words.In(word, "@plain-participles")
}

// callClaim reads a call that is tested.
func callClaim(e expr, negated bool) claim {
	name, arg := e.Last(), e.Arg(0)
	subject := pick(arg.Exists(), arg, e.Receiver())
	switch test := words.Get(name, "@tests"); {
	case test == "missing" || test == "empty" && isLookup(subject):
		return presence(subject, !negated, "missing")
	case test == "empty":
		return presence(subject, !negated, "empty")
	case test == "present" && !strings.HasPrefix(name, "exists"):
		return presence(subject, negated, "missing")
	case test == "member" && len(e.Kids) == 3 && e.Base() == "slices":
		return membership(e.Arg(1), arg, negated)
	case test == "member" && len(e.Kids) == 3:
		return claim{}
	case test == "member":
		return membership(arg, e.Receiver(), negated)
	case test == "after", test == "before":
		return comparison(e.Receiver(), pick(test == "after", pick(negated, "<=", ">"), pick(negated, ">=", "<")), arg)
	case test == "present":
		return existence(noun(subject), negated)
	case test == "format" && e.Has(func(k expr) bool { return k.Follow().Is(tree.Regex) || k.Text == "re" }):
		checked := pick(e.Receiver().Follow().Is(tree.Regex) || e.Base() == "re", e.LastKid(), e.Receiver())
		const longest = 40
		pattern := e.Find(func(k expr) bool { return k.Follow().Is(tree.Regex) }).Follow().Or(e.Arg(0).Follow()).Text
		return pick(negated && pattern != "" && len(pattern) <= longest && !strings.ContainsAny(pattern, "`|"),
			says(rough, noun(checked), "match", true, "the pattern "+words.Code(pattern)), claim{})
	case strings.HasPrefix(test, "a "):
		return says(rough, noun(subject), "be", negated, test)
	case test == "valid":
		return claim{role: pick(negated, unread, plumbing)} // a form's own constraints say more
	case test == "invalid":
		return claim{role: pick(negated, plumbing, unread)}
	case checksPassword(e):
		return says(rough, words.Name{"password"}, "match", negated, "")
	}
	if strings.HasPrefix(name, "existsBy") {
		return existence(storeNoun(e), negated)
	}
	if right, ok := arg.Literal(); ok && words.In(name, "has_perm hasPermission hasRole IsInRole") {
		return caller("have", negated, "the "+words.Code(right)+pick(strings.HasSuffix(name, "Role"), " role", " permission"))
	}
	if test := arg.Run(nil).Kid(0).Kid(0); words.In(name, "some any anyMatch") && !negated && test.Is(tree.Binary) && test.Text == ">" {
		return comparison(test.Kid(0), test.Text, test.Kid(1)) // it is true of some item
	}
	if c := flagClaim(pick(words.In(words.Split(name).First(), "is") && arg.Exists(), arg, e.Receiver()), name, negated); c.role != unread {
		return c
	}
	if isLookup(e) || strings.HasPrefix(name, "get") {
		return presence(e, negated, "missing")
	}
	return claim{}
}

func membership(item, among expr, negated bool) claim {
	if v := among.Value(); v.Is(tree.List) && !noun(item).IsSecret() {
		if isState(item) && (!item.Is(tree.Name) || !isInput(item)) {
			return stateClaim(item, negated, strings.ReplaceAll(words.Or(v.Items), `"`, "")).from(v)
		}
		return says(exact, noun(item), "be", negated, words.Or(v.Items)).from(v).quoting()
	}
	if item.Is(tree.String) && among.Last() == "environ" {
		return claim{role: feature, Clause: words.Clause{Subject: "the " + words.Code(item.Text) + " environment variable", Verb: "be",
			Negated: negated, Rest: "set"}}
	}
	if item.Is(tree.String) && words.Split(among.Last()).Has("roles") {
		return caller("have", negated, "the "+words.Code(item.Text)+" role")
	}
	if item.Is(tree.String) && isInput(among) {
		return says(rough, plain(item.Text), "be", false, pick(negated, "missing", "given"))
	}
	if name := lastWord(noun(among)); name.Plural() && among.Follow().Kid(0).Kind != tree.String && !among.Definition().IsLocal() {
		return existence(name.Singular(), negated)
	}
	return claim{}
}

func (w *walker) equality(left, right expr, negated bool) claim {
	v := right.Value()
	switch counted, isLength := lengthOf(left); {
	case right.Is(tree.Nil), right.Text == "undefined":
		return presence(left, !negated, "missing")
	case v.Is(tree.String) && v.Text == "":
		return presence(left, !negated, pick(isInput(left), "missing", "empty"))
	case right.Is(tree.Bool):
		return truthClaim(left, negated == right.IsTrue())
	case isLength && right.Text == "0":
		return presence(counted, !negated, "empty")
	case words.In(words.Split(left.Last()).Key(), "event ev evt") && stateName(right) != nil && !negated:
		return says(exact, append(stateName(right).Without("event ev evt"), "event"), "occur", false, "")
	case (isState(left) || isStateMember(right)) && stateName(right) != nil:
		c := stateClaim(left, negated, stateName(right).String())
		if enum := right.EnumOf(); enum.Exists() {
			c.origins = append(c.origins, origin(enum))
		}
		return c
	case left.Last() == "method" || left.Last() == "Method":
		return says(exact, words.Name{"request", "method"}, "be", negated, strings.ToUpper(strings.TrimPrefix(right.Text, "Method")))
	case words.Split(left.Last()).Has("owner author") && left.Kid(0).Exists() && right.Text == "user":
		return ownership(left, negated)
	case w.isPathAndBody(left, right) || w.isPathAndBody(right, left):
		return says(exact, words.Name{"id", "in", "the", "request", "body"}, "match", negated, "the one in the path")
	case isCallerID(left) || isCallerID(right):
		return ownership(pick(isCallerID(left), right, left), negated)
	case noun(left).IsSecret() && right.EnumOf().Exists():
		return claim{} // a kind of credential, which says nothing of whether it is the right one
	case noun(right).IsSecret() && isInput(right) && !isInput(left):
		return says(rough, noun(right), "be", false, pick(negated, "wrong", "correct"))
	case noun(left).IsSecret() || noun(right).IsSecret() && v != nil:
		return pick(v != nil || isInput(left) &&
			!isInput(right), says(rough, noun(left), "be", false, pick(negated, "wrong", "correct")), matching(left, right, negated))
	case v.Is(tree.Number) && v.Figure > 1 && !isStatusField(left.Last()):
		return comparison(left, pick(negated, "!=", "=="), right).quoting()
	case v.Is(tree.String):
		return says(exact, noun(left), "be", negated, words.Quote(v.Text)).from(v).quoting()
	case right.EnumOf().Exists() && words.Split(right.Last()).Readable():
		return says(exact, noun(left), "be", negated, words.Quote(words.Split(right.Last()).String()))
	}
	return matching(left, right, negated)
}

func matching(left, right expr, negated bool) claim {
	a, b := noun(left), noun(right)
	if b == nil || !a.IsSecret() && !a.Has("checksum crc") || a.Key() == b.Key() {
		return claim{}
	}
	return says(rough, a, "match", negated, the(b))
}

// isState reports whether an expression holds the state that something is in.
func isState(e expr) bool {
	name := words.Split(e.Last())
	isAnswer := words.Split(e.Kid(0).Last()).Has("response result") || isOutgoing(e.Kid(0).Step())
	return words.In(name.Last(), "@state-fields") && !isAnswer && len(name) <= 3
}

// isStateMember reports whether an expression names a member of an enum of states.
func isStateMember(e expr) bool { return words.Split(e.Argument().EnumOf().Text).Has("@state-fields") }

// stateField returns what a state is called: "status" for loan.status.
func stateField(e expr) string { return pick(isState(e), words.Split(e.Last()).Last(), "state") }

// stateName returns the words of a state, less what all of its enum's members start with, or nil.
func stateName(e expr) words.Name {
	e = e.Argument()
	text, isText := e.Literal()
	isConstant := isGlobal(e) && e.Text != strings.ToLower(e.Text) || e.Is(tree.Member) && program.IsUpper(e.Text)
	if !isText && (e.EnumOf().Exists() || isConstant) {
		text = e.Text
	}
	name := words.Split(text)
	if members := e.EnumOf().Kids; len(members) > 1 && len(name) > 1 &&
		words.Split(members[0].Text).First() == words.Split(members[1].Text).First() {
		name = name[1:]
	}
	if name = name.Without("@state-fields"); !name.Readable() || len(name) > 3 || e.Value().Is(tree.Number) && e.Value().Figure >= 100 {
		return nil
	}
	return name
}

// stateHolder returns what has a state: "loan" for loan.status and loanStatus. It is nil for the system as a whole.
func stateHolder(e expr) words.Name {
	if !isState(e) {
		return nil
	}
	return noun(e).Without("@state-fields").Without("current new next get")
}

// isOutcome reports whether a variable holds what some work has given, and no record that was looked up.
func isOutcome(e expr) bool {
	return e.Definition().IsLocal() && e.Follow().Is(tree.Call) && !isLookup(e) && !isLookup(e.Follow().Result()) && !isCaller(e)
}

func stateClaim(e expr, negated bool, value string) claim {
	holder, field := stateHolder(e), stateField(e)
	if d := e.Kid(0).Definition(); len(holder) == 0 && d != nil && d.Node.Is(tree.Loop) {
		return claim{} // of some record among many
	}
	if owner := e.Receiver().Or(e.Kid(0)); isOutcome(owner) {
		return claim{} // it is how some work has turned out, and no state that a request meets
	}
	if fields := strings.Fields(value); len(holder) == 0 || !words.IsQuality(fields[0]) || field == "mode" {
		return says(state, append(slices.Clip(holder), field), "be", negated, value)
	}
	return says(state, holder, "be", negated, value)
}

// missingRecord says that a query finds, or does not find, a record. A table names it better than the variable that holds it.
func missingRecord(e expr, name words.Name, negated bool) claim {
	query := e.Follow()
	if isTable(query) && !query.Callee().Exists() && storeNoun(query) != nil {
		name = storeNoun(query)
	}
	c := existence(name, negated)
	if negated && c.role != unread && name.Key() != "user" && len(query.Field("where").Or(query.Arg(0)).Kids) > 1 && isOwned(query) {
		c.or = []claim{says(rough, name, "belong", false, "to another user")}
	}
	return c
}
