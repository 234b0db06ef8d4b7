package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/earsmith/earsmith/internal/source"
)

// The limits on one file.
const (
	maxPages      = 5000
	maxGlyphs     = 20_000_000
	maxPageGlyphs = 100_000
	maxMemory     = 512 << 20
	maxTime       = 2 * time.Minute
)

var (
	errLocked  = errors.New("the PDF is locked with a password; open it and save a copy without one")
	errDamaged = errors.New("the PDF is damaged or cut off; copy or export it again")
	errTooBig  = errors.New("the PDF passes the limit of 5,000 pages, 20 million characters, or 100,000 on one page; split it")
	errTooHard = errors.New("the PDF is damaged, or takes more than the limit of 2 minutes or 512 MiB to read")
)

// library is PDFium, compiled to WebAssembly. It is given no folder, so that a file can make it open nothing.
var library = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(maxMemory >> 16)
	// Compiling it takes seconds, so the result is kept where that is possible.
	if folder, err := os.UserCacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(folder, "earsmith")); err == nil {
			if pool, err := start(config.WithCompilationCache(cache)); err == nil {
				return pool, nil
			}
		}
	}
	return start(config)
})

func start(config wazero.RuntimeConfig) (pdfium.Pool, error) {
	const compilerMemory = 300 << 20
	limit := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, compilerMemory))
	defer debug.SetMemoryLimit(limit)
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), min(runtime.GOMAXPROCS(0), 2)),
		RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), MaxTotal: 2, Stdout: io.Discard, Stderr: io.Discard,
	})
}

// extract returns what stands on each page.
func extract(name string, data []byte) ([]*page, error) {
	pool, err := library()
	if err != nil {
		return nil, source.Errorf(name, 0, "the PDF reader could not start: %w", err)
	}
	instance, err := pool.GetInstanceWithContext(context.Background())
	if err != nil {
		return nil, source.Errorf(name, 0, "the PDF reader could not start: %w", err)
	}
	defer instance.Close() //nolint:errcheck // nothing was written
	pages, err := extractPages(instance, data)
	if err != nil {
		return nil, source.ErrorIn(name, err)
	}
	return pages, nil
}

func extractPages(lib pdfium.Pdfium, data []byte) ([]*page, error) {
	opened, err := lib.OpenDocument(&requests.OpenDocument{File: &data})
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return nil, errLocked
	case err != nil:
		return nil, errDamaged
	}
	count, err := lib.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || count.PageCount == 0 {
		return nil, errDamaged
	} else if count.PageCount > maxPages {
		return nil, errTooBig
	}
	deadline := time.Now().Add(maxTime)
	pages, s, glyphs := make([]*page, count.PageCount), scanner{lib: lib}, 0
	for i := range pages {
		pages[i] = s.scan(requests.Page{ByIndex: &requests.PageByIndex{Document: opened.Document, Index: i}})
		if glyphs += len(s.glyphs); glyphs > maxGlyphs || errors.Is(s.err, errTooBig) {
			return nil, errTooBig
		} else if s.err != nil || time.Now().After(deadline) {
			return nil, fmt.Errorf("page %d: %w", i+1, errTooHard)
		}
	}
	return pages, nil
}
