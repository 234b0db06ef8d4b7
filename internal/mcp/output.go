package mcp

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

// saveInput asks for a result to be saved.
type saveInput struct {
	Output string `json:"output,omitempty" jsonschema:"write the document to this new file; leave out to write nothing"`
	Force  bool   `json:"force,omitempty" jsonschema:"let output replace a file, if the user has agreed; an input is never replaced"`
}

// target returns the format to write: the one that was named, or that of the output's extension, or the usual one.
func (in saveInput) target(to targetName, usual string) (convert.Target, error) {
	target, err := convert.TargetNamed(cmp.Or(string(to), convert.TargetOfFile(in.Output), usual))
	if err == nil && target.Binary && in.Output == "" {
		err = fmt.Errorf("%s is no text; name a file for it in output", target.Name)
	}
	return target, err
}

// beginWrite makes a call that writes wait for any other. The caller defers the function that it returns.
func (s *server) beginWrite(writes bool, page pageInput) (end func(), err error) {
	switch {
	case !writes:
		return func() {}, nil
	case page.Page > 1:
		return nil, errors.New("only the call for the first page may write; ask for the other pages without write or output")
	}
	s.writing.Lock()
	return s.writing.Unlock, nil
}

// save writes a result whole or not at all. files are those that the call has read its inputs from.
func (in saveInput) save(files *workspace.Workspace, data []byte) error {
	if in.Output == "-" {
		return errors.New("leave output out to get the document in the answer")
	}
	// A pipe would make the server wait for ever.
	if info, err := files.Stat(in.Output); err == nil && !info.Mode().IsRegular() {
		return source.Errorf(in.Output, 0, "this is no ordinary file; choose another name")
	}
	return files.Save(workspace.Output{Path: in.Output, Force: in.Force}, data)
}
