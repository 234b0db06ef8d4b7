package convert

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/earsmith/earsmith/internal/format/gherkin"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// Target is a format that documents are written in.
type Target struct {
	Name string
	// Title is the name as a report spells it.
	Title string
	// Extension is that of the format's files. Where it belongs to one format alone, it can stand for the name.
	Extension string
	// Binary formats are not for a terminal.
	Binary bool
	// IsPicture marks a format that shows only some of a specification.
	IsPicture bool

	// layout is the one whose profile the output is held to. It is empty for a format that takes statements as they are.
	layout spec.Layout
	// path is where the output goes, if that is known.
	path  string
	write func(*spec.Document) ([]byte, error)
}

// Targets lists the formats, the default first.
func Targets() []Target {
	return append([]Target{
		layoutTarget("ears", "EARS", spec.Plain),
		layoutTarget("canonical", "Canonical", spec.Canonical),
		layoutTarget("table", "Table", spec.Table),
		layoutTarget("kiro", "Kiro", spec.Kiro),
		layoutTarget("speckit", "Spec Kit", spec.SpecKit),
		layoutTarget("openspec", "OpenSpec", spec.OpenSpec),
		{Name: "gherkin", Title: "Gherkin", Extension: ".feature", layout: spec.Gherkin, write: asBytes(gherkin.Write)},
		{Name: "json", Title: "JSON", Extension: ".json", write: writeJSON},
	}, append(officeTargets(time.Time{}), diagram())...)
}

func layoutTarget(name, title string, l spec.Layout) Target {
	t := Target{Name: name, Title: title, Extension: ".md", layout: l}
	t.write = asBytes(func(doc *spec.Document) string { return layout.Write(doc, l) })
	if l == spec.Plain {
		t.Extension = ".ears"
	}
	return t
}

func asBytes(write func(*spec.Document) string) func(*spec.Document) ([]byte, error) {
	return func(doc *spec.Document) ([]byte, error) { return []byte(write(doc)), nil }
}

// TargetNames lists the names of the Targets.
func TargetNames() []string {
	var names []string
	for _, target := range Targets() {
		names = append(names, target.Name)
	}
	return names
}

// TargetNamed returns a Target. The empty name is the default's.
func TargetNamed(name string) (Target, error) {
	for _, target := range Targets() {
		if name == "" || strings.EqualFold(name, target.Name) {
			return target, nil
		}
	}
	return Target{}, fmt.Errorf("there is no target format %q; choose from %s", name, strings.Join(TargetNames(), ", "))
}

// TargetOfFile returns the name of the one Target that a file's extension stands for, or "".
func TargetOfFile(file string) string {
	matches := slices.DeleteFunc(Targets(), func(t Target) bool { return !strings.EqualFold(t.Extension, path.Ext(file)) })
	if len(matches) != 1 {
		return ""
	}
	return matches[0].Name
}

// Write returns a document, read or generated, in this format, with any titles and criteria that the format demands.
func (t Target) Write(doc *spec.Document) ([]byte, []spec.Loss, error) {
	if t.IsPicture {
		data, _, err := draw(doc)
		return data, nil, err
	}
	doc, _ = t.complete(doc)
	written, err := t.render(doc)
	if err != nil {
		return nil, nil, err
	}
	return written.data, written.losses(doc), nil
}

// rewrites reports whether the format exists to hold valid EARS, so that other statements are rewritten unasked.
func (t Target) rewrites() bool { return t.layout == spec.Plain }

// renumbers reports whether the format has an ID scheme of its own.
func (t Target) renumbers() bool {
	return t.layout == spec.Canonical || t.layout == spec.SpecKit || t.layout == spec.Kiro
}

func (t Target) holdsPriority() bool {
	return t.layout != spec.Plain && t.layout != spec.SpecKit && t.layout != spec.Kiro
}

func (t Target) wantsContext() bool {
	return t.layout == spec.Canonical || t.layout == spec.Kiro || t.layout == spec.OpenSpec
}
