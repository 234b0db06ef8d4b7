package spec

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/source/ascii"
)

// Priority is a MoSCoW priority, spelt as earsmith writes it.
type Priority string

// The priorities.
const (
	Must   Priority = "Must"
	Should Priority = "Should"
	Could  Priority = "Could"
	Wont   Priority = "Won't"
)

// Priorities lists the priorities, highest first.
func Priorities() []Priority { return []Priority{Must, Should, Could, Wont} }

// ParsePriority reads a priority in any case, with or without "Have" or a remark in brackets.
func ParsePriority(text string) (Priority, bool) {
	var buffer [nameSize]byte
	switch string(appendName(buffer[:0], text)) {
	case "must", "musthave":
		return Must, true
	case "should", "shouldhave":
		return Should, true
	case "could", "couldhave":
		return Could, true
	case "wont", "wonthave", "wonthavethistime", "willnot", "willnothave":
		return Wont, true
	}
	return "", false
}

// SectionKindOf returns the section that a heading names, whatever its case, numbering and emoji.
func SectionKindOf(heading string) SectionKind {
	var buffer [nameSize]byte
	switch string(appendName(buffer[:0], Unnumbered(heading))) {
	case "context", "backgroundandcontext", "contextandbackground", "backgroundcontext", "contextbackground",
		"businesscontext", "projectcontext", "systemcontext":
		return ContextSection
	case "problemstatement", "problem", "theproblem", "problemdescription", "problemdefinition", "statementoftheproblem":
		return ProblemSection
	case "functionalrequirements", "functionalrequirement", "functional", "functionalreqs":
		return FunctionalSection
	case "nonfunctionalrequirements", "nonfunctionalrequirement", "nonfunctional", "nonfunctionalreqs", "nfr", "nfrs",
		"qualityrequirements", "qualityattributes":
		return NonFunctionalSection
	case "dependencies", "dependency", "requirementdependencies", "dependencygraph", "dependenciesandassumptions",
		"dependenciesassumptions", "assumptionsanddependencies", "assumptionsdependencies", "dependenciesandconstraints",
		"dependenciesconstraints", "constraintsanddependencies", "constraintsdependencies":
		return DependenciesSection
	case "glossary", "glossaryofterms", "definitions", "terminology", "terms", "keyterms", "termsanddefinitions",
		"definitionofterms", "definitionsofterms", "definitionsandabbreviations", "termsandabbreviations",
		"definitionsandacronyms", "definitionsacronymsandabbreviations", "术语表", "术语", "術語表", "用語集", "glossar", "glossaire",
		"glosario", "glossário", "용어집":
		return GlossarySection
	case "traceabilitynotes":
		return NotesSection
	}
	return ""
}

// Field names the fields and columns that earsmith knows, however they are spelt.
type Field uint8

// The known fields. Any other is an attribute.
const (
	OtherField Field = iota
	IDField
	TitleField
	StatementField
	PatternField
	PriorityField
	VerificationField
	CriteriaField
	DependsField
	// BlocksField lists the requirements that depend on this one.
	BlocksField
	// RelatedField lists requirements that are only mentioned.
	RelatedField
	NotesField
	AreaField
	StoryField
	// IgnoreField holds a suppression in a sheet.
	IgnoreField
	// ParentField lists the requirements that this one is derived from.
	ParentField
)

// FieldOf returns the field that a label, subheading or column heading names.
func FieldOf(name string) Field {
	switch name { // the usual spellings need no tidying
	case "Pattern":
		return PatternField
	case "Priority":
		return PriorityField
	case "Acceptance Criteria":
		return CriteriaField
	}
	var buffer [fieldSize]byte
	switch string(appendName(buffer[:0], Unnumbered(name))) {
	case "id", "identifier", "reqid", "requirementid", "no", "nr", "number", "ref", "key", "reqno", "requirementnumber":
		return IDField
	case "title", "name", "summary", "requirementtitle", "requirementname":
		return TitleField
	case "requirement", "requirements", "statement", "description", "text", "requirementtext", "requirementstatement",
		"requirementdescription", "ears", "earsstatement", "earsrequirement", "earsformat", "specification", "要件", "需求":
		return StatementField
	case "pattern", "earspattern", "patterntype", "earstype":
		return PatternField
	case "priority", "moscow", "moscowpriority", "prio", "優先度", "优先级":
		return PriorityField
	case "verification", "verificationmethod", "verificationmethods", "verifiedby", "validation", "validationmethod",
		"verify", "testmethod", "methodofverification", "検証方法", "验证方法":
		return VerificationField
	case "acceptancecriteria", "acceptancecriterion", "criteria", "acceptance", "acceptancetests", "acceptancescenarios",
		"ac", "acs", "scenarios", "验收标准", "驗收標準", "受け入れ基準", "受入基準", "受け入れ条件", "受入条件", "수용기준", "인수기준", "승인기준",
		"معاييرالقبول", "kriteriapenerimaan", "tiêuchíchấpnhận", "kabulkriterleri",
		"akzeptanzkriterien", "abnahmekriterien", "critèresdacceptation", "criteriosdeaceptación", "critériosdeaceitação",
		"critériosdeaceite", "criteridiaccettazione", "критерииприемки", "критерииприёмки":
		return CriteriaField
	case "dependson", "depends", "dependencies", "dependency", "requires", "blockedby", "prerequisites", "prerequisite", "dependsupon":
		return DependsField
	case "blocks", "requiredby", "enables", "dependents", "dependants":
		return BlocksField
	case "related", "relatedto", "relatedrequirements", "seealso", "see", "relatesto", "supersedes", "conflictswith":
		return RelatedField
	case "parent", "parents", "parentid", "parentids", "parentrequirement", "parentrequirements", "parentreq", "derivedfrom",
		"higherlevelreq", "higherlevelrequirement", "higherlevelrequirements",
		"derivesfrom", "derivedfromrequirements", "tracesto", "tracesfrom", "tracedto", "tracedfrom", "satisfies", "fulfills", "fulfils", "refines":
		return ParentField
	case "notes", "note", "remarks", "remark", "comments", "comment":
		return NotesField
	case "area", "featurearea", "module":
		return AreaField
	case "userstory", "story", "objective", "用户故事", "使用者故事", "ユーザーストーリー", "사용자스토리":
		return StoryField
	case "ignore", "earsmithignore":
		return IgnoreField
	}
	return OtherField
}

// nameSize is more than the longest known name, and fieldSize more than the longest field's.
const nameSize, fieldSize = 64, 36

// appendName appends the letters and digits of a name in lower case, up to any remark in brackets.
// It stops when the buffer is nearly full.
func appendName(name []byte, text string) []byte {
	for _, r := range text {
		switch {
		case len(name) > cap(name)-utf8.UTFMax, len(name) > 0 && (r == '(' || r == '（' || r == '['):
			return name
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			name = append(name, byte(r))
		case 'A' <= r && r <= 'Z':
			name = append(name, byte(r)|0x20)
		case r > unicode.MaxASCII && unicode.IsLetter(r) && r != 'ʼ' && r != 'ℹ':
			name = append(name, string(unicode.ToLower(r))...)
		}
	}
	return name
}

// Unnumbered drops what stands before a heading's first word: "2.1", "IV.", "B)", "Section 3:", ":rocket:" or an emoji.
func Unnumbered(heading string) string {
	if opensWithWord(heading) {
		return heading
	}
	for range 3 {
		first, rest, _ := strings.Cut(heading, " ")
		if rest == "" || !isNumbering(first, rest) {
			break
		}
		heading = rest
	}
	return strings.TrimLeftFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) })
}

// opensWithWord knows most first words that are no numbering by two letters, which start no "IV", "Part" or "Section".
func opensWithWord(heading string) bool {
	if len(heading) < 2 || !ascii.IsLetter(heading[0]) || !ascii.IsLetter(heading[1]) {
		return false
	}
	switch first, second := heading[0]|0x20, heading[1]|0x20; first {
	case 'i', 'v', 'x':
		return false
	default:
		return (first != 'p' || second != 'a') && (first != 's' || second != 'e')
	}
}

func isNumbering(word, rest string) bool {
	if strings.IndexFunc(word, unicode.IsLetter) < 0 || len(word) > 2 && word[0] == ':' && word[len(word)-1] == ':' {
		return true
	}
	if ascii.IsDigit(rest[0]) && (strings.EqualFold(word, "section") || strings.EqualFold(word, "part")) {
		return true
	}
	if len(word) > 1 && ascii.IsLetter(word[1]) && ascii.IsLetter(word[0]) && strings.IndexByte("IVXivx", word[0]) < 0 {
		return false // an ordinary word
	}
	bare := strings.TrimRight(strings.TrimLeft(word, "(§"), ".):0123456789")
	return len(bare) < len(word) && (len(bare) == 1 || strings.Trim(bare, "IVXivx") == "")
}

// SameName reports whether two headings are the same, whatever their case, numbering and emoji.
func SameName(a, b string) bool {
	var x, y [nameSize]byte
	return string(appendName(x[:0], Unnumbered(a))) == string(appendName(y[:0], Unnumbered(b)))
}
