package entry

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

// describedRoutes adds the operations of OpenAPI descriptions. To one that the code is known to serve it only gives its summary.
func (f *finder) describedRoutes() {
	served := map[string]*Entry{}
	for _, e := range f.entries {
		// The description may leave out any of the path's first parts.
		for rest, more := shape(e.Path), e.Kind == Route; more; _, rest, more = strings.Cut(rest, "/") {
			served[e.Method+" "+strings.TrimPrefix(rest, "/")] = e
		}
	}
	hasOwn := len(served) > 0
	descriptions := slices.DeleteFunc(slices.Clone(f.Functions), func(d *program.Function) bool { return d.File.Language != tree.OpenAPI })
	for _, function := range descriptions {
		first, shared := len(f.entries), 0
		whole := function.Self().Kid(0)
		base := whole.Field("basePath").Text
		if server, err := url.Parse(whole.Field("servers").Kid(0).Field("url").Text); err == nil && !strings.Contains(server.Path, "{") {
			base = cmp.Or(base, server.Path)
		}
		for _, path := range whole.Field("paths").Parts() {
			for _, operation := range Referred(path.Kid(0)).Parts() {
				e := &Entry{Method: strings.ToUpper(operation.Text), Path: normalPath(base + "/" + path.Text), At: operation,
					Handler: operation.Kid(-1)}
				e.Name, e.Help = e.Method+" "+e.Path,
					cmp.Or(operation.Kid(0).Field("summary").Text, operation.Kid(0).Field("description").Text)
				key := e.Method + " " + shape(normalPath(path.Text))[1:]
				if known := served[key]; known != nil {
					known.Help, shared = cmp.Or(known.Help, e.Help), shared+1
				} else if words.In(e.Method, "GET POST PUT PATCH DELETE") {
					served[key], f.entries = e, append(f.entries, e)
				}
			}
		}
		// One among several, of which the code serves little, is that of a service which the program calls.
		added := f.entries[first:]
		for _, e := range added {
			e.Unsure = hasOwn && len(descriptions) > 1 && shared < len(added)
		}
	}
}

// shape returns a path without the names of its parameters.
func shape(path string) string {
	parts := strings.Split(path, "/")
	for i, part := range parts {
		if strings.HasPrefix(part, "{") {
			parts[i] = "{}"
		}
	}
	return strings.Join(parts, "/")
}

// Referred returns the part of an OpenAPI description that a $ref stands for, or else the object itself.
// A reference to another file is not followed.
func Referred(e program.Expr) program.Expr {
	const longest = 8
	for range longest {
		pointer, isLocal := strings.CutPrefix(e.Field("$ref").Text, "#/")
		if !isLocal {
			break
		}
		e = e.Env.Top().Self().Kid(0)
		for key := range strings.SplitSeq(pointer, "/") {
			e = e.Field(strings.NewReplacer("~1", "/", "~0", "~").Replace(key))
		}
	}
	return e
}
