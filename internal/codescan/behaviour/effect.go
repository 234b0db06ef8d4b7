package behaviour

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// effect is something that a step does which outlasts the request, or is felt outside the program.
type effect struct {
	step
	verb   string
	object words.Name
	// phrase stands for the verb and its object where it is set.
	phrase string
	// outward marks a message or a call to another service.
	outward bool
}

func (e effect) String() string { return cmp.Or(e.phrase, e.verb+" "+the(e.object)) }

// effects returns the effects of some steps, in order. That of a call comes before those of its own steps.
func (w *walker) effects(steps []step) (found []effect) {
	for i := len(steps) - 1; i >= 0; i -= 1 + steps[i].inner {
		s := steps[i]
		if s.exit != nil || s.isMiddleware {
			continue
		}
		inner := w.effects(steps[max(i-s.inner, 0):i])
		if verb, object := splitCall(s.Last()); object != nil && words.In(verb, "@effect-verbs") {
			// What its steps do to a record with no name, they do to the one that it names.
			for i := range inner {
				inner[i].object = pick(inner[i].object == nil, object, inner[i].object)
			}
		}
		switch own, ok := w.effect(s, inner); {
		case words.Split(s.Last()).Has("all bulk many"): // which records it affects is not known
		case ok:
			found = slices.Concat([]effect{own}, pick(own.outward && own.object != nil, nil, inner), found)
		case !words.In(words.Split(s.Last()).First(), "@finders") && words.Split(s.Last()).First() != "generate" || s.Is(tree.Assign):
			found = append(inner, found...)
		default:
			found = append(slices.DeleteFunc(inner, func(e effect) bool { return e.verb != "set" }), found...)
		}
	}
	return found
}

func (w *walker) effect(s step, inner []effect) (effect, bool) {
	e := effect{step: s}
	if e.phrase, e.verb = stateChange(s.expr), "set"; e.phrase != "" {
		e.object = pick(s.Is(tree.Call), noun(s.Receiver()), stateHolder(s.Kid(0)))
		return e, true
	}
	if s.Is(tree.Assign) {
		kept := s.Kid(0).Kid(0)
		e.verb, e.object = "store", noun(kept).Singular()
		return e, s.Kid(0).Is(tree.Index) && s.Text == "=" && isCollection(kept) && keepsRecords(s)
	}
	if !s.Is(tree.Call) {
		return e, false
	}
	if e.verb = words.Get(words.Split(s.Last()).Without("async").Key(), "@session-calls"); e.verb != "" || endsSession(s.expr) {
		e.verb = cmp.Or(e.verb, "logout")
		return e, true
	}
	if e.verb, e.object = "update", w.committed(s); e.object != nil {
		return e, true
	}
	if e.verb, e.object = sqlEffect(s.expr); e.verb != "" {
		return e, true
	}
	if words.In(s.Last(), "@file-stores") || s.Last() == "put" && strings.Contains(s.Library(), "blob") {
		return effect{step: s, verb: "upload", object: words.Name{"file"}}, true
	}
	if isOutgoing(s.expr) {
		return effect{step: s, verb: "call", phrase: "send a request to " + service(s.expr), outward: true},
			service(s.expr) != unknownService
	}
	return w.namedEffect(e, inner)
}

// namedEffect reads a call by its name, where its verb is one that we know and there is a sign that it does what it says.
func (w *walker) namedEffect(e effect, inner []effect) (effect, bool) {
	said, object := splitCall(e.Last())
	if name := words.Split(e.Last()).Without("async"); len(name) > 1 && words.In(name[len(name)-2], "and execute") &&
		words.In(name[0], "find execute") && !e.Callee().Exists() {
		said, object = name.Last(), nil // findByIdAndUpdate, ExecuteDelete
	}
	e.verb, e.object = words.Get(said, "@effect-verbs"), object
	if words.In(e.verb, "send publish notify") {
		return sending(e)
	}
	if e.verb == "" || object.Has("@not-kept") || said == "verify" && !object.Has("email account user") {
		return e, false
	}
	receiver := e.Receiver()
	isRecord := len(e.Kids) == 1 && object == nil && !isStore(receiver) && (e.Callee().Exists() || words.In(e.verb, "store delete"))
	isKept := words.In(said, "@collection-verbs") && object == nil && isCollection(receiver.Or(e.Arg(0))) && keepsRecords(e.step)
	isNamesake := e.Callee().Exists() && words.Get(e.verb, "@verb-kinds") == "" && e.verb != "delete" && actionOf(w.entry).Has(said)
	isShown := len(inner) > 0 || isNamesake || isRecord || isModel(e.expr) || isStore(receiver)
	switch {
	case object != nil:
	case isRecord, isKept:
		e.object = noun(receiver.Or(e.Arg(0))).Singular()
	case isTable(e.expr):
		e.object = storeNoun(e.expr)
	case e.LastKid().Definition().IsLocal() && e.LastKid().Class() != nil:
		e.object = plain(e.LastKid().Class().Name)
	}
	if e.verb == "store" && !isKept && slices.ContainsFunc(append(e.Args(), receiver), isMade) {
		e.verb = "create"
	}
	if status := stateName(e.Field("status", "state")); e.verb == "update" && status != nil && e.object != nil {
		e.verb, e.phrase = "set", "set "+the(e.object)+" status to "+status.String()
	}
	// "removeUserFromTeam" deletes no user.
	return e, (isKept || said != "set" && isShown) && !words.Split(e.Last()).Has("to from")
}

// isModel reports whether a call is made on a model of a library such as Mongoose: User.create(…).
func isModel(call expr) bool {
	model := call.Receiver()
	isClassName := model.Is(tree.Name) && model.Text != "" && unicode.IsUpper(rune(model.Text[0])) && !words.In(model.Text, "@globals")
	return isClassName && call.Language().IsScript() && (model.Library() == "" || words.In(model.Library(), "mongoose sequelize")) &&
		!call.Callee().Exists()
}

// sending words what is sent: an email, if that is what the call's receiver deals with.
func sending(e effect) (effect, bool) {
	isMail := words.Split(e.Dotted()).Has("mail email mailer smtp")
	if e.outward = true; e.object.Only("mail") {
		e.object = pick(isMail, words.Name{"email"}, nil)
	} else if isMail && e.verb == "send" && !e.object.Has("email mail") {
		e.object = append(slices.Clip(e.object), "email")
	}
	return e, e.object.Has("@sent") && e.object.Last() != "command"
}

// isTable reports whether a call is made on a store that is named after its records: userRepository, prisma.user, User.
func isTable(call expr) bool {
	store := call.Receiver()
	return storeNoun(call) != nil && (isStore(store) || store.Is(tree.Name) && store.Text != strings.ToLower(store.Text))
}

// isMade reports whether a variable holds a record that has just been constructed.
func isMade(e expr) bool {
	made := e.Follow()
	isConstructor := made.Is(tree.Call) && (made.Text == "new" || made.Kid(0).Follow().Is(tree.Class))
	return e.Is(tree.Name) && e.Definition().IsLocal() && isConstructor && !isStore(e) && !words.Split(made.Last()).Has("@actors")
}

func lastWord(name words.Name) words.Name { return name[max(len(name)-1, 0):] }

// keepsRecords reports whether a step is close enough to a handler, or in a store, for a collection there to hold records.
func keepsRecords(s step) bool {
	return !s.Env.TopLevel && s.Language() != tree.C && (s.depth <= 1 || words.Split(s.Env.Owner).Has("@stores")) &&
		!words.Split(s.Env.Owner).Has("builder")
}

// isCollection reports whether an expression is a map or list in which the program keeps its records.
func isCollection(e expr) bool {
	name := words.Split(e.Last())
	isLasting := e.Is(tree.Name) && e.Definition() != nil && !e.Definition().IsLocal() || e.Is(tree.Member) || e.Is(tree.Index)
	return isLasting && (name.Plural() || name.Only("store")) && !name.Has("@not-kept") && !words.Split(e.Dotted()).Has("@inputs")
}

// sqlEffect reads the INSERT, UPDATE or DELETE that a call is given.
func sqlEffect(call expr) (verb string, table words.Name) {
	fields := strings.FieldsFunc(sqlOf(call), func(r rune) bool { return r == '(' || r == ' ' })
	for i := 0; i+2 < len(fields); i++ {
		switch {
		case fields[i] == "insert" && fields[i+1] == "into":
			return "create", plain(fields[i+2]).Singular()
		case fields[i] == "delete" && fields[i+1] == "from":
			return "delete", plain(fields[i+2]).Singular()
		case fields[i] == "update" && fields[i+2] == "set":
			return "update", plain(fields[i+1]).Singular()
		}
	}
	return "", nil
}

// stateChange words an assignment of a state, or a call of its setter, or returns "".
func stateChange(e expr) string {
	goal, value := e.Kid(0), e.LastKid()
	if !e.Is(tree.Call) && !e.Is(tree.Assign) {
		return ""
	}
	if e.Is(tree.Call) {
		if !strings.HasPrefix(e.Last(), "set") || len(e.Kids) != 2 || !e.Receiver().Exists() {
			return ""
		}
		goal = e.Receiver().Member(strings.TrimPrefix(e.Last(), "set"))
	} else if e.Text != "=" || e.Decl != nil || goal.Is(tree.Name) && goal.Definition().IsLocal() || e.Env.IsConstructor() {
		return ""
	}
	if !isState(goal) && !isStateMember(value) || stateName(value) == nil || words.Split(goal.Kid(0).Last()).Has("response context ctx") ||
		value.Base() == "EntityState" {
		return ""
	}
	return "set " + the(append(slices.Clip(stateHolder(goal)), stateField(goal))) + " to " + stateName(value).String()
}

// endsSession reports whether a call takes away the client's session or cookie.
func endsSession(call expr) bool {
	name := words.Split(call.Receiver().Last() + " " + call.Last())
	return name.Has("clear delete destroy invalidate") && name.Has("cookie cookies session") && !call.Arg(0).Is(tree.Name)
}

// committed returns the record whose changed fields a commit writes, where that is all that it does. Else it is nil.
func (w *walker) committed(commit step) (record words.Name) {
	if !words.In(commit.Last(), "commit SaveChanges SaveChangesAsync") {
		return nil
	}
	for _, s := range w.steps {
		owner := s.Kid(0).Kid(0)
		switch {
		case s.Env != commit.Env || s.Line > commit.Line:
		case s.Is(tree.Call) && isStore(s.Receiver()) && words.In(words.Split(s.Last()).First(), "@effect-verbs"):
			return nil
		case s.Is(tree.Assign) && s.Kid(0).Is(tree.Member) && (isLookup(owner) || isCaller(owner)):
			record = noun(owner)
		}
	}
	return record
}
