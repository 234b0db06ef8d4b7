package behaviour

import (
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
)

// operation states what an OpenAPI description says of one route.
func (w *walker) operation() {
	operation, success := w.entry.At.Kid(0), 0
	w.fields = w.withFaults(describedFields(operation))
	canRefuse := len(w.fields) > 0
	for _, response := range operation.Field("responses").Parts() {
		status, _ := strconv.Atoi(response.Text)
		if status >= 200 && status < 300 {
			success = pick(success == 0, status, -1)
		}
		canRefuse = canRefuse || status >= 400
		told, ok := toldBy(exit{status: status, message: entry.Referred(response.Kid(0)).Field("description").Text})
		if ok && status >= 400 && status != 500 && isTestable(told) &&
			(status != 404 || strings.Contains(w.entry.Path, "{")) {
			f := w.find([]claim{told}, response)
			f.response, f.refusal = w.refusing(exit{status: status}, nil), true
			defer w.keep(f)
		}
	}
	if purpose := w.purpose(); purpose != "" {
		f := w.find(nil, w.entry.At)
		f.response, f.valid, f.main = purpose+pick(success > 200, " and respond with status "+strconv.Itoa(success), ""), canRefuse, true
		w.keep(f)
	}
	// An empty requirement among the alternatives makes them all optional.
	security := operation.Field("security").Or(operation.Env.Top().Self().Kid(0).Field("security"))
	if len(security.Kids) > 0 && !slices.ContainsFunc(security.Kids, func(n *tree.Node) bool { return len(n.Kids) == 0 }) {
		w.reject(caller("be", true, "authenticated"), security)
	}
	w.constraints()
}

func describedFields(operation expr) (fields []field) {
	describe := func(name string, at, schema expr, required bool) {
		kind := schema.Field("type").Text
		if f := (field{name: name, at: at, rules: schema.Parts(), kind: kindOf(kind),
			required: required}); !schema.Field("readOnly").IsTrue() {
			f.rules = slices.DeleteFunc(f.rules, func(rule expr) bool { return rule.Text == "required" })
			fields = append(fields, f)
		}
	}
	body := entry.Referred(operation.Field("requestBody")).Field("content").Kid(0).Kid(0).Field("schema")
	for _, item := range operation.Field("parameters").Parts() {
		if param := entry.Referred(item); param.Field("in").Text == "body" {
			body = param.Field("schema")
		} else {
			describe(param.Field("name").Text, param, entry.Referred(param.Field("schema")).Or(param), param.Field("required").IsTrue())
		}
	}
	body = entry.Referred(body)
	for _, part := range append(body.Field("allOf").Parts(), body) {
		part = entry.Referred(part)
		for _, property := range part.Field("properties").Parts() {
			required := slices.ContainsFunc(part.Field("required").Kids, func(n *tree.Node) bool { return n.Text == property.Text })
			describe(property.Text, property, entry.Referred(property.Kid(0)), required)
		}
	}
	return fields
}
