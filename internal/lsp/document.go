package lsp

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/earsmith/earsmith/internal/config"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/workspace"
)

// document is an open buffer.
type document struct {
	uri string
	// path is absolute. A buffer that has no file has a made-up one.
	path    string
	version int
	text    string

	// view is nil until it is needed, and again after any change that bears on it.
	view *view
	// inSet and stamps say what the last view depended on, besides the text.
	inSet  bool
	stamps map[string]stamp
	// marked is true while the editor shows diagnostics for it.
	marked bool
}

func (s *server) didOpen(params documentParams) {
	item := params.TextDocument
	s.didClose(params)
	d := &document{uri: item.URI, path: s.placeOf(item), version: item.Version, text: item.Text}
	s.documents[d.uri] = d
	s.changed(d)
}

// placeOf gives a buffer without a file a name in the workspace, from which it takes its format and settings.
func (s *server) placeOf(item textDocument) string {
	if name, ok := pathOf(item.URI); ok {
		return name
	}
	folder, extension := s.options.Folder, ""
	if len(s.folders) > 0 {
		folder = s.folders[0]
	}
	kind := format.Named(format.Name(item.LanguageID))
	if kind != nil && kind.Editable && kind.Name != format.Text && len(kind.Extensions) > 0 {
		extension = kind.Extensions[0]
	}
	return path.Join(folder, fmt.Sprintf("untitled-%08x%s", crc32.ChecksumIEEE([]byte(item.URI)), extension))
}

func (s *server) didChange(params didChangeParams) {
	d := s.documents[params.uri()]
	if d == nil {
		return
	}
	for _, change := range params.ContentChanges {
		d.text = s.encoding.apply(d.text, change)
	}
	d.version = params.TextDocument.Version
	s.changed(d)
}

func (s *server) didClose(params documentParams) {
	d := s.documents[params.uri()]
	if d == nil {
		return
	}
	delete(s.documents, d.uri)
	s.unpublished = slices.DeleteFunc(s.unpublished, func(other *document) bool { return other == d })
	if d.marked {
		s.notify("textDocument/publishDiagnostics", publishDiagnosticsParams{URI: d.uri, Diagnostics: []diagnostic{}})
	}
	if d.inSet {
		s.invalidateSets()
	}
}

// changed has a buffer checked again before any other.
func (s *server) changed(d *document) {
	// One that was never read may turn out to be in a set.
	if d.inSet || d.stamps == nil {
		s.invalidateSets()
	}
	d.view = nil
	others := slices.DeleteFunc(s.unpublished, func(other *document) bool { return other == d })
	s.unpublished = slices.Insert(others, 0, d)
}

func (s *server) invalidate(d *document) {
	if d.view = nil; !slices.Contains(s.unpublished, d) {
		s.unpublished = append(s.unpublished, d)
	}
}

func (s *server) invalidateSets() {
	for _, d := range s.documents {
		if d.inSet {
			s.invalidate(d)
		}
	}
}

func (s *server) documentAt(name string) *document {
	for _, d := range s.documents {
		if d.path == name {
			return d
		}
	}
	return nil
}

// filesOf returns the disk under the open buffers, as seen from the project that a document is in.
func (s *server) filesOf(d *document) *workspace.Workspace {
	return workspace.LocalAt(s.rootOf(d)).WithOverlay(func(key string) ([]byte, bool) {
		// Settings count once they are saved, so that half a line does not stop all checking.
		if open := s.documentAt(key); open != nil && path.Base(key) != config.FileName {
			return []byte(open.text), true
		}
		return nil, false
	})
}

// rootOf returns the outermost workspace folder that holds a document, or else its repository, or else its own folder.
func (s *server) rootOf(d *document) string {
	root := ""
	for _, folder := range s.folders {
		if _, holds := workspace.Below(folder, d.path); holds && (root == "" || len(folder) < len(root)) {
			root = folder
		}
	}
	if root != "" {
		return root
	}
	if repository, ok := workspace.LocalAt(path.Dir(d.path)).Upward(".", ".git"); ok {
		return repository
	}
	return path.Dir(d.path)
}

// stamp tells one state of a file on disk from another. A missing file has the zero stamp.
type stamp struct {
	size     int64
	modified time.Time
}

func stampOf(name string) stamp {
	info, err := os.Stat(name)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UTC()}
}

// settingsStamps covers each place where a file's settings could be, up to the one where they are.
func settingsStamps(file string) map[string]stamp {
	stamps := map[string]stamp{}
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		name := strings.TrimSuffix(folder, "/") + "/" + config.FileName
		if stamps[name] = stampOf(name); stamps[name] != (stamp{}) || workspace.IsTop(folder) {
			return stamps
		}
	}
}

func (s *server) noticeDiskChanges() {
	now, stale := map[string]stamp{}, false
	for _, d := range s.documents {
		for name, then := range d.stamps {
			if _, known := now[name]; !known {
				now[name] = stampOf(name)
			}
			if now[name] != then {
				s.invalidate(d)
				stale = true
			}
		}
	}
	if stale && s.client.Workspace.SemanticTokens.RefreshSupport {
		if _, err := s.conn.DispatchCall(context.Background(), "workspace/semanticTokens/refresh", nil); err != nil {
			s.log.Print(err)
		}
	}
}
