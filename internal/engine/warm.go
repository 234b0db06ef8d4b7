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
	const sample = `When the lid opens, the washer shall stop the drum within 2 s.
While the lid is open, the washer shall quickly show the state of the drum to the user for 5 s.
If the load exceeds 8 kg, then the washer shall lock the drum.
`
	warmed.Do(func() {
		go func() {
			if doc, err := layout.ReadText(source.FromString("sample.ears", sample), spec.Plain); err == nil {
				targets := []lint.Target{{Doc: doc, Settings: new(lint.Settings)}}
				set := lint.NewSet(targets, []*lint.Result{lint.CheckDocument(e.rules, targets[0])})
				set.Judge(e.rules)
				set.Digest(e.rules)
			}
		}()
	})
}
