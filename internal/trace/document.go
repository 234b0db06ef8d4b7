package trace

import (
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/outline"
)

// isDocument reports whether a file describes the product and is no part of it. Besides prose, that is what is kept
// with a specification: a contract, a schema, a sketch of code.
func (x *Index) isDocument(f *source.File) bool {
	if outline.IsDocument(f.Path) {
		return true
	}
	for folder := path.Dir(f.Path); ; folder = path.Dir(folder) {
		if x.byFolder[folder] != nil || x.byChange[folder] != nil {
			return accompanies(f, folder)
		}
		if folder == path.Dir(folder) {
			return false
		}
	}
}

// accompanies reports whether a file below a specification's folder is one of its documents.
// Such a folder may also be a package, or the whole project.
func accompanies(f *source.File, folder string) bool {
	below := strings.TrimPrefix(f.Path, folder+"/")
	first, _, _ := strings.Cut(below, "/")
	switch {
	case first == "src" || outline.IsTestFile(below) && !outline.IsDescription(below):
		return false
	case holdsOnlySpecs(path.Dir(folder)) || holdsOnlySpecs(folder):
		return true
	}
	head := f.Text[:min(len(f.Text), 400)]
	isKeptApart := folder != "." || holdsOnlySpecs(first) || first == "contracts" || first == "docs"
	isContract := strings.Contains(head, "openapi:") || strings.Contains(head, "asyncapi:") || strings.Contains(head, "swagger:")
	return outline.IsDescription(below) && (isKeptApart || isContract)
}

func holdsOnlySpecs(folder string) bool {
	name := path.Base(folder)
	return name == "specs" || name == "changes"
}
