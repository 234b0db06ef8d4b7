package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

func origin(declaration expr) program.Origin {
	return program.Origin{Name: declaration.Text, At: declaration}
}

func flipped(op string) string { return strings.NewReplacer("<", ">", ">", "<").Replace(op) }

// lengthOf returns the x of len(x), x.length and x.size().
func lengthOf(e expr) (expr, bool) {
	switch name := e.Last(); {
	case e.Is(tree.Call) && words.In(name, "len strlen RuneCountInString byteLength") && e.Arg(0).Exists():
		return e.Arg(0), true
	case e.Is(tree.Call) && words.In(name, "length size len Count count") && !e.Arg(0).Exists() && e.Receiver().Exists():
		return e.Receiver(), true
	case e.Is(tree.Member) && words.In(name, "length Length Count"), e.Is(tree.Member) && name == "size" && noun(e.Kid(0)).Plural():
		return e.Kid(0), true
	}
	return e, false
}

func isLength(e expr) bool {
	_, ok := lengthOf(e)
	return ok
}

// isNow reports whether an expression is the current time.
func isNow(e expr) bool {
	e = e.Follow()
	for e.Is(tree.Call) && words.In(e.Last(), "@same-value") {
		e = e.Receiver()
	}
	return words.In(e.Last(), "@now") && !e.Arg(0).Is(tree.Name) || e.Last() == "Date" && len(e.Kids) == 1 || e.Dotted() == "time.time"
}

// ago returns the span of a time such as now.minusDays(30), or nil.
func ago(e expr) *program.Value {
	start, span := e.Kid(0), e.Kid(1).Figure()
	if name := words.Split(e.Last()); e.Is(tree.Call) && name.First() == "minus" {
		start, span = e.Receiver(), e.Arg(0).Figure().In(words.UnitOf(name.Last()))
	} else if !e.IsOp("-") {
		return nil
	}
	return pick(span != nil && span.IsTime() && span.Figure > 0 && isNow(start), span, nil)
}

// limitName returns what a limit is on: "attachment" for MAX_ATTACHMENT_BYTES.
func limitName(v *program.Value) words.Name {
	return plain(strings.Join(v.Name().Without("max min maximum minimum limit threshold allowed num number"), "_"))
}

// measured names what is compared with a figure by the figure's own name, or else by its unit.
func measured(v *program.Value) words.Name {
	if v.Name().Has("max min maximum minimum limit") && (!v.IsTime() || v.Name().Has("duration age time")) {
		return limitName(v)
	}
	return words.Split(words.Get(v.Unit, "@measures"))
}

func figure(v *program.Value) string { return v.String() + pick(v.Default, " (by default)", "") }

func comparison(left expr, op string, right expr) claim {
	switch name := left.Last(); {
	case right.Text != "0" || !left.Is(tree.Call):
	case words.In(name, "compareTo CompareTo Cmp"):
		left, right = left.Receiver(), left.Arg(0)
	case name == "signum":
		left = left.Receiver()
	}
	if left.Figure() != nil && right.Figure() == nil || isNow(left) {
		left, op, right = right, flipped(op), left
	}
	if left.Language() == tree.C && left.Follow().Arg(0).Exists() && op == "<" && right.Text == "0" {
		return claim{role: failure, cause: left.Follow()}
	}
	v, above := right.Figure(), op[0] == '>'
	switch a, b := noun(left), noun(right); {
	case isNow(right):
		if _, span := later(left.Follow()); span != nil {
			return hasElapsed(span, !above).from(span)
		}
		if name := words.Split(left.Last()); name.Has("expires expiry expiration until") {
			if a = expiryOf(left); !above && !name.Has("until") && len(a) > 2 {
				c := says(exact, a[:len(a)-2], "have", false, "expired")
				c.adverse = true
				return c
			}
		}
		c := says(exact, a, "be", false, pick(above, "in the future", "in the past"))
		c.adverse = true
		return c
	case !above && ago(right.Follow()) != nil:
		span := ago(right.Follow())
		name := pick(a == nil, words.Name{strings.Join(words.Split(left.Last()).Without("get"), "-"), "date"}, a)
		c := says(exact, name, "be", false, pick(op == "<", "more than ", "at least ")+figure(span)+" ago").from(span)
		c.adverse = true
		return pick(left.Last() == "", claim{}, c)
	case right.Text == "0" && op == ">" && !isLength(left) && left.Setting() == nil:
		return claim{given: true} // there is one
	case v != nil && left.Figure() != nil && left.Setting() == nil:
		return claim{}
	case v != nil:
		c := bound(left, op, v).from(v)
		c.adverse = v.Name().Has("@limits") && above != v.Name().Has("min minimum")
		return c
	case a != nil && right.Setting() != nil:
		c := says(exact, a, "be", false, comparing(op)+" the value of "+right.Setting().Phrase())
		c.origins = []program.Origin{{Name: right.Setting().Name, At: right.Setting().At}}
		return c
	case a == nil || b == nil || b.Has("max min limit") || a.Key() == b.Key():
		return claim{}
	case a.Has("@times") && b.Has("@times"):
		return says(exact, a, "be", false, words.Get(op[:1]+pick(len(op) > 1, "or", ""), "@time-comparisons")+" "+the(b))
	case a.Plural() && b.Plural():
		return says(rough, append(words.Name{"number", "of"}, a...), "be", false, comparing(op)+" the number of "+b.String()).singular()
	default:
		return says(rough, a, "be", false, comparing(op)+" "+the(b))
	}
}

// expiryOf returns "card expiry time" for card.expiresAt, and "user lock expiry time" for user.lockedUntil.
func expiryOf(e expr) words.Name {
	what := words.Split(e.Last()).Without("expires expiry expiration until at on date time valid get")
	if len(what) == 1 && english.Lookup(what[0]).Is(english.Participle) {
		what[0] = english.VerbLemma(what[0])
	}
	return noun(e.Receiver().Or(e.Kid(0))).Then(append(pick(what.Readable(), what, nil), "expiry", "time"))
}

func comparing(op string) string {
	return map[string]string{">": "greater than", ">=": "at least", "<": "less than", "<=": "at most"}[op]
}

// bound compares something with a figure.
func bound(left expr, op string, v *program.Value) claim {
	if s := left.Setting(); s != nil {
		c := exceeding(words.Name{"setting"}, op, v)
		c.Subject, c.origins = s.Phrase(), []program.Origin{{Name: s.Name, At: s.At}}
		return c
	}
	if words.Split(left.Last()).Key() == "contentlength" && isInput(left) || left.Dotted() == "r.ContentLength" {
		return exceeding(words.Name{"request", "body"}, op, v.In("bytes"))
	}
	if counted, ok := lengthOf(left); ok {
		return lengthBound(counted, op, v)
	}
	if meaning := left.Step(); noun(left) == nil || meaning.IsOp("-") {
		if counted, ok := lengthOf(meaning); ok {
			return lengthBound(counted, op, v)
		}
	}
	if c := elapsed(left.Follow(), op, v); c.role != unread {
		return c
	}
	return quantityBound(left, op, v)
}

// quantityBound compares a plain quantity with a figure. Its name comes from the code, or else from that of the figure.
func quantityBound(left expr, op string, v *program.Value) claim {
	name, unit := nounWithin(left, 4).Unit()
	if v.In(unit); len(name) == 0 || name.Only("size count total length value number") {
		name = measured(v)
	}
	if len(name) == 0 && words.In(left.Last(), "percent days hours minutes") &&
		(isInput(left) || left.Is(tree.Name) && left.Step().Has(isInput)) {
		// The unit is the whole name.
		name = pick(left.Last() == "percent", words.Name{"percentage"}, words.Name{"number", "of", left.Last()})
		v.Unit = ""
		return exceeding(name, op, v).singular()
	}
	if left.IsOp("+") || name.Has("status type") {
		name = nil // a sum is not what either name says, and a code is no quantity
	}
	if len(name) == 0 && left.Last() == "size" && v.Name().Has("size") && len(v.Name()) > 2 {
		name = v.Name().Without("max min maximum minimum limit")
	}
	if name == nil {
		return namedLimit(op, v)
	}
	if name.Last() == "count" && len(name) > 1 {
		name = plural(name[:len(name)-1])
	}
	if name.Last() == "size" && v.Figure >= 1<<10 && name.Has("file upload image attachment body") {
		v.In("bytes")
	}
	if isCount(name) && v.Unit == "" {
		return counting(name, op, v)
	}
	return exceeding(name, op, v)
}

// elapsed compares the time since something, or the time until it, with a span.
func elapsed(span expr, op string, v *program.Value) claim {
	if span.Is(tree.Member) && span.Text == "days" {
		span = span.Kid(0).Follow()
	}
	end, start := span.Kid(0), span.Kid(1)
	switch {
	case span.Last() == "Sub":
		end, start = span.Receiver(), span.Arg(0)
	case span.Last() == "between":
		end, start = span.Arg(1), span.Arg(0)
	case !span.IsOp("-") && !words.In(span.Last(), "Since elapsed"):
		return claim{}
	}
	isSince := words.In(span.Last(), "Since elapsed") || isNow(end) || words.Split(end.Last()).First() == "now"
	switch {
	case !v.IsTime():
	case isSince || end.Language() == tree.C:
		return hasElapsed(v, op[0] == '>')
	case isNow(start) && words.Split(end.Last()).Has("start starts"):
		thing := noun(end.Receiver().Or(end.Kid(0)))
		return says(exact, pick(thing == nil, words.Name{"start"}, thing.Then(words.Name{"start"})), "be", false,
			pick(op == ">", "more than", comparing(op))+" "+figure(v)+" away")
	}
	return claim{}
}

// hasElapsed says that a named span has, or has not, gone by.
func hasElapsed(span *program.Value, has bool) claim {
	name := span.Name().Without("max after")
	if !name.Readable() || name.Has("@not-in-nouns") {
		return claim{}
	}
	c := says(exact, name, "have", false, pick(has, "elapsed", "not elapsed"))
	c.Subject, c.Plural = c.Subject+pick(name.Has("@limits") || name.Has("time age"), "", " time")+" of "+figure(span), false
	return c
}

// namedLimit says that a limit is passed, where only the limit has a name.
func namedLimit(op string, v *program.Value) claim {
	name := v.Name()
	if op[0] != '>' || !name.Has("limit max quota capacity") || !name.Readable() ||
		name.Only("max limit size length") || name.Without("max").First() == "per" {
		return claim{}
	}
	c := says(exact, append(name.Without("max limit"), "limit"), "be", false, pick(op == ">", "exceeded", "reached"))
	c.Subject += " of " + figure(v)
	return c
}

func exceeding(name words.Name, op string, v *program.Value) claim {
	switch {
	case v.Figure == 0 && op == "<":
		return says(exact, name, "be", false, "negative")
	case v.Figure == 0 && op == "<=":
		return says(exact, name, "be", false, "zero or negative")
	case op == ">":
		return says(exact, name, "exceed", false, figure(v))
	}
	return says(exact, name, "be", op == "!=", strings.TrimSpace(comparing(op)+" "+figure(v)))
}

// isCount reports whether a name is of things that are counted: "jobs", "jobs per user".
func isCount(name words.Name) bool {
	return name[:slices.Index(append(slices.Clip(name), "per"), "per")].Plural()
}

func counting(things words.Name, op string, v *program.Value) claim {
	c := exceeding(things, op, v)
	if things.Has("max min") {
		return claim{}
	}
	if op == ">=" || op == "==" {
		c.Verb, c.Rest = "have", "reached "+figure(v)
	}
	c.Subject = "the number of " + things.String()
	return c.singular()
}

func lengthBound(counted expr, op string, v *program.Value) claim {
	name := noun(counted)
	isContent := words.Split(counted.Last()).Has("body data content buffer payload bytes file")
	if name == nil && counted.Is(tree.Call) && len(counted.Kids) == 2 {
		name = noun(counted.Arg(0)) // as it is after some tidying
	}
	if name == nil || name.Only("body buffer") {
		body := pick(counted.Last() == "body", words.Name{"request", "body"}, nil)
		name = pick(limitName(v) != nil, limitName(v).Without("length size"), body)
	}
	switch {
	case v.Figure == 0 && op == ">", v.Figure == 1 && op == ">=":
		return presence(counted, false, "empty")
	case v.Figure == 1 && op == "<", v.Figure == 0 && op == "<=":
		return presence(counted, true, "empty")
	case words.Split(counted.Dotted()).Has("arguments argv"), words.Split(counted.Follow().Last()).Has("split fields"):
		return claim{}
	case name.Has("buffer queue batch history") && v.Unit == "":
		return says(exact, name, "hold", false, pick(op == ">", "more than", comparing(op))+" "+figure(v)+" items")
	case isCount(name) && v.Unit == "":
		return counting(name, op, v)
	case words.In(counted.Follow().Last(), "filter Where values keys") && v.Unit == "", name == nil:
		return namedLimit(op, v)
	case v.Unit != "" && v.Unit != "characters":
		return exceeding(name, op, v)
	}
	isRaw := counted.Language() == tree.Go || words.Split(counted.Last()).Has("buffer bytes file") || v.Name().Has("size")
	inBytes := counted.Language() == tree.Rust && counted.Last() != "chars" || isContent && isRaw && v.Figure >= 1<<10
	if inBytes && op == ">" {
		return exceeding(name, op, v.In("bytes"))
	}
	return length(name, op, v.In(pick(inBytes, "bytes", "characters")))
}

func length(name words.Name, op string, v *program.Value) claim {
	rest := map[string]string{">": "longer than %", "<": "shorter than %", ">=": "at least % long", "<=": "at most % long"}[op]
	return says(exact, name, "be", op == "!=", strings.Replace(cmp.Or(rest, "% long"), "%", figure(v), 1))
}
