// Package profile holds the house styles: how strictly each kind of file is held to EARS.
package profile

import (
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Keywords says which keyword case a profile asks for.
type Keywords uint8

// The demands on keyword case.
const (
	AnyCase Keywords = iota
	OneStyle
	UpperOnly
)

// Profile is a house style. Each layout has one of the same name.
type Profile struct {
	Name     spec.Layout
	Keywords Keywords
	// OffTemplate is the severity of a sentence whose parts are there in another arrangement.
	OffTemplate diag.Severity
	// Style is the severity of the findings that are a matter of style.
	Style diag.Severity
	// LoosePunctuation accepts "WHEN x THEN the system SHALL y" and a missing comma.
	LoosePunctuation bool
	// RFC2119 counts MUST as SHALL, and SHOULD and MAY as weaker requirements.
	RFC2119 bool
	// Strict holds every statement to EARS. The other profiles accept a habit as a house style.
	Strict bool
	// Structured demands the canonical sections, fields and criteria.
	Structured bool
}

// For returns the profile of a layout.
func For(layout spec.Layout) Profile {
	p := Profile{Name: layout, Strict: layout == spec.Canonical || layout == spec.Plain}
	switch layout {
	case spec.Canonical:
		p.Keywords, p.OffTemplate, p.Style, p.Structured = UpperOnly, diag.Error, diag.Warning, true
	case spec.Plain:
		p.OffTemplate, p.Style = diag.Error, diag.Warning
	case spec.Table, spec.Freeform, spec.Gherkin:
		p.Keywords, p.OffTemplate, p.Style = OneStyle, diag.Warning, diag.Info
	case spec.Kiro:
		p.OffTemplate, p.Style, p.LoosePunctuation = diag.Warning, diag.Info, true
	case spec.SpecKit, spec.OpenSpec:
		p.OffTemplate, p.Style, p.RFC2119 = diag.Info, diag.Info, true
	}
	return p
}

// AcceptsModal reports whether a modal, in lower case, makes a requirement in this profile.
func (p Profile) AcceptsModal(modal string) bool {
	return modal == "shall" || p.RFC2119 && (modal == "must" || modal == "should" || modal == "may")
}

// Rejects reports whether one of a sentence's problems costs it its pattern in this profile.
func (p Profile) Rejects(s *syntax.Sentence, kind syntax.ProblemKind) bool {
	return kind.Grade() != syntax.Slip && (kind != syntax.WeakModal || !p.AcceptsModal(s.Modal.Tokens[0].Lower))
}

// Pattern returns the pattern of a sentence, or "" where it is not valid EARS in this profile.
func (p Profile) Pattern(s *syntax.Sentence) syntax.Pattern {
	for i := range s.Problems {
		if p.Rejects(s, s.Problems[i].Kind) {
			return ""
		}
	}
	return s.Shape()
}
