package update

import (
	"strings"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// addNotes adds the open questions and recommended additions that the Traceability Notes lack, if the file has that section.
func (u Updater) addNotes(doc *spec.Document, d *draft.Draft, result *Result) (*spec.Document, error) {
	// Only the notes that come from the source are news: the list of IDs to clarify is numbered for a new file.
	news := draft.Draft{Recommendations: d.Recommendations}
	for _, note := range d.Notes {
		if note.Kind == draft.OpenQuestion {
			news.Notes = append(news.Notes, note)
		}
	}
	section := doc.Section(spec.NotesSection)
	if section == nil {
		return doc, nil
	}
	var titles, bullets []string
	var old, fresh []entry
	for line := range strings.Lines(doc.File.Slice(section.Span)) {
		old = append(old, noteEntry(line))
	}
	title := ""
	for line := range strings.SplitSeq(news.Document().Section(spec.NotesSection).Body, "\n") {
		if strings.HasPrefix(line, "**") {
			title = line
		} else if strings.HasPrefix(line, "- ") {
			titles, bullets, fresh = append(titles, title), append(bullets, line), append(fresh, noteEntry(line))
		}
	}
	var err error
	for j, partner := range newMatcher("say what happens fails").match(old, fresh) {
		if partner < 0 && err == nil {
			result.Notes++
			doc, err = u.edited(doc, []source.Edit{noteEdit(doc, titles[j], bullets[j])})
		}
	}
	return doc, err
}

// noteEntry leaves out a note's citation, which moves with its source.
func noteEntry(line string) entry {
	line = strings.TrimSpace(line)
	if open := strings.LastIndex(line, " ("); open > 0 && filesIn(strings.TrimSuffix(line[open+2:], ")")) != nil {
		line = line[:open]
	}
	return newEntry(line, "", "")
}

// noteEdit adds a bullet to the list under a title, or both to the end of the notes.
func noteEdit(doc *spec.Document, title, bullet string) source.Edit {
	section := doc.Section(spec.NotesSection)
	if section == nil {
		return source.Insert(len(doc.File.Text), "\n"+bullet+"\n")
	}
	notes := strings.TrimRight(doc.File.Slice(section.Span), "\n")
	at := strings.Index(notes, title+"\n\n- ")
	if at < 0 {
		return source.Insert(section.Span.Start+len(notes), "\n\n"+title+"\n\n"+bullet)
	}
	at += len(title) + len("\n\n")
	list, _, _ := strings.Cut(notes[at:], "\n\n")
	return source.Insert(section.Span.Start+at+len(list), "\n"+bullet)
}
