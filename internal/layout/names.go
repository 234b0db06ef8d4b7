package layout

import (
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/spec"
)

// Fields that only the exports of requirements tools have.
const (
	// kindField says whether a row is a requirement, a heading or a remark.
	kindField spec.Field = 128 + iota
	// headingField holds a heading's text, in a row that has no statement.
	headingField
)

// ColumnField is spec.FieldOf with the names that DOORS, Polarion, Jira and the like use.
func ColumnField(name string) spec.Field {
	name = bareName(name)
	if name == "#" {
		return spec.IDField
	}
	key := keyOf(name)
	switch key {
	case "uid", "puid", "iepuid", "foreignid", "objectidentifier", "objectid", "absolutenumber", "issuekey", "reference", "req",
		"requirementno", "requirementref", "requirementreference", "requirementkey", "requirementidentifier", "uniqueid", "itemid":
		return spec.IDField
	case "objecttext", "primarytext", "content", "reqtext", "shallstatement", "functionalrequirement", "systemrequirement",
		"softwarerequirement", "userrequirement", "anforderung", "exigence", "requisito":
		return spec.StatementField
	case "objectheading", "chaptername", "heading":
		return headingField
	case "type", "objecttype", "ieobjecttype", "artifacttype", "artefacttype", "itemtype", "requirementtype", "workitemtype", "issuetype":
		return kindField
	case "ieivvmethod", "ivvmethod", "vvmethod", "verificationapproach", "verificationtype", "verifmethod":
		return spec.VerificationField
	case "fitcriterion", "fitcriteria":
		return spec.CriteriaField
	case "objectshorttext":
		return spec.TitleField
	}
	return spec.FieldOf(name)
}

// bareName drops what tools and people put around a name: "Custom field (Requirement ID)", "Priority: high or low".
func bareName(name string) string {
	name = strings.TrimPrefix(strings.TrimSpace(name), "ReqIF.")
	if inner, ok := strings.CutPrefix(name, "Custom field ("); ok {
		return strings.TrimSuffix(inner, ")")
	}
	name, _, _ = strings.Cut(name, ":")
	return strings.TrimSpace(name)
}

// keyOf returns the letters of a name in lower case.
func keyOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name[:min(len(name), 80)])
}

// statementRank says how surely a name is that of the statement column. It is negative for a column that only
// quotes or discusses requirements.
func statementRank(name string) int {
	key := keyOf(bareName(name))
	switch field := ColumnField(name); {
	case field == spec.StatementField && strings.HasPrefix(key, "ears"):
		return 4
	case field == spec.StatementField && (key == "description" || key == "specification" || key == "content"):
		return 1
	case field == spec.StatementField && key == "text":
		return 2
	case field == spec.StatementField:
		return 3
	case field == spec.TitleField, field == spec.StoryField, field == spec.CriteriaField:
		return 0
	case field != spec.OtherField || isAsideColumn(key) || isAsideName(name):
		return -1
	}
	return 0
}

func isAsideColumn(key string) bool {
	for _, word := range [...]string{"rationale", "justification", "comment", "note", "finding", "suggest", "expected", "original",
		"verif"} {
		if strings.Contains(key, word) {
			return true
		}
	}
	return false
}

// idRank says how surely a name is that of the ID column: a row number or a tracker's key gives way to a real ID.
func idRank(name string) int {
	key := keyOf(bareName(name))
	switch {
	case ColumnField(name) != spec.IDField:
		return 0
	case strings.HasPrefix(key, "req"), strings.HasSuffix(key, "puid"):
		return 5
	case strings.Contains(key, "id"):
		return 4
	}
	return 2
}

// rowKind is what a row or record says that it is.
type rowKind uint8

// The kinds.
const (
	otherRow rowKind = iota
	testRow
	headingRow
	remarkRow
)

// kindOfRow reads the value of a Type column, or the name of a record's type.
func kindOfRow(name string) rowKind {
	switch strings.TrimSuffix(strings.TrimSuffix(keyOf(name), "type"), "object") {
	case "heading", "headline", "header", "section", "chapter", "folder", "title", "document":
		return headingRow
	case "information", "info", "informational", "informative", "comment", "note", "remark", "text", "glossary", "figure", "usecase":
		return remarkRow
	case "test", "testcase", "tc", "story", "userstory":
		return testRow
	}
	return otherRow
}

func isMethod(text string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	switch keyOf(word) {
	case "test", "inspection", "analysis", "demonstration":
		return true
	}
	return false
}
