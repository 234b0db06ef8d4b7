package behaviour

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// hasValidator reports whether a route has middleware that checks its input, whose rules may not be known.
func hasValidator(e *entry.Entry) bool {
	return slices.ContainsFunc(e.Middleware, func(m entry.Middleware) bool {
		return words.Split(m.Dotted()).Has("validate validator validators validation celebrate")
	})
}

// access states who may call an entry point, as decorators, base classes and a library's middleware declare it.
func (r *reader) access(e *entry.Entry) {
	var guards []expr
	for _, m := range e.Middleware {
		if !m.When.Exists() {
			guards = append(guards, m.Expr)
		}
	}
	if at := slices.IndexFunc(r.security, func(rule securityRule) bool { return rule.matches(e) }); at >= 0 {
		guards = append(guards, r.security[at].demand)
	}
	if e.View != nil {
		guards = append(guards, e.View.Member("permission_classes").Items()...)
		for _, class := range e.View.Lineage() {
			for _, base := range class.Node.Decl.Bases {
				guards = append(guards, class.Scope.Parent.Expr(base))
			}
		}
	}
	for _, guard := range guards {
		if words.In(guard.Last(), "UseGuards permission_classes method_decorator") {
			guards = append(append(guards, guard.Args()...), guard.Arg(0).Items()...)
		}
	}
	if slices.ContainsFunc(guards, func(guard expr) bool { return words.In(guard.Last(), "@open-to-all") }) {
		return
	}
	for _, guard := range guards {
		for _, c := range demands(guard, e) {
			f := newFinding([]claim{c}, pick(e.View != nil && !guard.Is(tree.Call), e.Main(), guard))
			f.cases[0].entry, f.refusal, f.response = e, true, "reject "+target
			r.keep(f)
		}
	}
}

// demands returns the conditions on which a guard refuses.
func demands(guard expr, e *entry.Entry) []claim {
	anonymous := caller("be", true, "authenticated")
	lacking := func(kind string, given ...expr) []claim {
		if names := accessNames(given); len(names) > 0 {
			return []claim{caller("have", true, "the "+pick(kind == "role", words.Or(names), words.And(names))+" "+kind)}
		}
		return nil
	}
	switch kind := words.Get(guard.Last(), "@guards"); {
	case guard.Last() == "authenticate" && guard.Base() == "passport" && guard.Arg(0).Text == "jwt":
		return []claim{anonymous}
	case guard.Library() == "express-jwt" && guard.Follow().Field("credentialsRequired").Text != "false":
		return []claim{anonymous}
	case guard.Last() == "PermissionRequiredMixin" && e.View != nil:
		needed := e.View.Member("permission_required")
		return lacking("permission", append(needed.Items(), needed)...)
	case guard.Last() == "PreAuthorize":
		test, rest, _ := strings.Cut(strings.ReplaceAll(guard.Arg(0).Text, " or hasRole(", ","), "(")
		if kind = words.Get(test, "@guards"); strings.Count(rest, "(") > 0 || kind == "" {
			return nil
		}
		var named []expr
		for name := range strings.FieldsFuncSeq(rest, func(r rune) bool { return strings.ContainsRune("'\", )", r) }) {
			named = append(named, guard.Env.Expr(guard.Derive(tree.String, name)))
		}
		return pick(kind == "login", []claim{anonymous}, lacking(kind, named...))
	case kind == "login" && guard.Last() == "Authorize":
		roles := guard.Field("Roles").Or(pick(guard.Arg(0).EnumOf().Exists(), guard.Arg(0), guard.Kid(-1)))
		return pick(roles.Exists(), lacking("role", roles), []claim{anonymous})
	case kind == "login" && !guard.Field("optional").IsTrue() &&
		(guard.Last() != "AuthGuard" || guard.Arg(0).Text != "anonymous" && !guard.Arg(0).Is(tree.List)):
		return []claim{anonymous}
	case kind == "staff":
		return []claim{caller("be", true, "a member of staff")}
	case kind == "role" || kind == "permission":
		return lacking(kind, append(guard.Args(), guard.Arg(0).Items()...)...)
	}
	return nil
}

// accessNames returns the roles or permissions that some expressions name.
func accessNames(given []expr) (names []string) {
	for _, e := range given {
		if text, ok := e.Literal(); ok {
			for name := range strings.SplitSeq(text, ",") {
				names = append(names, words.Code(strings.TrimSpace(name)))
			}
		} else if e.Is(tree.Member) {
			names = append(names, words.Code(e.Text))
		}
	}
	return names
}

// securityRule is one line of Spring Security's configuration: requestMatchers(GET, "/a/**").hasRole("ADMIN").
type securityRule struct{ matcher, demand expr }

// securityRules returns the rules of a program that has just one chain of them, all with paths that are known.
func securityRules(p *program.Program) (rules []securityRule) {
	for _, f := range p.Functions {
		var own []securityRule
		f.Walk(func(e expr) {
			if e.Language() == tree.Java && words.In(e.Receiver().Last(), "antMatchers requestMatchers mvcMatchers anyRequest") &&
				e.Receiver().Is(tree.Call) {
				own = append(own, securityRule{e.Receiver(), e})
			}
		})
		if len(own) > 0 && len(rules) > 0 {
			return nil
		}
		// A chain of calls is met from its end, and statements from their start.
		slices.SortStableFunc(own, func(a, b securityRule) int {
			return cmp.Or(cmp.Compare(a.demand.End, b.demand.End), len(a.demand.Chain())-len(b.demand.Chain()))
		})
		rules = append(rules, own...)
	}
	for _, rule := range rules {
		if slices.ContainsFunc(rule.matcher.Args(), func(arg expr) bool { return arg.Value() == nil && len(entry.MethodsIn(arg)) == 0 }) {
			return nil
		}
	}
	return rules
}

func (rule securityRule) matches(e *entry.Entry) bool {
	methods, hasPaths := entry.MethodsIn(rule.matcher.Arg(0)), false
	if e.Kind != entry.Route || e.At.Language() != tree.Java || len(methods) > 0 && methods[0] != e.Method {
		return false
	}
	// A rule speaks of the path within the application.
	path := cmp.Or(strings.TrimPrefix(e.Path, strings.TrimSuffix(e.At.Env.File.Paths[tree.ContextPath], "/")), "/")
	for _, arg := range rule.matcher.Args() {
		for _, item := range append(arg.Items(), arg) {
			pattern, isPath := item.Literal()
			if matched, _ := doublestar.Match(parameters().ReplaceAllString(pattern, "*"), path); matched {
				return true
			}
			hasPaths = hasPaths || isPath
		}
	}
	return !hasPaths
}

var parameters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^}]*\}`) })
