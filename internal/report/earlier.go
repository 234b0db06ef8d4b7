package report

import (
	"regexp"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/format/docx"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/trace"
)

// reportOpening matches how each report starts. A log or a note that merely ends with one is the user's.
var reportOpening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(?:` + strings.Join([]string{
		// Text.
		`(?:PASS|WARNINGS|FAIL): (?:no file was checked|.* files? \(\d+ requirements?\))`,
		`.*: (?:error|warning|info): .* \[[a-z-]+\]\n`,
		`This checks facts, not logic: `,
		`.*: skipped, as it is no specification\n`,
		`.*: \d+ statements?(?:, .*)? in the [a-z]+ layout`,
		`\n\d+ files? could not be read \(`,
		`.*\n  ID +state +tasks`,
		`.*\n  (?:added|removed|renumbered|moved|reworded|changed) +\S(?s:.*) \d+ unchanged\n\z`,
		`no requirement found\n\z|(?s:.*:\d+: .*)\n\d+ requirements? found(?:; these .*)?\n\z`,
		`no change to \d+ requirements?\n\z`,
		`\d+ test cases? for \d+ statements?\n`,
		// Markdown.
		`# (?:Validation|Conversion) Report\n\n\*\*File:\*\* .*\n\*\*(?:Date:\*\* .* UTC|Source Format:)`,
		`# Validation Summary\n\n\*\*Date:\*\* .* UTC`,
		regexp.QuoteMeta(trace.ReportMark),
		// For programs. A specification in JSON starts with its title or system.
		`\{\n  "schema_version": \d+,\n  "(?:status|files|summary|path|requirements|matches)": `,
		`\{\n  "\$schema": ".*sarif(?s:.*)"name": "earsmith"`,
		`<\?xml .*\n<testsuites name="earsmith"`,
		`::(?:error|warning|notice) file=.*,title=`,
		`Specification,Line,ID,`,
		`(?i:<!doctype html>)(?s:.{0,1000})<meta name="generator" content="earsmith`,
	}, "|") + ")")
})

// IsEarlier reports whether a file is a report that earsmith wrote, which a later one may replace.
func IsEarlier(content []byte) bool {
	if zipxml.IsZip(content) {
		return sheet.IsUntouchedReview(content) || docx.IsAnnotated(content)
	}
	// Git may have changed the line ends.
	return reportOpening().MatchString(strings.ReplaceAll(strings.TrimPrefix(string(content), "\ufeff"), "\r\n", "\n"))
}
