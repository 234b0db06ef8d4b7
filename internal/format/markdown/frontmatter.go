package markdown

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// FrontMatter returns the outermost keys of the YAML or TOML that opens a file, with their values as typed, and where it ends.
func FrontMatter(f *source.File) (fields []outline.Field, end int) {
	end = frontMatterEnd(f.Text)
	var value outline.TextBuilder
	finish := func() {
		if n := len(fields); n > 0 {
			fields[n-1].Value.Text = value.Text()
			fields[n-1].Value.Span = fields[n-1].Value.Whole()
		}
	}
	at := 0
	for line := range strings.Lines(f.Text[:end]) {
		at += len(line)
		if key := strings.IndexAny(line, ":="); key > 0 && ascii.IsLetter(line[0]) {
			finish()
			fields, line = append(fields, outline.Field{Name: strings.TrimSpace(line[:key])}), line[key+1:]
		}
		if line = strings.TrimLeft(line, ` "'`); len(fields) > 0 && strings.Trim(line, ">|-+. \n") != "" {
			value.Copy(strings.TrimRight(line, " \n\"'"), at-len(line))
			value.Break(source.Span{Start: at - 1, End: at})
		}
	}
	finish()
	return fields, end
}

func frontMatterEnd(src string) int {
	fence, end, keyed := "", 0, false
	for line := range strings.Lines(src) {
		end += len(line)
		line = strings.TrimRight(line, " \t\n")
		switch {
		case fence == "" && (line == "---" || line == "+++"):
			fence = line
		case fence == "" && line != "":
			return 0
		case line == "" || line[0] == '#':
		case keyed && (line == fence || line == "..."):
			return end
		case !keyed:
			key := strings.IndexAny(line, ":=")
			if keyed = key > 0 && !strings.ContainsAny(line[:key], "*>|`"); !keyed {
				return 0
			}
		}
	}
	return 0
}
