package verify

import (
	"path"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// Citation is a source that a requirement cites. Line is 0 for a whole file.
type Citation struct {
	draft.Source
	// Span is where it is written.
	Span source.Span
}

// Citations reads a requirement's Source column or field: "a.go:3-5, 9; b.go:7". What is no file, such as
// "Interview, 3 May", is left out.
func Citations(r *spec.Requirement) []Citation {
	return parseCitations(r.Attribute(draft.SourceAttribute))
}

func parseCitations(text source.Text) []Citation {
	var citations []Citation
	file, offset := "", 0
	for part := range strings.SplitSeq(strings.ReplaceAll(text.Plain, ";", ","), ",") {
		entry := strings.Trim(part, " `")
		start := offset + strings.Index(part, entry)
		offset += len(part) + 1
		c := Citation{Span: text.Locate(source.Span{Start: start, End: start + len(entry)})}
		name, lines := entry, ""
		if at := strings.LastIndexAny(entry, ":#"); at >= 0 {
			name, lines = strings.TrimRight(entry[:at], "`"), entry[at+1:]
		}
		switch {
		case file != "" && c.readLines(entry):
		case c.readLines(lines) && isFileName(name), lines == "" && codebase.IsSource(name) && !strings.Contains(name, " "):
			file = path.Clean(strings.ReplaceAll(name, `\`, "/"))
		default:
			file = ""
			continue
		}
		c.Path = file
		citations = append(citations, c)
	}
	return citations
}

// readLines reads "21", "21-24" or "L21-L24".
func (c *Citation) readLines(text string) bool {
	first, last, isRange := strings.Cut(strings.NewReplacer("–", "-", "L", "", " ", "").Replace(text), "-")
	if !isRange {
		last = first
	}
	line, err := strconv.Atoi(first)
	end, endErr := strconv.Atoi(last)
	if err != nil || endErr != nil || line < 1 {
		return false
	}
	c.Line, c.EndLine = line, end
	return true
}

func isFileName(name string) bool {
	extension := path.Ext(name)
	return len(extension) > 1 && ascii.IsLetter(extension[1]) && !strings.Contains(name, "://") || path.Base(name) == "Dockerfile"
}

func (c Citation) String() string {
	if c.Line == 0 {
		return c.Path
	}
	if c.EndLine < c.Line {
		return c.Source.String() + "-" + strconv.Itoa(c.EndLine)
	}
	return c.Source.String()
}

func (c Citation) overlaps(s draft.Source) bool {
	return c.Path == s.Path && (c.Line == 0 || c.Line <= max(s.Line, s.EndLine) && s.Line <= c.EndLine)
}
