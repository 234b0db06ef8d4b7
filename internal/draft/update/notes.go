package update

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// addNotes returns the edits that add the open questions and recommended additions that the Traceability Notes lack,
// if the file has that section.
func (result *Result) addNotes(doc *spec.Document, d *draft.Draft) []source.Edit {
	// Only the notes that come from the source are news: the list of IDs to clarify is numbered for a new file.
	news := draft.Draft{Recommendations: d.Recommendations}
	for _, note := range d.Notes {
		if note.Kind == draft.OpenQuestion {
			news.Notes = append(news.Notes, note)
		}
	}
	section := doc.Section(spec.NotesSection)
	if section == nil {
		return nil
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
	missing := map[string][]string{}
	for j, partner := range newMatcher("say what happens fails").match(old, fresh) {
		if partner < 0 {
			missing[titles[j]], result.Notes = append(missing[titles[j]], bullets[j]), result.Notes+1
		}
	}
	return noteEdits(doc.File, section, slices.Compact(titles), missing)
}

// noteEntry leaves out a note's citation, which moves with its source.
func noteEntry(line string) entry {
	line = strings.TrimSpace(line)
	if open := strings.LastIndex(line, " ("); open > 0 && filesIn(strings.TrimSuffix(line[open+2:], ")")) != nil {
		line = line[:open]
	}
	return newEntry(line, "", "")
}

// noteEdits add bullets to the list under each title, or both to the end of the notes.
func noteEdits(file *source.File, section *spec.Section, titles []string, bullets map[string][]string) []source.Edit {
	var toLists, atEnd []source.Edit
	notes := strings.TrimRight(file.Slice(section.Span), "\n")
	for _, title := range titles {
		added := strings.Join(bullets[title], "\n")
		switch at := strings.Index(notes, title+"\n\n- "); {
		case added == "":
		case at < 0:
			atEnd = append(atEnd, source.Insert(section.Span.Start+len(notes), "\n\n"+title+"\n\n"+added))
		default:
			at += len(title) + len("\n\n")
			list, _, _ := strings.Cut(notes[at:], "\n\n")
			toLists = append(toLists, source.Insert(section.Span.Start+at+len(list), "\n"+added))
		}
	}
	return append(toLists, atEnd...)
}
