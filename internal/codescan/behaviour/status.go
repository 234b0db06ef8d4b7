package behaviour

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

func isStatusField(name string) bool {
	return words.In(words.Split(name).Key(), "status statuscode httpstatus httpcode")
}

// statusNamed returns the status in a name such as StatusNotFound, HTTP_404_NOT_FOUND or BadRequestException, or 0.
func statusNamed(name string) int {
	if at := strings.IndexAny(name, "12345"); at >= 0 && len(name) >= at+3 && words.Split(name[:at]).Only("http status") {
		status, _ := strconv.Atoi(name[at : at+3])
		return status
	}
	status, _ := strconv.Atoi(words.Get(words.Split(name).Without("@status-affixes").Key(), "@statuses"))
	return status
}

// statusOf returns the status that an expression comes to, or 0.
func (r *reader) statusOf(e expr) int {
	e = e.Argument()
	if v := e.Value(); v.Is(tree.Number) && v.Figure >= 200 && v.Figure < 600 {
		return int(v.Figure)
	}
	if (words.Split(e.Dotted()).Has("status http") || e.Is(tree.Name) && program.IsUpper(e.Text) && e.Definition() == nil) &&
		!e.Is(tree.Call) {
		return statusNamed(e.Last())
	}
	return 0
}

// statusIn returns the status that a statement or expression answers with, or 0.
func (r *reader) statusIn(e expr) (status int) {
	if e.Is(tree.Return) && len(e.Kids) > 1 && e.Language() == tree.Python {
		status = r.statusOf(e.Kid(1))
	}
	e.Walk(func(n *tree.Node) bool {
		part := e.Env.Expr(n)
		switch {
		case status != 0, n.Is(tree.Func), n.Is(tree.Binary), n.Is(tree.If), n.Is(tree.Switch), n.Text == "?", isLogging(part):
			return false
		case n.Is(tree.Pair) && isStatusField(n.Text):
			status = r.statusOf(part.Kid(0))
		case n.Is(tree.Call):
			if words.In(n.Last(), "@missing-calls") {
				return false
			}
			status = r.statusOfCall(part)
		case n.Is(tree.Member) && words.Split(n.Kids[0].Last()).Has("status http"), n.Is(tree.Name) && n.Text == "Http404":
			status = statusNamed(n.Text)
		}
		return true
	})
	return status
}

func (r *reader) statusOfCall(call expr) int {
	name := words.Split(call.Last())
	if name.Has("@status-calls") {
		for _, arg := range call.Args() {
			if status := r.statusOf(arg); status != 0 {
				return status
			}
		}
	}
	// The name of an error of the program's own is no proof of what it is answered with.
	if call.Class() != nil && !call.Callee().Exists() || call.Kid(0).EnumOf().Exists() ||
		call.Language() == tree.Rust && !call.Receiver().Exists() {
		return 0
	}
	if isAnswer := len(name) > 1 || !call.Receiver().Exists() || words.Split(call.Receiver().Last()).Has("@responders"); isAnswer {
		return statusNamed(call.Last())
	}
	return 0
}

// classStatus returns the status that an error's class, or one that it is derived from, stands for.
func (r *reader) classStatus(class *program.Class) int {
	for _, base := range class.Lineage() {
		self := base.Expr()
		status := cmp.Or(r.statuses[base.Name], r.statusIn(self.Mark("ResponseStatus")), r.statusOf(base.Member("status_code")))
		if parent := self.Find(func(e expr) bool { return e.Is(tree.Call) && e.Base() == "super" }); status == 0 {
			status = cmp.Or(r.statusIn(parent), r.statusOf(parent.Arg(0)))
		}
		if status != 0 {
			return status
		}
		for _, named := range base.Node.Decl.Bases {
			if self.Env.Expr(named).Class() == nil && statusNamed(named.Last()) != 0 {
				return statusNamed(named.Last())
			}
		}
	}
	return 0
}

// mapErrors finds which status the program's handlers of errors answer each with.
func (r *reader) mapErrors() {
	r.replies = map[string]string{}
	add := func(errors []expr, body expr) {
		status := 0
		for _, s := range body.Parts() {
			status = cmp.Or(status, r.statusIn(s),
				pick(s.Is(tree.Return) || s.Is(tree.Number), r.statusOf(pick(s.Is(tree.Return), s.Kid(0), s)), 0))
		}
		for _, e := range errors {
			if known, seen := r.statuses[e.Last()]; status >= 400 && !words.In(e.Last(), "@general-errors") {
				r.statuses[e.Last()] = pick(seen && known != status, 0, status)
				if said := messageIn(body); body.Language() == tree.Go && said != "" {
					isOwn := words.Split(said).Has(strings.Join(words.Split(e.Last()).Without("error not found"), " "))
					r.replies[e.Last()] = pick(isOwn && cmp.Or(r.replies[e.Last()], said) == said, said, words.Gap)
				}
			}
		}
	}
	for _, f := range r.Functions {
		if mark := f.Self().Mark("ExceptionHandler", "errorhandler", "app_errorhandler", "exception_handler"); mark.Exists() {
			add(append(mark.Args(), mark.Arg(0).Parts()...),
				f.Expr(f.Body.Derive(tree.Block, "", append(f.Node.Marks(), f.Body.Kids...)...)))
		}
		f.Walk(func(e expr) {
			switch {
			case e.Is(tree.If):
				add(errorsTested(e.Kid(0)), e.Kid(1))
			case e.Is(tree.Switch):
				for _, arm := range e.Parts()[1:] {
					add(pick(isErrorName(e.Kid(0)), arm.Kid(0).Parts(), errorsTested(arm.Kid(0).Kid(0))), arm.Kid(1))
				}
			}
		})
	}
}

func isErrorName(e expr) bool {
	return e.Is(tree.Name) && (words.Split(e.Text).Has("error exception") || words.In(e.Text, "e ex exc"))
}

// errorsTested returns the errors that a condition compares with.
func errorsTested(condition expr) (errors []expr) {
	for _, part := range condition.Split("||") {
		isMatched := (part.Kid(0).Text == "self" || part.IsOp("is-a")) && part.Language() == tree.Rust
		switch {
		case (part.IsOp("is-a") || part.IsOp("==")) && (isErrorName(part.Kid(0)) || isMatched):
			errors = append(errors, part.Kid(1))
		case words.In(part.Dotted(), "errors.Is isinstance"):
			errors = append(errors, part.Arg(1))
		}
	}
	return errors
}

// isErrorTest reports whether a condition asks if a call has failed.
func isErrorTest(e expr) bool {
	return e.IsPrefix("fails") || e.IsOp("!=") && e.Kid(1).Is(tree.Nil) && (isErrorName(e.Kid(0)) || isDecoder(e.Kid(0))) ||
		isErrorName(e) && e.Language().IsScript()
}

func isLogging(e expr) bool {
	return e.Is(tree.Call) && e.Receiver().Exists() && words.In(strings.ToLower(e.Receiver().Last()), "@loggers") &&
		!words.In(e.Dotted(), "@exits")
}
