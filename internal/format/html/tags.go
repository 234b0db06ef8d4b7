package html

import (
	"errors"

	"golang.org/x/net/html/atom"
)

var errTooManyOpen = errors.New("the elements are nested deeper than the limit of 512; end tags may be missing")

func isBlock(tag atom.Atom) bool {
	switch tag {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Center, atom.Dd, atom.Details, atom.Dialog,
		atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Head, atom.Header,
		atom.Hr, atom.Html, atom.Legend, atom.Li, atom.Main, atom.Menu, atom.Nav, atom.Ol, atom.P, atom.Pre, atom.Script,
		atom.Section, atom.Summary, atom.Table, atom.Template, atom.Textarea, atom.Ul:
		return true
	}
	return isTablePart(tag) || headingLevel(tag) > 0
}

func isTablePart(tag atom.Atom) bool {
	switch tag {
	case atom.Caption, atom.Tbody, atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr:
		return true
	}
	return false
}

// isContainer reports the elements that keep a new item or paragraph from ending one outside them.
func isContainer(tag atom.Atom) bool { return isBlock(tag) && tag != atom.Div && tag != atom.P }

// isFormatting reports the inline elements whose end tag counts even inside a block that they hold.
func isFormatting(tag atom.Atom) bool {
	switch tag {
	case atom.A, atom.B, atom.Code, atom.Del, atom.Em, atom.Font, atom.I, atom.S, atom.Strike, atom.Strong, atom.Svg, atom.U:
		return true
	}
	return false
}

// endsAt reports whether an open element ends where a block starts.
func endsAt(open, next atom.Atom) bool {
	switch open {
	case atom.P:
		return next != atom.Script && next != atom.Template && next != atom.Textarea
	case atom.Head:
		return next != atom.Script && next != atom.Template
	case atom.Li:
		return next == atom.Li
	case atom.Dt, atom.Dd:
		return next == atom.Dt || next == atom.Dd
	case atom.Td, atom.Th, atom.Caption:
		return isTablePart(next)
	case atom.Tr:
		return isTablePart(next) && next != atom.Td && next != atom.Th
	case atom.Thead, atom.Tbody, atom.Tfoot:
		return next == atom.Thead || next == atom.Tbody || next == atom.Tfoot
	}
	return false
}

func headingLevel(tag atom.Atom) uint8 {
	switch tag {
	case atom.H1:
		return 1
	case atom.H2:
		return 2
	case atom.H3:
		return 3
	case atom.H4:
		return 4
	case atom.H5:
		return 5
	case atom.H6:
		return 6
	}
	return 0
}
