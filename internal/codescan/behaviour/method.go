package behaviour

import (
	"slices"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// byMethod gives a route that takes any method one entry point for each that its handler tells apart. whole leads back to the route.
func byMethod(entries []*entry.Entry) (parts []*entry.Entry, whole map[*entry.Entry]*entry.Entry) {
	whole = map[*entry.Entry]*entry.Entry{}
	for _, e := range entries {
		tested := slices.DeleteFunc(entry.TestedMethods(pick(e.Method == "ANY", e.Handler, e.At.Kid(-1))), func(method string) bool {
			return method == "OPTIONS" || method == "HEAD"
		})
		if len(tested) == 0 {
			parts = append(parts, e)
		}
		for _, method := range tested {
			part := *e
			part.Method, part.Name = method, method+" "+e.Path
			parts, whole[&part] = append(parts, &part), e
		}
	}
	return parts, whole
}

// otherMethods states the 405 with which a handler that tells methods apart answers the rest.
func (r *reader) otherMethods(parts []*entry.Entry, whole map[*entry.Entry]*entry.Entry) {
	for i, part := range parts {
		e := whole[part]
		if e == nil || i > 0 && whole[parts[i-1]] == e {
			continue
		}
		if refusal := e.Handler.Find(func(k expr) bool { return k.Is(tree.Call) && r.statusOfCall(k) == 405 }); refusal.Exists() {
			w := &walker{reader: r, entry: e}
			other := says(exact, words.Name{"request", "method"}, "be", true, words.Or(entry.TestedMethods(e.Handler)))
			f := w.find([]claim{other}, refusal, e.Handler)
			f.response, f.refusal = "reject "+target+" with status 405", true
			r.keep(f)
		}
	}
}
