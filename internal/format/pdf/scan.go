package pdf

import (
	"math"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"github.com/earsmith/earsmith/internal/outline"
)

// glyph is one character on a page.
type glyph struct {
	box
	font
	char rune
	// spaced is set after a space.
	spaced bool
}

// font is how a glyph is set.
type font struct {
	size float64
	// origin is where the baseline starts.
	origin point
	look   outline.Look
	// turns counts quarter turns to the left, and is -1 for text at a slant.
	turns int
	fixed bool
}

// scanner asks PDFium for the glyphs and lines of pages. After the first error, its calls give zero values.
type scanner struct {
	lib pdfium.Pdfium
	err error

	glyphs  []glyph
	strokes []box
	dots    []box
	// picture is the area of the largest picture.
	picture float64
	budget  int
}

// ask makes one call to PDFium.
func ask[Request, Response any](s *scanner, call func(*Request) (*Response, error), request Request) Response {
	var response *Response
	if s.err == nil {
		response, s.err = call(&request)
	}
	if s.err != nil {
		return *new(Response)
	}
	return *response
}

func (s *scanner) scan(at requests.Page) *page {
	const mostDrawn = 50_000 // objects and segments; a page with more is a drawing
	s.glyphs, s.strokes, s.dots, s.picture, s.budget = s.glyphs[:0], s.strokes[:0], s.dots[:0], 0, mostDrawn
	s.scanText(at)
	for i := range ask(s, s.lib.FPDFPage_CountObjects, requests.FPDFPage_CountObjects{Page: at}).Count {
		if s.budget > 0 {
			object := ask(s, s.lib.FPDFPage_GetObject, requests.FPDFPage_GetObject{Page: at, Index: i}).PageObject
			s.scanObject(object, func(p point) point { return p })
		}
	}
	edge := ask(s, s.lib.FPDF_GetPageBoundingBox, requests.FPDF_GetPageBoundingBox{Page: at}).Rect
	return newPage(s, boxOf(edge))
}

func boxOf(r structs.FPDF_FS_RECTF) box {
	return around(point{float64(r.Left), float64(r.Top)}, point{float64(r.Right), float64(r.Bottom)})
}

func (s *scanner) scanText(at requests.Page) {
	text := ask(s, s.lib.FPDFText_LoadPage, requests.FPDFText_LoadPage{Page: at}).TextPage
	count := ask(s, s.lib.FPDFText_CountChars, requests.FPDFText_CountChars{TextPage: text}).Count
	if count > maxPageGlyphs {
		s.err = errTooBig
		return
	}
	last := glyph{spaced: true}
	for i := range count {
		g := glyph{font: last.font, spaced: last.spaced}
		g.char = rune(ask(s, s.lib.FPDFText_GetUnicode, requests.FPDFText_GetUnicode{TextPage: text, Index: i}).Unicode)
		if last.spaced = unicode.IsSpace(g.char); last.spaced {
			continue
		}
		g.box = boxOf(ask(s, s.lib.FPDFText_GetLooseCharBox, requests.FPDFText_GetLooseCharBox{TextPage: text, Index: i}).Rect)
		// Asking for the font is slow. Within a word, a new one shows in the height of the box.
		if g.spaced || math.Abs(g.top-last.top)+math.Abs(g.bottom-last.bottom) > 0.01 {
			g.font = s.fontAt(text, i)
		}
		s.glyphs, last = append(s.glyphs, g), g
		last.spaced = false
	}
	ask(s, s.lib.FPDFText_ClosePage, requests.FPDFText_ClosePage{TextPage: text})
}

func (s *scanner) fontAt(text references.FPDF_TEXTPAGE, i int) font {
	const fixedPitch, italic, forceBold = 1, 1 << 6, 1 << 18
	origin := ask(s, s.lib.FPDFText_GetCharOrigin, requests.FPDFText_GetCharOrigin{TextPage: text, Index: i})
	size := ask(s, s.lib.FPDFText_GetFontSize, requests.FPDFText_GetFontSize{TextPage: text, Index: i}).FontSize
	m := ask(s, s.lib.FPDFText_GetMatrix, requests.FPDFText_GetMatrix{TextPage: text, Index: i}).Matrix
	f := font{origin: point{origin.X, origin.Y}, size: max(math.Abs(size)*math.Hypot(float64(m.C), float64(m.D)), 1), turns: -1}
	if turns := math.Atan2(float64(m.B), float64(m.A)) / (math.Pi / 2); math.Abs(turns-math.Round(turns)) < 0.05 {
		f.turns = (int(math.Round(turns)) + 4) % 4
	}
	info, err := s.lib.FPDFText_GetFontInfo(&requests.FPDFText_GetFontInfo{TextPage: text, Index: i})
	if err != nil { // a font need not have a name
		return f
	}
	name := strings.ToLower(info.FontName)
	has := func(parts string) bool {
		for part := range strings.SplitSeq(parts, " ") {
			if strings.Contains(name, part) {
				return true
			}
		}
		return false
	}
	f.fixed = info.Flags&fixedPitch != 0 || has("courier mono consolas")
	if info.Flags&forceBold != 0 || has("bold black -medi cmbx sfbx cmssbx") {
		f.look |= outline.Bold
	}
	if info.Flags&italic != 0 || has("italic oblique") {
		f.look |= outline.Italic
	}
	if has("symbol") && !has("opensymbol segoe") {
		f.look |= outline.SymbolFont
	}
	return f
}

// scanObject collects the straight lines and dots that an object draws. outer maps its space to the page's.
func (s *scanner) scanObject(object references.FPDF_PAGEOBJECT, outer func(point) point) {
	s.budget--
	kind := ask(s, s.lib.FPDFPageObj_GetType, requests.FPDFPageObj_GetType{PageObject: object}).Type
	if kind != enums.FPDF_PAGEOBJ_PATH && kind != enums.FPDF_PAGEOBJ_FORM && kind != enums.FPDF_PAGEOBJ_IMAGE {
		return
	}
	m := ask(s, s.lib.FPDFPageObj_GetMatrix, requests.FPDFPageObj_GetMatrix{PageObject: object}).Matrix
	place := func(p point) point {
		return outer(point{float64(m.A)*p.x + float64(m.C)*p.y + float64(m.E), float64(m.B)*p.x + float64(m.D)*p.y + float64(m.F)})
	}
	switch kind {
	case enums.FPDF_PAGEOBJ_IMAGE:
		b := around(place(point{}), place(point{1, 1}))
		s.picture = max(s.picture, b.width()*b.height())
		s.filled(b) // TeX may draw a line as a picture
	case enums.FPDF_PAGEOBJ_FORM:
		for i := range ask(s, s.lib.FPDFFormObj_CountObjects, requests.FPDFFormObj_CountObjects{PageObject: object}).Count {
			if s.budget > 0 {
				inner := ask(s, s.lib.FPDFFormObj_GetObject, requests.FPDFFormObj_GetObject{PageObject: object, Index: uint64(i)})
				s.scanObject(inner.PageObject, place)
			}
		}
	default:
		s.scanPath(object, place)
	}
}

func (s *scanner) scanPath(path references.FPDF_PAGEOBJECT, place func(point) point) {
	stroked := ask(s, s.lib.FPDFPath_GetDrawMode, requests.FPDFPath_GetDrawMode{PageObject: path}).Stroke
	count := ask(s, s.lib.FPDFPath_CountSegments, requests.FPDFPath_CountSegments{PageObject: path}).Count
	if count > s.budget {
		return
	}
	s.budget -= count
	var last point
	var shape box
	curved := false
	for i := range count {
		segment := ask(s, s.lib.FPDFPath_GetPathSegment, requests.FPDFPath_GetPathSegment{PageObject: path, Index: i}).PathSegment
		at := ask(s, s.lib.FPDFPathSegment_GetPoint, requests.FPDFPathSegment_GetPoint{PathSegment: segment})
		p := place(point{float64(at.X), float64(at.Y)})
		switch ask(s, s.lib.FPDFPathSegment_GetType, requests.FPDFPathSegment_GetType{PathSegment: segment}).Type {
		case enums.FPDF_SEGMENT_MOVETO:
			if !stroked {
				s.filled(shape)
			}
			shape = around(p, p)
		case enums.FPDF_SEGMENT_LINETO:
			if stroked {
				s.filled(around(last, p))
			}
		default:
			curved = true
		}
		shape, last = shape.with(around(p, p)), p
	}
	if side := shape.width(); 2 < side && side < 7 && math.Abs(side-shape.height()) < 0.5 && (curved || side > 2.9) {
		s.dots = append(s.dots, shape) // a browser draws its bullets
	} else if !stroked {
		s.filled(shape)
	}
}

// filled keeps a shape that is thin and long enough to be a line.
func (s *scanner) filled(b box) {
	if thin, long := min(b.width(), b.height()), max(b.width(), b.height()); thin <= 2.5 && long >= max(3, 2*thin) {
		s.strokes = append(s.strokes, b)
	}
}

// usualTurns returns the direction in which most of the text runs.
func (s *scanner) usualTurns() (usual int) {
	var counts [4]int
	for i := range s.glyphs {
		if turns := s.glyphs[i].turns; turns >= 0 {
			if counts[turns]++; counts[usual] < counts[turns] {
				usual = turns
			}
		}
	}
	return usual
}
