package structure

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func missingID() *lint.Rule {
	return structured(&lint.Rule{
		Name: "missing-id", Category: diag.Fields,
		Summary:   "All requirements have an ID",
		Rationale: "Criteria, dependencies, tests and reviews all point at a requirement by its ID. Titles get reworded; IDs stay.",
		Bad:       requirement + "\n### Lock the lid\n\n**Priority:** Must\n\n" + lock,
		Good:      requirement + lockID + "**Priority:** Must\n\n" + lock,
		Requirement: func(p *lint.Pass, r *spec.Requirement) {
			if r.ID.Empty() {
				p.Report(diag.Finding{
					Span: r.Heading, Message: called(r) + " has no ID",
					Help: fmt.Sprintf(`start the heading with an ID, as in "%s: …"`, exampleID(r)),
				})
			}
		},
	}, diag.Error, diag.Off)
}

// exampleID returns the ID that a requirement most likely should have, or else the form of one.
func exampleID(r *spec.Requirement) string {
	if id, ok := spec.ParseID(strings.ReplaceAll(r.ID.Plain, " ", "")); ok && hasStandardPrefix(id) {
		return strings.ToUpper(id.Prefix) + "-" + id.Number
	}
	if id := impliedID(r); id != "" {
		return id
	}
	return standardPrefix(r) + "-n"
}

func malformedID() *lint.Rule {
	return structured(&lint.Rule{
		Name: "malformed-id", Category: diag.Fields,
		Summary: "All requirement IDs follow the scheme",
		Rationale: "An ID that is spelt in its own way is missed by every search for it. " +
			"The scheme is FR-n and NFR-n, unless the setting `id-pattern` gives a regular expression.",
		Bad: requirement + "\n### FR2: Lock the lid\n\n" + lock, Good: requirement + lockID + lock,
		Document: checkIDForms,
	}, diag.Error, diag.Off)
}

func checkIDForms(p *lint.Pass) {
	ids := schemeOf(p)
	if ids.foreign != nil || !slices.ContainsFunc(p.Doc.Requirements, hasID) {
		p.Skip()
	}
	for _, r := range p.Doc.Requirements {
		if !hasID(r) || ids.accepts(r.ID.Plain) {
			continue
		}
		f := diag.Finding{
			Span: r.ID.Whole(), Requirement: r.ID.Plain, Message: english.Quote(r.ID.Plain) + " is not a well-formed ID", Found: r.ID.Plain,
		}
		switch {
		case ids.pattern != nil:
			f.Expected, f.Help = "a match for "+ids.pattern.String(), "change the ID, or the setting id-pattern"
		case ids.foreign != nil:
			f.Expected, f.Help = "an ID like "+ids.foreign.ID.Plain, "number it as the other requirements are"
		default:
			f.Expected, f.Help = "FR-n or NFR-n", "write "+exampleID(r)+", or allow other IDs with the setting id-pattern"
		}
		p.Report(f)
	}
}

func hasID(r *spec.Requirement) bool { return !r.ID.Empty() }

func idScheme() *lint.Rule {
	return structured(&lint.Rule{
		Name: "id-scheme", Category: diag.Fields,
		Summary: "The file uses the agreed ID scheme",
		Rationale: "A file that numbers its requirements in another way throughout is read as usual, and gets this one finding. " +
			"Setting `id-pattern` makes that scheme the agreed one, and has each ID checked against it.",
		Bad: "### REQ-001: Stop the drum\n\n" + statement, Good: requirement,
		Document: func(p *lint.Pass) {
			r := schemeOf(p).foreign
			if r == nil {
				if p.Settings.IDPattern != nil || !slices.ContainsFunc(p.Doc.Requirements, hasID) {
					p.Skip()
				}
				return
			}
			p.Report(diag.Finding{
				Span: r.ID.Whole(), Message: fmt.Sprintf("this file numbers its requirements like %s, not FR-n and NFR-n", r.ID.Plain),
				Help: fmt.Sprintf("to allow that, add the setting id-pattern: '%s'", patternFor(p.Doc)),
			})
		},
	}, diag.Warning, diag.Off)
}

// patternFor returns a regular expression that the document's IDs match.
func patternFor(doc *spec.Document) string {
	var prefixes []string
	number := `\d+`
	for _, r := range doc.Requirements {
		if id, ok := spec.ParseID(r.ID.Plain); ok {
			prefixes = append(prefixes, regexp.QuoteMeta(id.Prefix+id.Separator))
			if strings.Trim(id.Number, "0123456789") != "" {
				number = `[\d.]+[a-zA-Z]?`
			}
		}
	}
	slices.Sort(prefixes)
	switch prefixes = slices.Compact(prefixes); {
	case len(prefixes) == 1:
		return "^" + prefixes[0] + number + "$"
	case len(prefixes) > 6:
		return `^[\w.-]+` + number + "$"
	}
	return "^(" + strings.Join(prefixes, "|") + ")" + number + "$"
}

// idKey identifies a requirement in a set.
type idKey struct {
	id string
	// within is the document, for names that mean nothing outside it, such as Kiro's "1.2" and a Spec Kit feature's FR-001.
	within *spec.Document
}

func keyOf(doc *spec.Document, id string) idKey {
	if isBareNumber(id) || doc.Layout == spec.SpecKit && path.Base(doc.File.Path) == "spec.md" {
		return idKey{spec.IDKey(id), doc}
	}
	return idKey{id: spec.IDKey(id)}
}

func repeatedID() *lint.Rule {
	return &lint.Rule{
		Name: "repeated-id", Category: diag.Fields, Severity: diag.Error,
		Summary: "All requirements have unique IDs",
		Rationale: "A test or a dependency that names a repeated ID could mean either requirement. FR-1 and FR-001 are one " +
			"ID, and an OpenSpec requirement is known by its name. IDs are compared across a whole set of files, except that " +
			"each Kiro or Spec Kit feature has its own numbers.",
		Bad: "FR-1: " + statement + "FR-1: " + lock, Good: "FR-1: " + statement + "FR-2: " + lock,
		Set: func(passes []*lint.Pass) {
			first := make(map[idKey]diag.Related, countRequirements(passes))
			for _, p := range passes {
				checkRepeatedIDs(p, first)
			}
		},
	}
}

func countRequirements(passes []*lint.Pass) (n int) {
	for _, p := range passes {
		n += len(p.Doc.Requirements)
	}
	return n
}

func checkRepeatedIDs(p *lint.Pass, first map[idKey]diag.Related) {
	doc, judged := p.Doc, false
	var found []diag.Finding
	follows := 0 // the number of IDs in a row that were repeated
	repeats := func(key idKey, name source.Text, what, shown, help string) bool {
		earlier, seen := first[key]
		if judged = true; !seen {
			first[key], follows = diag.Related{File: doc.File, Span: name.Whole(), Message: "first used here"}, 0
			return false
		}
		// Where the numbering starts again, that is one slip.
		if follows++; follows > 1 && what == "the ID" && !p.Profile.Strict {
			last := &found[len(found)-1]
			last.Message = fmt.Sprintf("the %d IDs from %s to %s are used more than once", follows, last.Requirement, shown)
			if first, _ := spec.ParseID(last.Requirement); !strings.HasPrefix(shown, first.Prefix) {
				last.Message = fmt.Sprintf("%d IDs, from %s on, are used more than once", follows, last.Requirement)
			}
			last.Help, last.Point = "give each of these an ID of its own, or delete the copy", p.PointOfFile()
			if (doc.Layout == spec.Freeform || path.Base(doc.File.Path) == "bugfix.md") && isBareNumber(shown) ||
				doc.Layout == spec.Freeform && shown == last.Requirement { // each section counts its own list
				last.Severity = diag.Info
			}
			return true
		}
		found = append(found, diag.Finding{
			Span: name.Whole(), Requirement: name.Plain, Message: what + " " + shown + " is used more than once",
			Help: help, Related: []diag.Related{earlier}, Point: pointOfRepeat(p),
		})
		return true
	}
	// The items of a Kiro requirement whose number is repeated all repeat too, for the one cause.
	repeatedGroups := map[*spec.Group]bool{}
	for _, group := range doc.Groups {
		if doc.Layout == spec.Kiro && !group.ID.Empty() {
			repeatedGroups[group] = repeats(idKey{"group " + spec.IDKey(group.ID.Plain), doc}, group.ID,
				"the number", group.ID.Plain, "give this requirement a number of its own")
		}
	}
	follows = 0
	for _, r := range slices.Concat(doc.Requirements, doc.Supporting) {
		switch {
		case repeatedGroups[r.Group], doc.Layout == spec.OpenSpec && r.Statement == nil && len(r.Criteria) == 0:
		case hasID(r):
			repeats(keyOf(doc, r.ID.Plain), r.ID, "the ID", r.ID.Plain, "give this requirement an ID of its own")
		case doc.Layout == spec.OpenSpec && !r.Title.Empty():
			repeats(idKey{r.Delta + " " + r.Title.Plain, doc}, r.Title, "the name",
				english.Quote(r.Title.Plain), "rename this requirement, or merge the two")
		}
	}
	for _, f := range found {
		p.Report(f)
	}
	if doc.Layout == spec.Kiro && doc.Markdown {
		checkTypedNumbers(p)
	}
	if !judged {
		p.Skip()
	}
}

// pointOfRepeat makes one point of the names that an OpenSpec file repeats, as it does when a change is applied twice.
func pointOfRepeat(p *lint.Pass) string {
	if p.Doc.Layout != spec.OpenSpec {
		return ""
	}
	return p.PointOfFile()
}

// checkTypedNumbers reports an item typed with the number of the one before it. Markdown counts on, so from there a task that
// cites the typed number and a reader who sees the shown one mean two items. A list that is typed "1." throughout is a style.
func checkTypedNumbers(p *lint.Pass) {
	typed := func(r *spec.Requirement) string { return strings.TrimRight(p.Doc.File.Slice(r.ID.Whole()), ".)") }
	all := p.Doc.Requirements
	for i := 1; i < len(all); i++ {
		r, before := all[i], all[i-1]
		if r.Group == nil || r.Group != before.Group || r.ID.Plain == before.ID.Plain {
			continue
		}
		number := typed(r)
		if number != typed(before) || number == "1" || before.ID.Plain != r.Group.ID.Plain+"."+number {
			continue
		}
		p.Report(diag.Finding{
			Span: r.ID.Whole(), Severity: diag.Warning, Requirement: r.ID.Plain,
			Message: fmt.Sprintf("this item is typed with the number of %s, but Markdown shows it as %s", before.ID.Plain, r.ID.Plain),
			Help:    "number the items from here on in order, and check the tasks that cite them",
			Related: []diag.Related{{File: p.Doc.File, Span: before.ID.Whole(), Message: "first used here"}},
		})
	}
}
