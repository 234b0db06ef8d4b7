package convert

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/gherkin"
	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/format/plain"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// readback is an output as it reads. Losses are found by comparing with it, so that no writer can forget one.
type readback struct {
	doc     *spec.Document
	outline *outline.Document
	// twins has what was read for each requirement that was written.
	twins   map[*spec.Requirement]*spec.Requirement
	wording func() *spec.Wording
}

func (t Target) readBack(written *spec.Document, data []byte) (*readback, error) {
	read := t.read
	if t.layout == spec.Gherkin {
		read = featureReader(written)
	}
	doc, found, err := read("converted"+t.Extension, data)
	if err != nil {
		return nil, err
	}
	return &readback{doc, found, map[*spec.Requirement]*spec.Requirement{}, sync.OnceValue(func() *spec.Wording {
		wording := new(spec.Wording)
		// A sentence may have been spread over several lines.
		if t.layout == spec.Plain || t.layout == spec.Gherkin {
			wording.Add(found.File.Text)
			return wording
		}
		var all []string
		for text := range textsOf(found) {
			all = append(all, text.Plain)
		}
		wording.Add(strings.Join(all, "\n"))
		return wording
	})}, nil
}

// featureReader reads back only the requirements that a feature file may not hold whole, as Cucumber's parser is slow.
func featureReader(written *spec.Document) func(string, []byte) (*spec.Document, *outline.Document, error) {
	return func(name string, data []byte) (*spec.Document, *outline.Document, error) {
		doubted, sure, ids := *written, []*spec.Requirement{}, map[string]bool{}
		doubted.Requirements = slices.DeleteFunc(slices.Clone(written.Requirements), func(r *spec.Requirement) bool {
			isPlain := gherkin.IsPlain(r)
			if isPlain {
				sure, ids[r.ID.Plain] = append(sure, r), true
			}
			return isPlain
		})
		text := gherkin.Write(&doubted)
		doc, err := gherkin.Read(source.FromString(name, text))
		if err != nil {
			return nil, nil, err
		}
		doc.File, doc.Requirements = source.FromString(name, string(data)), append(doc.Requirements, sure...)
		for _, link := range written.Links {
			if ids[link.From.Plain] {
				doc.Links = append(doc.Links, link)
			}
		}
		// No prose of the source can stand in the scenarios of the others.
		prose := []string{text}
		for line := range strings.Lines(doc.File.Text) {
			if !strings.HasPrefix(line, "      ") && !strings.HasPrefix(line, "    Scenario") && !strings.HasPrefix(line, "    @") {
				prose = append(prose, line)
			}
		}
		return doc, &outline.Document{File: source.FromString(name, strings.Join(prose, ""))}, nil
	}
}

func (t Target) read(name string, data []byte) (doc *spec.Document, found *outline.Document, err error) {
	var options layout.Options
	switch kind := format.ByExtension(name); {
	case kind == nil:
		return readJSON(source.FromString(name, string(data)))
	case t.layout == spec.Gherkin:
		found = &outline.Document{File: source.FromString(name, string(data))}
		doc, err = gherkin.Read(found.File)
		return doc, found, err
	case kind.Read != nil:
		found, err = kind.Read(format.Input{Path: name, Data: data})
	default:
		found, err = outlineOfText(source.FromString(name, string(data)), t.layout)
	}
	if err != nil {
		return nil, nil, err
	}
	if t.layout == spec.Plain {
		options.Layout = spec.Plain
	}
	doc, err = layout.Read(found, options)
	return doc, found, err
}

func outlineOfText(file *source.File, l spec.Layout) (*outline.Document, error) {
	if l == spec.Plain || l == spec.Gherkin {
		return plain.Lines(file), nil
	}
	return markdown.Read(file)
}

// textsOf yields each text of an outline, with the block that it stands in. The file's own fields have an empty one.
func textsOf(doc *outline.Document) iter.Seq2[*outline.Text, *outline.Block] {
	return func(yield func(*outline.Text, *outline.Block) bool) {
		if !yieldTexts(&outline.Block{Fields: doc.Fields}, yield) {
			return
		}
		for i := range doc.Blocks {
			if !yieldTexts(&doc.Blocks[i], yield) {
				return
			}
		}
	}
}

func yieldTexts(b *outline.Block, yield func(*outline.Text, *outline.Block) bool) bool {
	more := yield(&b.Text, b)
	for i := range b.Fields {
		more = more && yield(&b.Fields[i].Value.Text, b)
	}
	for _, row := range b.Rows {
		for i := range row.Cells {
			more = more && (row.Cells[i].Merged || yield(&row.Cells[i].Text, b))
		}
	}
	return more
}

func (b *readback) holds(text string) bool { return text == "" || b.wording().Holds(text) }

// lost returns what a document holds and its output does not.
func (b *readback) lost(doc *spec.Document, ids map[*spec.Requirement]string) (losses []spec.Loss) {
	check := func(text, requirement, what string) {
		if !b.holds(text) {
			losses = append(losses, spec.Loss{Requirement: requirement, What: what})
		}
	}
	areas := map[string]bool{}
	for _, r := range doc.Requirements {
		losses = append(losses, withoutOutlines(r).LostIn(b.twins[r], b.holds)...)
		if twin := b.twins[r]; !areas[r.Area] && (twin == nil || twin.Feature() != r.Area) {
			areas[r.Area] = true
			check(r.Area, "", "the heading "+r.Area)
		}
	}
	// Each layout has its own words before the colon, such as "Feature Specification".
	if title := doc.Title.Plain; title != b.doc.Title.Plain && title != "Requirements Document" {
		check(title[strings.IndexByte(title, ':')+1:], "", "the title")
	}
	for _, attribute := range doc.Attributes {
		check(attribute.Value.Plain, "", "the field "+attribute.Name)
	}
	for _, section := range doc.Sections {
		losses = append(losses, b.lostOf(section)...)
	}
	for _, group := range doc.Groups {
		check(group.Story.Plain, group.ID.Plain, "user story")
	}
	for _, criterion := range doc.StrayCriteria {
		check(criterion.Text.Plain, "", "the criterion "+criterion.ID.Plain+", which stands under no requirement")
	}
	return append(losses, b.lostDependencies(doc, ids)...)
}

// withoutOutlines leaves out the scenarios with examples, which are derived, and are read back as one for each example.
func withoutOutlines(r *spec.Requirement) *spec.Requirement {
	isOutline := func(c spec.Criterion) bool { return c.Examples != nil }
	if slices.ContainsFunc(r.Criteria, isOutline) {
		r = new(*r)
		r.Criteria = slices.DeleteFunc(slices.Clone(r.Criteria), isOutline)
	}
	return r
}

// bodyOf returns the texts of a section's Markdown.
func bodyOf(section spec.Section) (texts []string) {
	body, err := markdown.Read(source.FromString("", section.Body))
	if err != nil {
		return []string{section.Body}
	}
	for text := range textsOf(body) {
		if text.Plain != "" {
			texts = append(texts, text.Plain)
		}
	}
	return texts
}

func (b *readback) lostOf(section spec.Section) []spec.Loss {
	if section.Body == "" || b.outline.Markdown && strings.Contains(b.doc.File.Text, section.Body) {
		return nil
	}
	texts := bodyOf(section)
	// A word or two may stand anywhere, so they do not show that some of the section is there.
	isKept := func(text string) bool { return strings.Count(text, " ") > 2 && b.holds(text) }
	switch {
	case !slices.ContainsFunc(texts, func(text string) bool { return !b.holds(text) }):
		return nil
	case slices.ContainsFunc(texts, isKept):
		return []spec.Loss{{What: "part of the section " + section.Title.Plain}}
	}
	return []spec.Loss{{What: "the section " + section.Title.Plain}}
}

func (b *readback) lostDependencies(doc *spec.Document, ids map[*spec.Requirement]string) (losses []spec.Loss) {
	renamed, kept := map[string]string{}, map[[2]string]bool{}
	for _, r := range slices.Backward(doc.Requirements) {
		renamed[r.ID.Plain] = cmp.Or(ids[r], r.Name())
	}
	for _, link := range b.doc.Links {
		kept[[2]string{link.From.Plain, link.To.Plain}] = true
	}
	for _, link := range doc.Links {
		from, to := cmp.Or(renamed[link.From.Plain], link.From.Plain), cmp.Or(renamed[link.To.Plain], link.To.Plain)
		if link.Depends && from != "" && !kept[[2]string{from, to}] && !kept[[2]string{link.From.Plain, link.To.Plain}] &&
			!b.holds(from+" depends on "+to) {
			losses = append(losses, spec.Loss{Requirement: link.From.Plain, What: "the dependency on " + link.To.Plain})
		}
	}
	return losses
}
