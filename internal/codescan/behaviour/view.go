package behaviour

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
)

// dependencies returns the functions that FastAPI runs to fill a function's parameters, and those that they depend on.
func dependencies(function expr, depth int) (found []expr) {
	if function.Function() == nil || function.Language() != tree.Python || depth == 0 {
		return nil
	}
	for _, param := range function.Decl.Params {
		alias := function.Env.Expr(param.Derive(tree.Name, param.Decl.Type)).Follow()
		for _, holder := range append(function.Env.Expr(param).Marks(), function.Env.Expr(param), alias) {
			if call := holder.Find(func(e expr) bool { return e.Is(tree.Call) && e.Last() == "Depends" }); call.Exists() &&
				!holder.Is(tree.Class) {
				dependency := call.Arg(0).Callable()
				found = append(append(found, dependencies(dependency, depth-1)...), dependency)
			}
		}
	}
	return found
}

// viewHooks returns the bodies of the methods that Django calls for a view: its own, its form's and its model's.
func viewHooks(e *entry.Entry) (bodies []expr) {
	if e.View == nil {
		return nil
	}
	bodies = methods(e.View, func(name string) bool { return name == "dispatch" && name != e.Handler.Text })
	if form := formOf(e); form != nil {
		bodies = append(append(bodies, formChecks(form)...), methods(e.View, func(name string) bool { return name == "form_valid" })...)
	}
	return bodies
}

// formChecks returns the bodies of the methods with which a form or serializer, and a form's model, check what is sent.
func formChecks(form *program.Class) []expr {
	isCheck := func(name string) bool { return strings.HasPrefix(name, "clean") || strings.HasPrefix(name, "validate") }
	if form.Extends("ModelForm") {
		return append(methods(form, isCheck), methods(form.Model().Class(), isCheck)...)
	}
	return methods(form, isCheck)
}

func methods(class *program.Class, wanted func(name string) bool) (bodies []expr) {
	for _, base := range class.Lineage() {
		for _, member := range base.Members() {
			if member.Is(tree.Func) && wanted(member.Text) {
				bodies = append(bodies, member.Run(class))
			}
		}
	}
	return bodies
}

// formOf returns the form or serializer with which a generic view checks what it is sent, or nil.
func formOf(e *entry.Entry) *program.Class {
	if e.View == nil || !words.In(e.Generic, "create update partial_update submit") {
		return nil
	}
	return e.View.Member("form_class").Or(e.View.Member("serializer_class")).Class()
}

// genericEffect returns what one of Django's generic views does, or "".
func (w *walker) genericEffect(f *finding) string {
	view, generic := w.entry.View, w.entry.Generic
	if view == nil || generic == "" {
		return ""
	}
	model := view.Model()
	if form := view.Member("form_class").Or(view.Member("serializer_class")).Class(); form != nil {
		model = model.Or(form.Model())
	}
	record, verb := words.Split(model.Last()), words.Get(generic, "@generic-effects")
	if words.In(generic, "login logout") {
		return verb
	}
	if !record.Readable() || verb == "update" && words.Split(view.Name).Has("delete remove unlock") {
		return ""
	}
	counted := record
	if !english.IsCountNoun(record.Last()) && (words.In(record.Last(), "@uncounted") || english.Lookup(record.Last()).Verbiness() > 1) {
		counted = append(slices.Clip(record), "record") // a sleep record
	}
	one := the(record) + " with the given " + cmp.Or(keyOf(w.entry, w.subject()), keyOf(w.entry, record), "ID")
	if !strings.Contains(w.entry.Path, "{") {
		one = the(record)
	}
	switch page := pageName(view.Member("template_name")); {
	case generic == "retrieve" && page.Readable():
		if page.Key() == record.Key() {
			page = actionOf(w.entry).Without(strings.Join(plural(record), " "))
		}
		page = page.Without("detail").Without(strings.Join(record, " "))
		return pick(len(page) == 0, "show the details of ", "show the "+page.String()+" page for ") + one
	case generic == "retrieve", generic == "list":
		fields := w.returnedFields(record, f)
		if generic == "retrieve" {
			return pick(fields == "", "", "return the "+fields+" of "+one)
		}
		isKnown := fields != "" && !view.Member("get_queryset").Exists() && !strings.Contains(w.entry.Path, "{")
		return pick(!isKnown, "", "return the "+plural(counted).String()+", each with its "+fields)
	case verb == "create":
		return "create " + indefinite(counted) + w.using(" from", f)
	case verb != "":
		return verb + " " + one + w.using(", using", f)
	}
	return ""
}

// pageName returns the words of a template's name: "sleep pattern" for "reports/sleep_pattern.html".
func pageName(template expr) words.Name {
	file, _ := template.Literal()
	name := words.Split(path.Base(strings.TrimSuffix(file, ".html"))).Without("page view")
	if strings.Contains(file, "partial") || name.Has("or index base layout error") {
		return nil
	}
	return name
}
