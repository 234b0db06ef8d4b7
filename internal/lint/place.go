package lint

import (
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Place is where a document stands in a tool's project: in an OpenSpec change, among the main specifications, or in a feature.
// Free prose in the folders of OpenSpec, Kiro or Spec Kit has an empty one.
type Place struct {
	// Tasks is the tasks.md of a Kiro or Spec Kit feature, if it has one.
	Tasks *source.File
	// ForOpenSpec marks a file that OpenSpec reads, though it is in another layout.
	ForOpenSpec bool
	// InBacklog marks a change of a project that leaves its finished changes unarchived.
	IsChange, InBacklog bool
	// BasePath names the main specification of a change. Base is nil where BaseErr says why it could not be read.
	BasePath string
	Base     *spec.Document
	BaseErr  error
	// OtherChanges reads the other pending changes to that specification.
	OtherChanges func() []*spec.Document
}
