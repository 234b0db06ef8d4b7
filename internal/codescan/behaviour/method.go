package behaviour

import (
	"slices"

	"github.com/earsmith/earsmith/internal/codescan/entry"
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
