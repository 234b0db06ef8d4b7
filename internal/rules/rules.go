// Package rules lists every rule.
package rules

import (
	"slices"
	"sync"

	"github.com/earsmith/earsmith/internal/conflict"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/rules/grammar"
	"github.com/earsmith/earsmith/internal/rules/levels"
	"github.com/earsmith/earsmith/internal/rules/project"
	"github.com/earsmith/earsmith/internal/rules/structure"
	"github.com/earsmith/earsmith/internal/rules/wording"
)

// All returns every rule, in the order in which they run. Callers must not change the list.
func All() []*lint.Rule { return all() }

var all = sync.OnceValue(func() []*lint.Rule {
	return slices.Concat(
		structure.Rules(),
		project.Rules(),
		grammar.Rules(),
		wording.Rules(),
		conflict.Rules(),
		code.Rules(),
		levels.Rules(),
		[]*lint.Rule{lint.UnusedIgnore},
	)
})
