package lsp

import (
	"encoding/json"
	"log"
	"slices"

	"github.com/sourcegraph/jsonrpc2"
)

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

type server struct {
	options Options
	conn    *jsonrpc2.Conn
	log     *log.Logger

	phase    phase
	client   clientCapabilities
	encoding encoding
	// folders are the editor's workspace folders, as absolute paths with forward slashes.
	folders []string
	// documents are the open buffers, by URI.
	documents map[string]*document
	// unpublished are those whose diagnostics are out of date, the most urgent first.
	unpublished []*document
}

func (s *server) handle(request *jsonrpc2.Request) (any, error) {
	switch first := request.Method == "initialize"; {
	case s.phase == starting && first:
		return call(request, s.initialize)
	case s.phase == starting:
		return nil, &jsonrpc2.Error{Code: codeServerNotInitialized, Message: "the first request must be initialize"}
	case s.phase == shutDown:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has been shut down"}
	case first:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server is initialised already"}
	}
	return s.route(request)
}

func (s *server) route(request *jsonrpc2.Request) (any, error) {
	switch request.Method {
	case "shutdown":
		s.phase, s.documents, s.unpublished = shutDown, nil, nil
		return nil, nil
	case "textDocument/didOpen":
		return tell(request, s.didOpen)
	case "textDocument/didChange":
		return tell(request, s.didChange)
	case "textDocument/didClose":
		return tell(request, s.didClose)
	case "textDocument/didSave", "workspace/didChangeWatchedFiles", "workspace/didChangeConfiguration":
		s.noticeDiskChanges()
		s.invalidateSets() // a set may have a new file
		return nil, nil
	case "workspace/didChangeWorkspaceFolders":
		return tell(request, s.didChangeWorkspaceFolders)
	case "textDocument/codeAction":
		return ask(s, request, (*view).codeActions)
	case "codeAction/resolve":
		return call(request, s.resolveCodeAction)
	case "textDocument/hover":
		return ask(s, request, (*view).hover)
	case "textDocument/completion":
		return ask(s, request, (*view).complete)
	case "textDocument/definition":
		return ask(s, request, (*view).definition)
	case "textDocument/references":
		return ask(s, request, (*view).references)
	case "textDocument/prepareRename":
		return ask(s, request, (*view).prepareRename)
	case "textDocument/rename":
		return ask(s, request, (*view).rename)
	case "textDocument/documentSymbol":
		return ask(s, request, (*view).outline)
	case "textDocument/semanticTokens/full":
		return ask(s, request, (*view).semanticTokens)
	}
	return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "earsmith does not offer " + request.Method}
}

// call decodes a request's parameters for its handler.
func call[P any](request *jsonrpc2.Request, handler func(P) (any, error)) (any, error) {
	var params P
	if request.Params == nil {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "the parameters are missing"}
	}
	if err := json.Unmarshal(*request.Params, &params); err != nil {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	return handler(params)
}

// tell is call for a notification.
func tell[P any](request *jsonrpc2.Request, handler func(P)) (any, error) {
	return call(request, func(params P) (any, error) {
		handler(params)
		return nil, nil
	})
}

// ask is call for a question about an open document. For any other the answer is null.
func ask[P interface{ uri() string }](s *server, request *jsonrpc2.Request, handler func(*view, P) (any, error)) (any, error) {
	return call(request, func(params P) (any, error) {
		d := s.documents[params.uri()]
		if d == nil {
			return nil, nil
		}
		return handler(s.viewOf(d), params)
	})
}

func (p documentParams) uri() string { return p.TextDocument.URI }

func (s *server) initialize(params initializeParams) (any, error) {
	s.phase, s.client = running, params.Capabilities
	offered := s.client.General.PositionEncodings
	if i := slices.IndexFunc(offered, encoding.known); i >= 0 {
		s.encoding = offered[i]
	}
	if s.addFolders(params.WorkspaceFolders); len(s.folders) == 0 {
		s.addFolders([]workspaceFolder{{params.RootURI}})
	}
	type object = map[string]any
	const incremental = 2
	return object{
		"serverInfo": object{"name": "earsmith", "version": s.options.Version},
		"capabilities": object{
			"positionEncoding":       s.encoding,
			"textDocumentSync":       object{"openClose": true, "change": incremental, "save": true},
			"codeActionProvider":     object{"codeActionKinds": []string{kindQuickFix, kindRewrite, kindFixAll}, "resolveProvider": true},
			"hoverProvider":          true,
			"completionProvider":     object{"triggerCharacters": []string{"-"}},
			"definitionProvider":     true,
			"referencesProvider":     true,
			"renameProvider":         object{"prepareProvider": true},
			"documentSymbolProvider": object{"label": "earsmith"},
			"semanticTokensProvider": object{
				"legend": object{"tokenTypes": tokenTypes(), "tokenModifiers": tokenModifiers()}, "full": true,
			},
			"workspace": object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		},
	}, nil
}

func (s *server) addFolders(folders []workspaceFolder) {
	for _, folder := range folders {
		if name, ok := pathOf(folder.URI); ok {
			s.folders = append(s.folders, name)
		}
	}
}

func (s *server) didChangeWorkspaceFolders(params didChangeWorkspaceFoldersParams) {
	for _, folder := range params.Event.Removed {
		name, _ := pathOf(folder.URI)
		s.folders = slices.DeleteFunc(s.folders, func(known string) bool { return known == name })
	}
	s.addFolders(params.Event.Added)
	for _, d := range s.documents {
		s.invalidate(d)
	}
}
