package behaviour

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// exit is how the program refuses.
type exit struct {
	// status is that of HTTP, or 0. code is that with which the process ends, or "".
	status int
	code   string
	// message is the text that is given, and name that of the error's class or constant.
	message, name string
	error         expr
	// thrown marks an error that callers may deal with, and ends one after which nothing more is done.
	thrown, ends bool
}

// isOwnError reports whether what is thrown has a class that was made for refusals, whose handler is likely to pass its message on.
func (out exit) isOwnError() bool {
	return out.error.Exists() && out.error.Language() != tree.Go && out.error.Language() != tree.Rust &&
		(out.error.Class() != nil || out.name == "ValidationError")
}

// exitOf returns how a statement refuses, or nil. The other statements of its block may hold the message.
func (r *reader) exitOf(s, block expr) *exit {
	value := s
	if s.Is(tree.Return) || s.Is(tree.Throw) {
		value = s.LastKid()
	}
	switch {
	case s.Is(tree.Throw) && r.statusIn(block.Kid(slices.Index(block.Kids, s.Node)-1)) >= 400:
		return &exit{thrown: true, ends: true, error: value} // res.status(401); throw …: the statement before has said it
	case s.Is(tree.Throw):
		return r.raised(value)
	case s.Is(tree.Assign) && isStatusField(s.Kid(0).Last()) && r.statusOf(s.Kid(1)) >= 400:
		return &exit{status: r.statusOf(s.Kid(1)), message: messageAround(s, block), ends: true}
	case !s.Is(tree.Return) && !s.Is(tree.Call), isLogging(s):
		return nil
	case value.Is(tree.Call) && words.In(value.Dotted(), "@exits"):
		return processExit(value, block)
	case value.Is(tree.Call) && words.In(value.Last(), "next reject callback done cb") && isError(value.Arg(0)):
		return r.raised(value.Arg(0))
	case isFlashed(value, block):
		return &exit{message: messageIn(value), ends: true}
	case value.Is(tree.Call) && words.In(value.Last(), "@complaints"), value.Dotted() == "helpers.message":
		next := block.Kid(slices.Index(block.Kids, s.Node) + 1)
		status := pick(next.Is(tree.Return), r.statusIn(next), 0)
		return &exit{message: messageIn(value.LastKid()), status: pick(status >= 400, status, 0), ends: s.Is(tree.Return)}
	}
	if s.Is(tree.Return) && s.Language() == tree.C && s.Env.Name == "main" && value.Exists() &&
		(value.Is(tree.Number) || value.Text == "EXIT_FAILURE") {
		return processExit(s.Env.Expr(s.Derive(tree.Call, "", s.Derive(tree.Name, "exit"), value.Node)), block)
	}
	if status := r.statusIn(s); status >= 400 && !isConditionalHelper(value) {
		return &exit{status: status, message: messageAround(s, block), ends: true}
	}
	if s.Is(tree.Return) && (isError(value) || words.Split(value.Text).Has("error") && value.Is(tree.Name) && value.Language() == tree.Go) {
		out := r.raised(value)
		out.thrown = value.Last() != "toResponse"
		return out
	}
	return nil
}

// isFlashed reports whether a call shows an error on the page to which its block then sends the client.
func isFlashed(call, block expr) bool {
	if !call.Is(tree.Call) || call.Last() != "flash" && call.Dotted() != "messages.error" || !block.LastKid().Is(tree.Return) {
		return false
	}
	// A flash with no category may as well tell of success: "The bill has been added".
	clause, isComplaint := words.Complaint(messageIn(call))
	said := words.Split(messageIn(call))
	isComplaint = isComplaint && (clause.Negated || said.Has("@faults") || said.Has("@bad-states") ||
		said.Has("no not cannot must too already required failed"))
	return call.Last() == "error" || isComplaint && !call.Has(func(e expr) bool { return e.Text == "success" || e.Text == "info" }) ||
		call.Has(func(e expr) bool { return e.Is(tree.String) && words.In(e.Text, "error errors danger") })
}

// isConditionalHelper reports whether a call refuses only on some condition, as assert(ok, 400) does.
func isConditionalHelper(call expr) bool {
	body := call.Called()
	isStatus := func(e expr) bool {
		return e.Is(tree.Name) && e.Argument().Node != e.Node && (&reader{}).statusOf(e) >= 400
	}
	alwaysAnswers := func(s expr) bool { return !s.Is(tree.If) && s.Has(isStatus) }
	return call.Last() == "assert" && !body.Exists() || body.Has(isStatus) && !slices.ContainsFunc(body.Parts(), alwaysAnswers)
}

func processExit(call, block expr) *exit {
	e := &exit{code: cmp.Or(words.Get(call.Dotted(), "@exits"), "1"), message: messageIn(call), ends: true}
	if code := call.Arg(0).Argument(); code.Figure() != nil && !code.Is(tree.String) {
		e.code = code.Figure().String()
	} else if code.Text == "EXIT_SUCCESS" || !code.Exists() {
		e.code = "0"
	} else if e.message == "" && words.Get(call.Dotted(), "@exits") == "" && code.Text != "EXIT_FAILURE" {
		e.code = "?"
	}
	if e.code == "0" || e.code == "?" && call.Arg(0).Called().Exists() {
		return nil // exit(run()) passes on a result that may be success
	}
	e.message = cmp.Or(e.message, messageIn(block))
	return e
}

// isError reports whether an expression makes or names an error.
func isError(e expr) bool {
	if e.Is(tree.Call) && e.Receiver().Is(tree.Call) {
		return isError(e.Receiver()) // new ApiError(…).toResponse()
	}
	name := words.Split(e.Dotted() + " " + pick(e.Is(tree.Object), e.Text, ""))
	switch {
	case e.Is(tree.Object) && e.Text == "":
		return e.Field("ok", "success").Text == "false"
	case e.Language() == tree.C:
		code := pick(e.IsPrefix("-"), e.Kid(0), e)
		return e.IsPrefix("-") && (strings.HasPrefix(code.Text, "E") || code.Text == "1") || e.Text == "-1" ||
			code.Is(tree.Name) && isErrorCode(code)
	case e.Is(tree.Call) || e.Is(tree.Object):
		return (name.Has("error errors errorf exception") && !name.Has("is as has handle join")) &&
			(e.Is(tree.Object) || e.Text == "new" || len(e.Kids) > 1)
	}
	return e.Language() == tree.Go && words.Split(e.Last()).First() == "error" && len(words.Split(e.Last())) > 1
}

// isErrorCode reports whether a constant of C is named for an error, or is among results of which another is success.
func isErrorCode(code expr) bool {
	isSuccess := func(n *tree.Node) bool { return words.In(words.Split(n.Text).Last(), "ok success") }
	return words.Split(code.Text).Has("error") || !isSuccess(code.Node) && slices.ContainsFunc(code.EnumOf().Kids, isSuccess)
}

// raised returns the exit for an error that is thrown or returned.
func (r *reader) raised(e expr) *exit {
	for e.Is(tree.Call) && (e.Receiver().Is(tree.Call) || words.In(e.Last(), "into Err")) {
		e = e.Receiver().Or(e.Arg(0))
	}
	if made := e.Follow(); e.Definition().IsLocal() && isError(made) && !made.Callee().Exists() {
		e = made
	}
	out := &exit{error: e, thrown: true, ends: true}
	if e.Definition().IsLocal() || !e.Exists() {
		return out // it is only passed on
	}
	out.name = cmp.Or(e.Last(), pick(e.Figure() != nil && !e.Figure().IsNamed(), "Error", e.Kid(0).Text), e.Text)
	if e.Is(tree.Member) && e.Text == "new" {
		e = e.Env.Expr(e.Derive(tree.Call, "new", e.Kids[0])) // NotFoundException::new
		out.name = e.Last()
	}
	sentinel := e.Find(func(k expr) bool { return k.Node != e.Node && !k.Is(tree.Call) && r.statuses[k.Last()] != 0 })
	if e.Last() == "Errorf" && sentinel.Exists() {
		out.name = sentinel.Last()
	}
	out.message = cmp.Or(messageIn(e), messageIn(e.Follow().Arg(0)), variantMessage(e))
	texts := slices.DeleteFunc(e.Args(), func(arg expr) bool { return messageIn(arg) == "" })
	if e.Class() != nil && len(e.Kids) > 3 && len(texts) > 0 {
		out.message = messageIn(texts[len(texts)-1]) + ": " + words.Gap // its class makes the message of several parts
	}
	if words.In(e.Base(), "echo fiber") && e.Is(tree.Member) {
		out.status = statusNamed(e.Text)
	}
	out.status = cmp.Or(out.status, r.statusIn(e), r.statuses[out.name], r.classStatus(e.Class()))
	return out
}

// variantMessage returns the text that Rust's #[error("…")] gives a variant.
func variantMessage(e expr) string {
	for _, member := range pick(e.Is(tree.Call), e.Kid(0), e).EnumOf().Parts() {
		if member.Text == e.Last() {
			return messageIn(member.Mark("error"))
		}
	}
	return ""
}

// exitForMissing reads a call that refuses if there is no record: find(id).orElseThrow(…), get_object_or_404(…).
func (r *reader) exitForMissing(e expr) (out *exit, missing expr) {
	switch {
	case words.In(e.Last(), "orElseThrow ok_or ok_or_else") && e.Arg(0).Exists():
		made := e.Arg(0)
		if made.Is(tree.Func) {
			made = made.Run(nil).LastKid().Kid(0)
		}
		for missing = e.Receiver(); words.In(missing.Last(), "map flatMap"); {
			missing = missing.Receiver()
		}
		return r.raised(made), missing
	case e.Last() == "assert" && r.statusOf(e.Arg(1)) >= 400 && !e.Callee().Exists():
		return &exit{status: r.statusOf(e.Arg(1)), message: messageIn(e.Arg(2)), ends: true}, e.Arg(0)
	case strings.HasSuffix(e.Last(), "_or_404"):
		record := pick(e.Last() == "get_object_or_404" || e.Receiver().Last() == "db", e.Arg(0), e.Receiver())
		for record.Is(tree.Call) || words.In(record.Last(), "objects query") {
			record = pick(record.Last() == "select", record.Arg(0), record.Receiver().Or(record.Kid(0)))
		}
		return &exit{status: 404, ends: true},
			e.Env.Expr(e.Derive(tree.Call, "", e.Derive(tree.Member, "findOne", record.Node), record.Node))
	}
	return nil, e
}

// messageAround returns the message of a response, which may be set by a statement of its own.
func messageAround(s, block expr) string {
	message := messageIn(s)
	if at := slices.Index(block.Kids, s.Node); message == "" && at >= 0 && !isLogging(block.Kid(at+1)) && !block.Kid(at+1).Is(tree.If) {
		return messageIn(block.Kid(at + 1))
	}
	return message
}

// messageIn returns the first text in an expression that is meant for people, or "".
func messageIn(e expr) (message string) {
	code := "" // such as invalid_input, which only counts if there is no sentence beside it
	if own := e.Find(func(k expr) bool { return k.Is(tree.Pair) && k.Text == "message" }); own.Exists() && own.Node != e.Node {
		e = own // any other text beside it is a title
	}
	e.Walk(func(n *tree.Node) bool {
		part := e.Env.Expr(n)
		isDetails := n.Is(tree.List) && e.Language() == tree.Rust && part.Kid(0).Base() != "StatusCode"
		if message != "" || n.Is(tree.Func) || n.Is(tree.Index) || n.IsOp("||") || isChoice(part) || isDetails ||
			n.Is(tree.Pair) && words.In(strings.ToLower(n.Text), "@not-messages") {
			return false
		}
		if made := part.Step(); isErrorName(part) && words.In(made.Dotted(), "errors.New fmt.Errorf") && made.Line >= n.Line-2 {
			part = made.Arg(0)
		} else if given := part.Argument(); given.Node != n && given.Is(tree.String) {
			part = given
		} else if n.Is(tree.Name) || n.Is(tree.Member) {
			if d := part.Definition(); d == nil || d.Changed || !part.Follow().Is(tree.String) ||
				!strings.Contains(part.Follow().Text, " ") {
				return true
			}
			part = part.Follow()
		}
		if text := filled(part); strings.Contains(strings.TrimSpace(text), " ") {
			message = text
		} else if code == "" && len(words.Split(text)) > 1 && !strings.ContainsAny(text, "/:-") {
			code = text
		}
		return !n.Is(tree.String) && !n.IsOp("+")
	})
	if message = cmp.Or(message, code); words.LooksSecret(message) || strings.ContainsAny(message, "<>{}=") {
		return ""
	}
	return strings.TrimSpace(message)
}

var placeholders = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%(\(\w+\))?[-+#.\d]*[a-zA-Z]|\{[\w:?.]*\}`) })

// filled returns a text with a gap for each value that is only known when the program runs.
func filled(e expr) string {
	if e.IsOp("+") && e.Has(func(k expr) bool { return k.Is(tree.String) }) {
		return cmp.Or(filled(e.Kid(0)), words.Gap) + cmp.Or(filled(e.Kid(1)), words.Gap)
	}
	if !e.Is(tree.String) {
		return ""
	}
	text := e.Text
	for _, part := range e.Parts() {
		value := words.Gap
		if words.In(part.Last(), "_ gettext") && part.Arg(0).Is(tree.String) {
			value = part.Arg(0).Text
		}
		if v := part.Value(); v.Is(tree.Number) && !v.Default {
			value = strconv.FormatFloat(v.Figure, 'f', -1, 64)
		}
		text = strings.Replace(text, tree.Hole, value, 1)
	}
	return placeholders().ReplaceAllString(text, words.Gap)
}
