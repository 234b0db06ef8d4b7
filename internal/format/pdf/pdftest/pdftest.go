// Package pdftest writes small PDF files for tests.
package pdftest

import (
	"fmt"
	"strings"
)

// File returns a PDF of some pages, each of which is a stream of drawing operators. A page is 600 by 800 points, with y upward.
// The fonts are /R, /B for bold, and /S for symbols.
func File(pages ...string) []byte {
	font := func(name string) string { return "<</Type/Font/Subtype/Type1/BaseFont/" + name + ">>" }
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", ""}, ""
	for _, page := range pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(page), page))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 600 800]/Resources<</Font<</R%s/B%s/S%s>>>>>>",
		len(pages), kids, font("Helvetica/Encoding/WinAnsiEncoding"), font("Helvetica-Bold"), font("Symbol"))
	var out, index strings.Builder
	out.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&index, "%010d 00000 n \n", out.Len())
		fmt.Fprintf(&out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(&out, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n",
		len(objects)+1, index.String(), out.Len())
	return []byte(out.String())
}

// Text returns the operators for some lines in 10 points, 12 apart, the first of which starts at x and y.
func Text(x, y int, lines ...string) string {
	return fmt.Sprintf("BT /R 10 Tf 12 TL %d %d Td (%s) Tj ET\n", x, y, strings.Join(lines, ") Tj T* ("))
}
