// Package page writes the HTML report: one file that holds its data, style and script.
//
// The user's text travels as JSON, and the script puts it into text nodes only, so none of it is ever parsed as markup.
package page

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/trace"
)

//go:embed assets/*.css assets/*.js assets/body.html
var assets embed.FS

// Content is what a page shows.
type Content struct {
	Run *lint.Run
	// Documents has an entry for each of the run's results.
	Documents []Document
	// Matrix is nil when nothing was traced.
	Matrix *trace.Matrix
}

// Document is a specification with its place among the others.
type Document struct {
	lint.Target
	// Set is the same for documents whose requirements may refer to each other; empty for one that stands alone.
	Set string
	// TracedAs is its path in the matrix.
	TracedAs string
}

// Write writes the page.
func Write(w io.Writer, content Content, opts report.Options) error {
	view := viewContent(content, opts)
	data, err := json.Marshal(view) // it escapes "<", so that no text can close the script element
	if err != nil {
		return err
	}
	style, script := joined("assets/*.css"), joined("assets/*.js")+"start();\n"
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="earsmith %s">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>%s</style>
</head>
<body>
%s<script type="application/json" id="data">`,
		html.EscapeString(opts.Version), digest(style), digest(script),
		html.EscapeString(escape.Terminal(view.Title)), style, joined("assets/body.html"))
	// The page may be sent to a terminal.
	if _, err := escape.JSONWriter(out).Write(data); err != nil {
		return err
	}
	fmt.Fprintf(out, "</script>\n<script type=\"module\">%s</script>\n</body>\n</html>\n", script)
	return out.Flush()
}

// joined returns some assets in the order of their names. A browser drops carriage returns before it checks a digest.
func joined(glob string) string {
	var all strings.Builder
	names, _ := fs.Glob(assets, glob) // the globs are constants, and embedded files can always be read
	for _, name := range names {
		text, _ := assets.ReadFile(name)
		all.Write(text)
	}
	return strings.ReplaceAll(all.String(), "\r", "")
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
