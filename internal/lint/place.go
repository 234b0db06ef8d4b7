package lint

import "github.com/earsmith/earsmith/internal/spec"

// Place is where a document stands in an OpenSpec project: in a change, or among the main specifications.
// Free prose in the folders of OpenSpec, Kiro or Spec Kit has an empty one.
type Place struct {
	IsChange bool
	// BasePath names the main specification of a change. Base is nil where BaseErr says why it could not be read.
	BasePath string
	Base     *spec.Document
	BaseErr  error
	// OtherChanges reads the other pending changes to that specification.
	OtherChanges func() []*spec.Document
}
