package trace

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/trace/lock"
	"github.com/earsmith/earsmith/internal/trace/outline"
)

// Link records that a block belongs to an item, and reports whether that is new.
// Links that are suspect stay so: one more link is no review of the others.
func (r Record) Link(item *Item, b *codebase.Block) bool {
	key := r.Key(item)
	entry, known := r.Lock[key]
	if !known {
		entry.Text = item.Text
	}
	r.Lock[key] = entry.With(lock.Link{Path: r.Locate(b.File.Path), Name: b.Title()})
	return len(r.Lock[key].Links) > len(entry.Links)
}

// Unlink takes out an item's links to a file, or to one block of it, and returns how many there were. b may be nil.
func (r Record) Unlink(item *Item, path string, b *codebase.Block) int {
	key := r.Key(item)
	entry := r.Lock[key]
	before := len(entry.Links)
	entry.Links = slices.DeleteFunc(slices.Clone(entry.Links), func(link lock.Link) bool {
		return link.Path == r.Locate(path) && (b == nil || link.Name == b.Title())
	})
	if len(entry.Links) < before {
		r.Lock[key] = entry
	}
	return before - len(entry.Links)
}

// References returns the record's links as references, and a problem for each that leads nowhere now.
// open returns a file by its path in the record, or nil with the path to show for it.
func (r Record) References(specs []*Spec, open func(path string) (*codebase.File, string)) (references []*Reference, gone []Problem) {
	for _, s := range specs {
		for _, item := range s.Items {
			if !s.Selected || item.Kind == GroupItem {
				continue
			}
			for _, link := range r.Lock[r.Key(item)].Links {
				f, path := open(link.Path)
				if b := blockNamed(f, link.Name); b != nil {
					references = append(references, acceptedReference(item, b))
					continue
				}
				message := fmt.Sprintf("%s is linked to %s, which is gone", item.Name, path)
				if f != nil {
					message = fmt.Sprintf("%s is linked to %q, which is gone from %s", item.Name, link.Name, path)
				}
				message += fmt.Sprintf(`; "--unlink %s=%s" takes out the links to that file`, item.Name, path)
				gone = append(gone, Problem{
					Fault: Gone, Path: s.Path(), Position: s.File.Position(item.Offset), Written: cmp.Or(link.Name, path), Message: message,
				})
			}
		}
	}
	return references, gone
}

func blockNamed(f *codebase.File, title string) *codebase.Block {
	if f == nil {
		return nil
	}
	if at := slices.IndexFunc(f.Blocks, func(b *codebase.Block) bool { return b.Title() == title }); at >= 0 {
		return f.Blocks[at]
	}
	return nil
}

func acceptedReference(item *Item, b *codebase.Block) *Reference {
	r := &Reference{File: b.File.File, Kind: InCode, Test: b.Test, Specs: []*Spec{item.Spec}, Targets: []*Item{item}, accepted: b}
	if b.Test == nil && b.File.Role == codebase.Tests {
		r.Test = outline.ReadTests(b.File.Path, b.File.Text)
	}
	if r.Test != nil {
		r.Kind = InTest
	}
	return r
}
