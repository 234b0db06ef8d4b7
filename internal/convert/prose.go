package convert

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// prose converts a file as mixed text. It also returns a document that holds the text's title and background.
func (c *converter) prose(blocks []outline.Block) (*spec.Document, []*Item) {
	doc := &spec.Document{File: c.doc.File}
	if len(blocks) > 0 && blocks[0].Kind == outline.Heading && blocks[0].Level == 1 {
		doc.Title = blocks[0].Text.Text
	}
	var items []*Item
	var background []string
	for _, conversion := range rewrite.Text(blocks, rewrite.Options{System: c.System, Split: true}) {
		item := &Item{ID: conversion.ID.Plain, Original: conversion.Original, LeadIn: conversion.LeadIn, At: conversion.Original.Whole()}
		item.adopt(&conversion)
		if item.Status == rewrite.Converted && strings.Contains(item.Original.Plain, "SHOULD") && !c.target.holdsPriority() {
			item.doubt("SHOULD" + notRecorded)
		}
		if conversion.Heading != doc.Title.Plain {
			item.area = conversion.Heading
		}
		if item.Status == rewrite.Skipped {
			background = append(background, escape.Markdown(item.Original.Plain))
		}
		items = append(items, item)
	}
	// Only a layout that asks for a context gets the background; the report lists it as skipped in any case.
	if len(background) > 0 && c.target.wantsContext() {
		doc.Sections = []spec.Section{{
			Kind: spec.ContextSection, Title: source.Unplaced(string(spec.ContextSection)), Level: 2, Body: strings.Join(background, "\n"),
		}}
	}
	return doc, items
}

// passedOver returns what reads as a requirement in the other sections of a specification.
// Only what has a must or should, or is listed as a requirement, is converted, and only for plain EARS, which has no place
// for those sections. The rest is skipped.
func (c *converter) passedOver() []*Item {
	blocks, err := blocksOf(c.doc.File, c.Outline)
	if err != nil {
		return nil // the file has been read once, and whoever did that has reported it
	}
	if c.From != Prose && !slices.ContainsFunc(blocks, func(b outline.Block) bool { return b.Kind == outline.Heading }) {
		return nil // a sheet has no other sections
	}
	var items []*Item
	for _, conversion := range rewrite.Text(blocks, rewrite.Options{System: c.System, Split: true}) {
		at := conversion.Original.Whole()
		isRead := slices.ContainsFunc(c.doc.Requirements, func(r *spec.Requirement) bool {
			return r.Span.Contains(at.Start) || r.Group != nil && r.Group.Span.Contains(at.Start)
		})
		if len(conversion.Statements) > 0 && !isRead {
			item := &Item{Original: conversion.Original, At: at}
			if c.target.Name != "ears" || c.annotates() || conversion.Priority == "" && !conversion.Listed {
				conversion = rewrite.Conversion{Status: rewrite.Skipped, Notes: []string{"it stands outside the file's requirements"}}
			}
			item.adopt(&conversion)
			items = append(items, item)
		}
	}
	return items
}
