package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
)

// addTool offers a function as a tool, with schemas that follow from its types.
func addTool[In, Out any](served *sdk.Server, tool *sdk.Tool, run func(In) (Out, error)) {
	tool.InputSchema, tool.OutputSchema = schemaOf[In](true), schemaOf[Out](false)
	sdk.AddTool(served, tool, func(_ context.Context, _ *sdk.CallToolRequest, in In) (*sdk.CallToolResult, Out, error) {
		var out Out
		err := engine.Guard(func() (err error) {
			out, err = run(in)
			return err
		})
		if err != nil {
			return nil, out, errors.New(escape.TerminalLines(err.Error()))
		}
		// The SDK's own text would sort the fields, and spell < and > as escapes.
		text, err := compactJSON(out)
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}, out, err
	})
}

func compactJSON(value any) (string, error) {
	var indented, compact bytes.Buffer
	if err := escape.JSON(&indented, value); err != nil {
		return "", err
	}
	err := json.Compact(&compact, indented.Bytes())
	return compact.String(), err
}

func reads() *sdk.ToolAnnotations {
	return &sdk.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)}
}

// replaces describes a tool that, when asked, changes what a file holds.
func replaces() *sdk.ToolAnnotations {
	return &sdk.ToolAnnotations{IdempotentHint: true, DestructiveHint: new(true), OpenWorldHint: new(false)}
}

// adds describes a tool that, when asked, adds to a file.
func adds() *sdk.ToolAnnotations {
	return &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
}

// revises describes a tool that, when asked, adds to a file or changes what it holds.
func revises() *sdk.ToolAnnotations {
	return &sdk.ToolAnnotations{DestructiveHint: new(true), OpenWorldHint: new(false)}
}

// Each of these types has a fixed set of values, which schemaOf lists.
type (
	presetName   string
	sourceName   string
	targetName   string
	severityName string
)

func schemaOf[T any](input bool) *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[spec.Layout]():   oneOf(spec.LayoutNames()...),
		reflect.TypeFor[spec.Priority](): oneOf(spec.Must, spec.Should, spec.Could, spec.Wont),
		reflect.TypeFor[trace.State]():   oneOf(trace.States()...),
		reflect.TypeFor[presetName]():    oneOf(lint.Presets()...),
		reflect.TypeFor[sourceName]():    oneOf(convert.Sources()...),
		reflect.TypeFor[targetName]():    oneOf(convert.TargetNames()...),
		reflect.TypeFor[severityName]():  oneOf("error", "warning", "info"),
		// A schema cannot be inferred for a type that holds itself.
		reflect.TypeFor[[]report.TraceRowView](): {
			Type: "array", Items: &jsonschema.Schema{Type: "object"}, Description: "each has the fields of a requirement",
		},
	}})
	if err != nil {
		panic(err) // the types are fixed, so any test finds this
	}
	forbidNull(schema, input)
	return schema
}

func oneOf[T ~string](values ...T) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "string"}
	for _, value := range values {
		schema.Enum = append(schema.Enum, string(value))
	}
	return schema
}

// forbidNull takes null out of every list's type, so that the SDK's check of an answer holds us to that.
// For an input it does so everywhere, since some clients cannot show a model a choice of types.
func forbidNull(schema *jsonschema.Schema, input bool) {
	if len(schema.Types) == 2 && (input || slices.Contains(schema.Types, "array")) {
		schema.Type, schema.Types = slices.DeleteFunc(schema.Types, func(t string) bool { return t == "null" })[0], nil
	}
	for _, property := range schema.Properties {
		forbidNull(property, input)
	}
	if schema.Items != nil {
		forbidNull(schema.Items, input)
	}
}

// admits reports whether a value passes a filter. The empty filter passes all.
func admits[T comparable](filter []T, value T) bool {
	return len(filter) == 0 || slices.Contains(filter, value)
}
