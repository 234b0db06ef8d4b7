package behaviour

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// inputs returns the parameters of a handler that its framework checks.
func inputs(e *entry.Entry) (params []expr) {
	function := e.Handler.Function()
	if function == nil {
		return nil
	}
	for _, n := range function.Params() {
		param := function.Expr(n)
		switch function.File.Language {
		case tree.Java:
			if param.Mark("Valid", "Validated", "RequestParam", "PathVariable").Exists() {
				params = append(params, param)
			}
		case tree.TypeScript:
			if param.Mark("Body", "Query").Exists() {
				params = append(params, param)
			}
		case tree.Python, tree.CSharp:
			isInjected := param.Has(func(k expr) bool { return k.Last() == "Depends" }) || param.Mark("Depends").Exists()
			if !isInjected && !isCaller(param.Kid(0)) && n.Decl.Type != "" && !param.Kid(0).Class().Extends("Model") {
				params = append(params, param)
			}
		}
	}
	return params
}

// checksAnnotations reports whether anything acts on the annotations of a handler's parameters, where its framework does not by itself.
func (w *walker) checksAnnotations() bool {
	isMarked := func(e expr, names ...string) bool { return e.Mark(names...).Exists() }
	switch handler := w.entry.Handler; handler.Language() {
	case tree.TypeScript:
		return w.mentionsOf("ValidationPipe") > 0 || w.mentionsOf("NestFactory") == 0 || isMarked(handler, "UsePipes")
	case tree.CSharp:
		return handler.Has(func(e expr) bool { return e.Text == "ModelState" }) || slices.ContainsFunc(handler.Function().Class.Lineage(),
			func(class *program.Class) bool { return isMarked(class.Expr(), "ApiController") })
	}
	return true
}

// schemaFields returns the fields of a schema of Joi, zod or yup, or the one of a chain of express-validator.
func schemaFields(e expr, seen map[*tree.Node]bool, within string) (fields []field) {
	if e = e.Follow(); seen[e.Node] || !e.Language().IsScript() {
		return nil
	}
	seen[e.Node] = true
	chain := e.Chain()
	switch library := e.Library(); {
	case library == "express-validator" && len(chain) > 0 && chain[len(chain)-1].Arg(0).Is(tree.String):
		root := chain[len(chain)-1]
		return []field{{name: root.Arg(0).Text, at: e, rules: pick(e.Has(func(k expr) bool { return k.Last() == "if" }), nil, chain),
			kind: "number"}}
	case e.Is(tree.Object):
		for _, pair := range e.Parts() {
			value := pair.Kid(0).Follow()
			nested := schemaFields(value, seen, pick(words.In(pair.Text, "body query params"), within, pair.Text))
			if fields = append(fields, nested...); len(nested) == 0 && words.In(value.Library(), "@schema-libraries") &&
				!program.IsUpper(pair.Text) {
				fields = append(fields, field{name: pair.Text, at: pair, rules: value.Chain(), kind: kindOf(value.Dotted()),
					within: within, required: isZodRequired(value)})
			}
		}
	case e.Is(tree.List):
		for _, item := range e.Parts() {
			fields = append(fields, schemaFields(item, seen, within)...)
		}
	case len(chain) > 0 && words.In(library, "@schema-libraries") && !strings.Contains(e.Dotted(), ".partial"):
		for _, link := range chain {
			if words.In(link.Last(), "object keys shape extend array items union") {
				fields = append(fields, schemaFields(link.Arg(0), seen, pick(link.Last() == "union", cmp.Or(within, "_"), within))...)
			}
		}
		fields = append(fields, schemaFields(chain[len(chain)-1].Receiver(), seen, within)...)
	}
	return fields
}

func kindOf(declared string) string {
	switch name := words.Split(declared); {
	case name.Has("array list vec set") || strings.Contains(declared, "[]"):
		return "list"
	case name.Has("string char text email"):
		return "text"
	}
	return "number"
}

// classFields returns the fields of a class, with their annotations and the calls that declare them.
func (w *walker) classFields(class *program.Class, seen map[*tree.Node]bool, within string) (fields []field) {
	names := map[string]bool{}
	for _, base := range class.Lineage() {
		if seen[base.Node] {
			continue
		}
		seen[base.Node] = true
		for _, member := range base.Members() {
			if !member.Is(tree.Assign) || names[member.Kid(0).Text] {
				continue
			}
			f := declaredField(member)
			names[f.name], f.within = true, within
			fields = append(fields, f)
			if member.Mark("Valid", "ValidateNested").Exists() {
				fields = append(fields, w.classFields(member.Kid(0).Class(), seen, f.name)...)
			}
		}
	}
	return fields
}

func declaredField(member expr) field {
	f := field{name: member.Kid(0).Text, at: member, rules: member.Marks(), kind: kindOf(member.Kid(1).Last())}
	// What only documents a field, or sizes its column, checks nothing.
	f.rules = slices.DeleteFunc(f.rules, func(mark expr) bool {
		return words.Split(mark.Last()).Has("api schema column swagger request parameter")
	})
	if tag := member.Mark("json", "form").Arg(0); tag.Is(tree.String) {
		f.name = tag.Text
	}
	if member.Decl != nil && member.Decl.Type != "" {
		f.kind = kindOf(member.Decl.Type)
		f.neverNull = isValueType(member) || member.Language() != tree.Python && member.Kid(1).Is(tree.Call)
	}
	if member.Language() == tree.Python && member.Env.TopLevel && member.Env.Class.Extends("BaseModel SQLModel") && member.Decl != nil {
		value := member.Kid(1)
		hasDefault := value.Exists() && (value.Last() != "Field" || value.Field("default", "default_factory").Exists() ||
			value.Arg(0).Exists() && !value.Arg(0).Is(tree.Pair))
		f.required = !hasDefault && !words.Split(member.Decl.Type).Has("optional none any class")
	}
	if value := member.Kid(1); value.Is(tree.Call) && member.Language() == tree.Python && !value.Field("read_only").IsTrue() {
		f.rules = append(append(f.rules, value), value.Field("validators", "validate").Items()...)
	}
	return f
}

// isValueType reports whether a field's declared type has no null.
func isValueType(member expr) bool {
	declared := member.Decl.Type
	if member.Language() == tree.CSharp {
		return words.In(declared, "@value-types") || member.Env.Top().Expr(member.Derive(tree.Name, declared)).Follow().Is(tree.Enum)
	}
	return member.Language() == tree.Java && words.In(declared, "@primitives")
}

// fluentFields returns the rules that a FluentValidation validator has for a class.
func (w *walker) fluentFields(class *program.Class) (fields []field) {
	if class == nil || class.Scope.File.Language != tree.CSharp {
		return nil
	}
	for _, validator := range w.Classes {
		_, checked, isValidator := strings.Cut(validator.Node.Decl.Type, "AbstractValidator<")
		if !isValidator {
			continue
		}
		if _, named := validator.Scope.Env.TypeNamed(checked); named != class {
			continue
		}
		for _, rule := range validator.Member(validator.Name).Run(nil).Parts() {
			chain := pick(rule.Is(tree.Return), rule.Kid(0), rule).Chain()
			if len(chain) > 0 && chain[len(chain)-1].Last() == "RuleFor" && !strings.Contains(chain[0].Dotted(), ".When") {
				name := chain[len(chain)-1].Arg(0).Run(nil).Kid(0).Kid(0).Last()
				fields = append(fields, field{name: name, at: rule, rules: chain, kind: "number"})
			}
		}
	}
	return fields
}

// isZodRequired reports whether a field of zod must be given, as all must that do not say otherwise.
func isZodRequired(schema expr) bool {
	chain := schema.Chain()
	return strings.HasPrefix(schema.Library(), "zod") && len(chain) > 0 && chain[len(chain)-1].Receiver().Text == "z" &&
		words.In(chain[len(chain)-1].Last(), "string number boolean enum array email date") &&
		!words.Split(schema.Dotted()).Has("optional nullish default catch or")
}

// modelFields returns the fields of the Mongoose model that a handler makes from the whole body of a request.
func (w *walker) modelFields() (fields []field) {
	at := slices.IndexFunc(w.steps, func(s step) bool {
		return s.depth == 0 && (s.Last() == "create" || s.Text == "new") && s.Arg(0).Dotted() == "req.body"
	})
	if at < 0 {
		return nil
	}
	call := w.steps[at]
	model := call.Receiver().Or(call.Kid(0)).Follow()
	for _, pair := range pick(model.Last() == "model", model.Arg(1).Follow().Arg(0).Parts(), nil) {
		rules := pair.Kid(0)
		isFilledIn := w.entry.Body().Has(func(e expr) bool { return e.Is(tree.Assign) && e.Kid(0).Last() == pair.Text })
		if !rules.Is(tree.Object) || !rules.Field("type").Exists() || isFilledIn || rules.Field("ref").Exists() {
			continue
		}
		f := field{name: pair.Text, at: pair, kind: kindOf(rules.Field("type").Text)}
		f.neverNull = rules.Field("default").Exists()
		for _, rule := range rules.Parts() {
			if value := rule.Kid(0); value.Is(tree.List) && rule.Text != "enum" && len(value.Kids) > 0 {
				rule = rule.Env.Expr(rule.Derive(tree.Pair, rule.Text, value.Kids[0])) // the second is its message
			} else if value.Field("values").Exists() {
				rule = rule.Env.Expr(rule.Derive(tree.Pair, rule.Text, value.Field("values").Node))
			}
			f.rules = append(f.rules, rule)
		}
		if !rules.Field("type").Is(tree.List) && !rules.Field("type").Is(tree.Object) {
			fields = append(fields, f)
		}
	}
	return fields
}
