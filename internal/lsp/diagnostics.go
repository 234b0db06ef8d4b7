package lsp

import (
	"errors"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/source"
)

const diagnosticSource = "earsmith"

// publishNext brings one document's diagnostics up to date, and reports whether there was one.
func (s *server) publishNext() bool {
	if len(s.unpublished) == 0 {
		return false
	}
	d := s.unpublished[0]
	s.unpublished = s.unpublished[1:]
	var diagnostics []diagnostic
	err := s.survive("checking "+d.path, func() error {
		diagnostics = s.viewOf(d).diagnostics()
		return nil
	})
	if failure, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		diagnostics = []diagnostic{{Severity: severityError, Source: diagnosticSource, Message: failure.Message}}
	}
	if len(diagnostics) > 0 || d.marked || d.view.Doc != nil {
		s.notify("textDocument/publishDiagnostics", publishDiagnosticsParams{d.uri, &d.version, diagnostics})
	}
	d.marked = len(diagnostics) > 0
	return true
}

func (v *view) diagnostics() []diagnostic {
	diagnostics := make([]diagnostic, 0, len(v.Errors)+len(v.Findings))
	for _, failure := range v.Errors {
		diagnostics = append(diagnostics, v.unreadable(failure))
	}
	for i := range v.Findings {
		diagnostics = append(diagnostics, v.diagnostic(&v.Findings[i]))
	}
	return diagnostics
}

func (v *view) diagnostic(finding *diag.Finding) diagnostic {
	d := diagnostic{
		Range: v.rangeOf(finding.Span), Code: finding.Rule, Source: diagnosticSource, Message: finding.Message,
		Severity: [...]int{diag.Info: severityInformation, diag.Warning: severityWarning, diag.Error: severityError}[finding.Severity],
	}
	if finding.Help != "" {
		d.Message += "\nhelp: " + finding.Help
	}
	for _, related := range finding.Related {
		file := related.File
		if file == nil {
			file = v.file
		}
		d.RelatedInformation = append(d.RelatedInformation, relatedInformation{v.locate(file, related.Span), related.Message})
	}
	return d
}

// unreadable reports a file that the verdict needs: at its line if it is this one, and otherwise at the top, with a link.
func (v *view) unreadable(failure *source.Error) diagnostic {
	d := diagnostic{Range: v.rangeOf(v.file.LineSpan(1)), Severity: severityError, Source: diagnosticSource}
	if failure.Path == v.file.Path {
		d.Range, d.Message = v.rangeOf(v.file.LineSpan(failure.Line)), "this file is not checked: "+failure.Err.Error()
		return d
	}
	if d.Message = "a file of this set is left out: " + failure.Error(); !v.Judged {
		d.Message = "this file is not checked until its settings are mended: " + failure.Error()
	}
	at := position{Line: max(failure.Line-1, 0)}
	d.RelatedInformation = []relatedInformation{
		{location{uriOf(v.engine.Files().Key(failure.Path)), textRange{at, at}}, failure.Err.Error()},
	}
	return d
}
