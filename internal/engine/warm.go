package engine

import (
	"sync"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

var warmed sync.Once

// warmUp checks a sample on another processor. The rules index their word lists at first use,
// and so they are ready by the time that the first file has been read.
func (e *Engine) warmUp() {
	const sample = "When the lid opens, the washer shall stop the drum within 2 s.\nWhile the lid is open, the washer shall show a notice.\n"
	warmed.Do(func() {
		go func() {
			if doc, err := layout.ReadText(source.FromString("sample.ears", sample), spec.Plain); err == nil {
				lint.CheckSet(e.rules, []lint.Target{{Doc: doc, Settings: new(lint.Settings)}})
			}
		}()
	})
}
