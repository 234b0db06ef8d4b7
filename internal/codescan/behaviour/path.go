package behaviour

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
)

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

// subject returns the record that a route's only parameter picks: "loan" for /loans/{id}/renew. It is nil for any other route.
func (w *walker) subject() words.Name {
	before, after, _ := strings.Cut(w.entry.Path, "/{")
	if name := plain(path.Base(before)); name.Plural() && after != "" && !strings.Contains(after, "{") {
		return name.Singular()
	}
	return nil
}

// pathWords returns the words of an entry point's path, each also in the singular.
func pathWords(e *entry.Entry) (all words.Name) {
	for _, segment := range segments(e) {
		all = slices.Concat(all, segment, segment.Singular())
	}
	return all
}

// keyOf returns what a route's path picks a record by: "ID" for the loan of /loans/{id}/renew. It is "" if the path picks none.
func keyOf(e *entry.Entry, record words.Name) string {
	isAbout := false
	all := strings.Split(e.Path, "/")
	for i, segment := range all {
		name := words.Split(segment)
		if !strings.HasPrefix(segment, "{") {
			// A verb may stand between the two, as in /posts/like/{id}.
			isAbout = sameRecord(name, record) || isAbout && !name.Plural() && (words.IsVerb(name.First()) || name.Has("admin"))
			continue
		}
		// In /cart/{itemId} and /cars/{make}/{model}, the parameter does not pick the record before it.
		isNamed := len(name) > 1 && strings.HasPrefix(record.Last(), name.Singular()[len(name)-2])
		isOther := len(name) > 1 && name.Last() == "id" && name[0] != "sub" || i+1 < len(all) && strings.HasPrefix(all[i+1], "{")
		if isAbout && !isOther || isNamed {
			key := name.Without(strings.Join(record, " "))
			spelt := pick(isPlainField(strings.Join(key, "_")), key.String(), words.Code(strings.Trim(segment, "{}")))
			return pick(words.In(key.Last(), "id pk uid uuid"), "ID", spelt)
		}
		isAbout = false
	}
	return ""
}

// sameRecord reports whether two names end in the same noun.
func sameRecord(a, b words.Name) bool {
	return len(a) > 0 && len(b) > 0 && (a.Singular().Last() == b.Singular().Last() || a.Singular().Key() == b.Singular().Key())
}

// holder returns the record that a route's path picks before it comes to another: "post" for the comments of /posts/{id}/comments.
func holder(e *entry.Entry, record words.Name) words.Name {
	for _, segment := range slices.Backward(segments(e)) {
		if !sameRecord(segment, record) && plain(segment.Key()) != nil && keyOf(e, segment.Singular()) != "" && segment.Plural() {
			return segment.Singular()
		}
	}
	return nil
}

// isPathAndBody reports whether two values are the ID in a route's path, and the ID in the object that its handler is sent.
func (w *walker) isPathAndBody(key, field expr) bool {
	isParameter := func(e expr) bool {
		d := e.Definition()
		return e.Is(tree.Name) && d != nil && d.Param > 0 && e.Env.Function == w.entry.Handler.Function()
	}
	return strings.Contains(w.entry.Path, "{"+key.Text+"}") && isParameter(key) && words.Split(field.Last()).Last() == "id" &&
		isParameter(field.Receiver().Or(field.Kid(0))) && !isCallerID(field)
}
