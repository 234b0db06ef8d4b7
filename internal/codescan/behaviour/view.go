package behaviour

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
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
func genericEffect(e *entry.Entry) string {
	if e.View == nil || e.Generic == "" {
		return ""
	}
	model := e.View.Model()
	if form := e.View.Member("form_class").Or(e.View.Member("serializer_class")).Class(); form != nil {
		model = model.Or(form.Model())
	}
	name, show := words.Split(model.Last()), pick(e.View.Extends("ListView FilterView DetailView"), "show", "return")
	page := pageName(e.View.Member("template_name"))
	if page.Key() == name.Key() {
		page = actionOf(e).Without(strings.Join(plural(name), " "))
	}
	name = pick(name.Has("record entry") || !name.Readable() || e.Generic == "retrieve" && page.Readable(), name, append(name, "record"))
	switch verb := words.Get(e.Generic, "@generic-effects"); {
	case words.In(e.Generic, "login logout"):
		return verb
	case e.Generic == "retrieve" && page.Readable() && name.Readable() && !page.Has("detail"):
		return "show the " + page.String() + " page for the " + name.String()
	case e.Generic == "page" && page.Readable():
		return "show the " + page.String() + " page"
	case !name.Readable(), verb == "update" && words.Split(e.View.Name).Has("delete remove unlock"):
	case e.Generic == "list":
		return show + " the list of " + plural(name).String()
	case e.Generic == "retrieve":
		return show + " the " + name.String()
	case verb != "":
		return verb + " the " + name.String()
	}
	return ""
}

// pageName returns the words of a template's name: "sleep pattern" for "reports/sleep_pattern.html".
func pageName(template expr) words.Name {
	file, _ := template.Literal()
	steps := strings.Split(strings.TrimSuffix(file, ".html"), "/")
	name := words.Split(steps[len(steps)-1]).Without("page view")
	if len(steps) > 1 && name.Only("index list detail details form edit new show create") {
		folder := words.Split(steps[len(steps)-2]).Singular()
		name = pick(name.Only("show"), words.Name{"details"}, name)
		name = pick(name.Only("edit new create"), append(name, folder...), append(folder, name...))
	}
	if strings.Contains(file, "partial") || strings.Contains(name.Last(), "xml") || name.Has("or index base layout error") ||
		words.IsVerb(name.First()) && len(name) > 2 {
		return nil
	}
	return name
}

// actionOf returns the words of the last fixed part of a route's path.
func actionOf(e *entry.Entry) words.Name {
	all := segments(e)
	return slices.Concat(all[max(len(all)-1, 0):]...)
}

// segments returns the words of each fixed part of a route's path.
func segments(e *entry.Entry) (all []words.Name) {
	for segment := range strings.SplitSeq(e.Path, "/") {
		if name := words.Split(segment); !strings.HasPrefix(segment, "{") && name.Readable() && !name.Only("api rest") {
			all = append(all, name)
		}
	}
	return all
}
