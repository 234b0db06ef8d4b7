package layout

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// isSpec tells a specification from the other files of a repository that say "shall".
func (r *reader) isSpec() bool {
	doc := r.doc
	other := IsOtherName(doc.File.Path)
	switch {
	case r.sheet || r.listsRequirements && !r.isTemplate():
		return r.listsRequirements
	case r.isTemplate() || r.quotesRequirements():
		return false
	case len(doc.Requirements) == 0:
		return !other && r.hasLostItsRequirements()
	case doc.Layout != spec.Freeform && doc.Layout != spec.Table:
		named := !other || r.isCalledSpec() || doc.Layout == spec.OpenSpec && !isReadme(doc.File.Path) && slices.ContainsFunc(doc.Requirements, hasScenario)
		return named && (!r.teaches() || len(doc.Requirements) > 4*r.legends())
	case other && (isReadme(doc.File.Path) || !r.isCalledSpec() || r.numbered() < 3) || r.instructsAgents():
		return false
	}
	return r.hasRequirementsOfItsOwn() && !r.isGuide() && (r.numbered() > 0 || !isLegalText(r.file.Text)) && !r.mayBeContract()
}

func hasScenario(q *spec.Requirement) bool { return len(q.Criteria) > 0 }

// mayBeContract reports an office document whose clauses have only outline numbers, and that nothing calls a specification.
func (r *reader) mayBeContract() bool {
	hasPrefix := func(q *spec.Requirement) bool { return !q.ID.Empty() && ascii.IsLetter(q.ID.Plain[0]) }
	announces := func(s spec.Section) bool {
		kind, named := strings.CutSuffix(strings.ToLower(withoutNumber(s.Title.Plain)), "requirements")
		return s.Kind == spec.FunctionalSection ||
			named && slices.Contains([]string{"", "system ", "software ", "specific ", "product ", "user "}, kind)
	}
	return r.file.Composed() && !r.isCalledOrNamedSpec() && !slices.ContainsFunc(r.doc.Requirements, hasPrefix) &&
		!slices.ContainsFunc(r.doc.Sections, announces)
}

// hasLostItsRequirements reports a specification of which nothing could be read. It must not pass by being skipped.
func (r *reader) hasLostItsRequirements() bool {
	doc := r.doc
	if doc.Layout == spec.Freeform {
		return len(doc.Unread) > 0 && r.isCalledOrNamedSpec() && !r.teaches() && !r.instructsAgents()
	}
	return len(doc.Unread)+len(doc.Groups)+len(doc.Removed)+len(doc.Renamed) > 0 || doc.Layout == spec.Canonical
}

// quotesRequirements knows Spec Kit's checklists/requirements.md and Kiro's traceDb.md, which repeat the statements beside them.
func (r *reader) quotesRequirements() bool {
	return containsAny(r.doc.Title.Plain, "Specification Quality Checklist", "Requirements Quality Checklist", "TRACEABILITY DB") ||
		strings.Contains(r.doc.Title.Plain, "Checklist") && path.Base(path.Dir(r.file.Path)) == "checklists"
}

func isReadme(file string) bool { return strings.Contains(fileWords(file), " readme ") }

// isCalledSpec reports whether the title says that the file is a specification.
func (r *reader) isCalledSpec() bool { return CallsSpec(r.doc.Title.Plain) }

// CallsSpec reports whether a title names requirements or a specification.
func CallsSpec(title string) bool {
	title = strings.ToLower(title)
	return namesRequirements(title) || strings.Contains(title, "specification")
}

func (r *reader) isCalledOrNamedSpec() bool {
	return r.isCalledSpec() || containsAny(fileWords(r.doc.File.Path), " requirement", " reqs ", " srs ", " spec ", " specs ",
		" specification")
}

// instructsAgents knows a coding agent's commands and skills by their folder or front matter.
func (r *reader) instructsAgents() bool {
	folder := "/" + path.Dir(r.file.Path) + "/"
	return containsAny(folder, "/.claude/", "/.cursor/", "/.github/", "/.specify/", "/steering/", "/agents/", "/skills/") &&
		containsAny(folder, "/commands/", "/skills/", "/rules/", "/prompts/", "/memory/", "/steering/") &&
		!strings.Contains(folder, "/specs/") ||
		slices.ContainsFunc(r.outline.Fields, func(f outline.Field) bool {
			return hasWord(f.Name, "tools", "allowed-tools", "argument-hint", "globs", "applyTo", "inclusion")
		})
}

// fileWords returns the words of a file's name in lower case, with a space before and after each.
func fileWords(file string) string {
	base := path.Base(file)
	words := strings.FieldsFunc(strings.ToLower(strings.TrimSuffix(base, path.Ext(base))),
		func(r rune) bool { return !unicode.IsLetter(r) })
	return " " + strings.Join(words, " ") + " "
}

// IsOtherName reports whether a file's name says that it is something other than a specification.
func IsOtherName(file string) bool {
	name := fileWords(file)
	if containsAny(name, " spec ", " specs ", " specification ", " requirements ", " srs ") {
		return false
	}
	words := strings.Fields(name)
	if n := len(words); n > 1 && len(words[n-1]) == 2 {
		words = words[:n-1] // a language, as in guide.ja.md
	}
	return otherFilePhrases.in(name) || len(words) > 0 &&
		(otherFileFirst.has(words[0]) && len(words) <= 3 ||
			otherFileLast.has(words[len(words)-1]))
}

// IsDerivedName reports whether a file's name says that its requirements are another's, as in a traceability matrix.
func IsDerivedName(file string) bool {
	name := fileWords(file)
	return strings.Contains(strings.TrimSpace(name), " ") && derivedFiles.in("^"+name+"$")
}

// IsSideFolder reports whether a folder's name says that it holds samples or old copies.
func IsSideFolder(base string) bool {
	return sideFolders.has(strings.Trim(base, "_.")) || containsAny(strings.ToLower(base), "(archived)", "-archive", "_archive")
}

// isLegalText knows a licence or contract by the phrases that such texts share.
func isLegalText(src string) bool {
	lower := strings.ToLower(strings.Join(strings.Fields(src[:min(len(src), 64<<10)]), " "))
	count := 0
	for _, phrase := range legalPhrases.all() {
		count += oneIf(strings.Contains(lower, phrase))
	}
	return count >= 3
}

// isTemplate reports a file that is named so, or whose statements are mostly blanks to fill in.
func (r *reader) isTemplate() bool {
	file, requirements := "/"+strings.ToLower(r.doc.File.Path), r.doc.Requirements
	isBlank := func(q *spec.Requirement) bool {
		return q.Statement != nil && (isLegend(q.Statement.Text.Plain) || strings.Contains(q.Statement.Text.Plain, "{{"))
	}
	isBare := func(q *spec.Requirement) bool { return q.Statement == nil || isBlank(q) }
	if strings.Contains(file, "template") && (strings.HasSuffix(fileWords(file), " template ") ||
		strings.Contains(file, "/templates/") && !strings.Contains(file, "/specs/templates/")) {
		return len(requirements) == 0 || slices.ContainsFunc(requirements, isBare) || strings.ContainsAny(r.doc.Title.Plain, "[{<") ||
			r.legends() > 1
	}
	return containsAny(r.doc.Title.Plain, "[FEATURE", "{{") ||
		len(requirements) > 1 && !slices.ContainsFunc(requirements, func(q *spec.Requirement) bool { return !isBlank(q) })
}

// teaches reports a title such as that of a text about writing requirements.
func (r *reader) teaches() bool {
	title := " " + strings.ToLower(r.doc.Title.Plain) + " "
	if containsAny(title, " specification: ", " requirements document", "(ears") || path.Base(r.doc.File.Path) == "spec.md" {
		return false
	}
	// "Reviewing your requirements" is about a specification, and "Billing requirements" is one.
	if words := strings.Fields(title); len(words) > 2 && strings.HasSuffix(words[0], "ing") &&
		hasWord(words[1], "a", "an", "the", "your") &&
		hasWord(words[len(words)-1], "specification", "specifications", "requirement", "requirements") {
		return true
	}
	// The word may as well name a product, such as a "Reference voltage" or a "Tour guide", whose statements have IDs.
	ownStatements := r.numbered() > 1 && !strings.Contains(title, " ears ")
	return teachingTitles.in(title) && !ownStatements ||
		strings.Contains(title, "ears") && containsAny(title, " format", " syntax", " pattern", " notation", " rules", " authoring",
			" introduction")
}

// legends counts the lines and cells that show an EARS template, in code too.
func (r *reader) legends() int {
	count := 0
	see := func(text string) {
		count += oneIf(containsAny(text, "shall", "SHALL") && isLegend(strings.ReplaceAll(strings.ReplaceAll(text, "`", ""), `"`, "")))
	}
	for i := range r.blocks {
		for _, line := range r.blocks[i].lines() {
			see(line)
		}
		for _, row := range r.blocks[i].of.Rows {
			for k := range row.Cells {
				see(row.Cells[k].Plain)
			}
		}
	}
	return count
}

// isGuide reports a text whose statements are examples.
func (r *reader) isGuide() bool {
	legends, numbered, lessons := r.legends(), r.numbered(), 0
	for _, section := range r.doc.Sections {
		lessons += oneIf(lessonHeadings.in(strings.ToLower(section.Title.Plain)))
	}
	shown := legends + r.examples
	return r.teaches() && (4*shown >= len(r.doc.Requirements) || numbered == 0 && r.share() < 1.0/3) ||
		legends > 2 && lessons > 1 && 4*shown >= len(r.doc.Requirements) ||
		numbered == 0 && shown > 1 && 2*shown >= len(r.doc.Requirements)
}

func (r *reader) numbered() int {
	count := 0
	for _, q := range r.doc.Requirements {
		count += oneIf(!q.ID.Empty())
	}
	return count
}

// hasRequirementsOfItsOwn is false for prose that happens to say "shall" or "must" now and then.
func (r *reader) hasRequirementsOfItsOwn() bool {
	shall, numbered := 0, 0
	for _, q := range r.doc.Requirements {
		if q.Statement != nil {
			// A list of words runs on for longer than any sentence.
			isShall := looksLikeEARS(q.Statement.Text.Plain) && (!q.ID.Empty() || strings.Count(q.Statement.Text.Plain, " ") < 200)
			shall += oneIf(isShall)
			numbered += oneIf(!q.ID.Empty() && !isOtherKind(q.ID.Plain) && (isShall || isRequirementKind(q.ID.Plain)))
		}
	}
	called := r.isCalledOrNamedSpec()
	// A minor heading speaks only for what stands under it.
	announced := r.announced || slices.ContainsFunc(r.doc.Sections, func(s spec.Section) bool {
		return s.Level <= 2 && namesRequirements(strings.ToLower(s.Title.Plain))
	})
	return numbered > 1 && r.share() > 1.0/8 || (called || announced) && (numbered > 0 || shall > 1) ||
		called && shall > 0 && r.share() > 1.0/8 || shall > 0 && r.share() > 1.0/3 || called && r.doc.Section(spec.FunctionalSection) != nil
}

// share returns the part of the document that its requirements take up.
func (r *reader) share() float64 {
	stated, whole := 0, 1
	for _, q := range r.doc.Requirements {
		stated += q.Span.End - q.Span.Start
	}
	for i := range r.blocks {
		whole += r.blocks[i].span.End - r.blocks[i].span.Start + 1
	}
	return float64(stated) / float64(whole)
}
