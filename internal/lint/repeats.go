package lint

import (
	"fmt"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
)

// Point marks a finding as making the same point as the others of its rule with that key, outside the strict profiles.
// The key holds for the whole run, so one for a file has the file's path in it.
func (p *Pass) Point(key string) string {
	if p.Profile.Strict || p.overridden {
		return ""
	}
	return key
}

// PointOfFile is the Point of findings that are all one habit of their file.
func (p *Pass) PointOfFile() string {
	if p.Doc.File == nil {
		return ""
	}
	return p.Point(p.Doc.File.Path)
}

// Question returns the finding for a question that an author has tagged beside a whole sentence.
func (p *Pass) Question(f diag.Finding) diag.Finding {
	if f.Point = p.Point("question"); f.Point != "" {
		f.Tally, f.Firm = "with open questions", true
	}
	return f
}

// repeat is a finding in its file.
type repeat struct {
	*diag.Finding
	result *Result
}

// TellOnce has the first of the findings that make the same point stand for the others, and name their places.
// No file's status changes.
func (r *Run) TellOnce() {
	type point struct {
		rule, key string
		severity  diag.Severity
	}
	repeats := map[point][]repeat{}
	for _, result := range r.Results {
		result.markCovered()
		for i := range result.Findings {
			if f := &result.Findings[i]; f.Point != "" && f.Severity > diag.Info && !f.Retold {
				same := point{f.Rule, f.Point, f.Severity}
				repeats[same] = append(repeats[same], repeat{f, result})
			}
		}
	}
	for _, all := range repeats {
		switch {
		case len(all) == 1:
		case len(all) >= fewestForHabit || all[0].Category == diag.Wording || all[0].result != all[1].result:
			all[0].standFor(all[1:])
		case all[0].Category == diag.Syntax || all[0].Severity == diag.Error:
			all[1].Firm = true // two slips in a file are no habit yet
			all[0].standFor(all[1:])
		}
	}
}

func (first repeat) standFor(others []repeat) {
	const mostNamed = 5
	files := map[*source.File]bool{first.result.File: true}
	for i, other := range others {
		other.Retold, files[other.result.File] = true, true
		if other.Severity == diag.Warning && !other.Firm {
			other.result.toldElsewhere[diag.Warning]++
			other.Severity = diag.Info
		}
		if i < mostNamed {
			first.Related = append(first.Related, diag.Related{File: other.result.File, Span: other.Span, Message: "likewise"})
		}
	}
	where := english.Counted(len(others), "more place")
	if len(files) > len(others) {
		where = english.Counted(len(others), "more file")
	} else if len(files) > 1 {
		where += ", in " + english.Counted(len(files), "file")
	}
	first.Message += fmt.Sprintf(" (likewise in %s)", where)
}
