package wording

import (
	"embed"
	"sync"

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data
var data embed.FS

// The word lists, each read when it is first needed.
var (
	vagueVerbs   = list("vague-verbs")
	escapes      = list("escapes")
	gaps         = list("undecided")
	technologies = list("technologies")
	states       = list("stative-participles")
	reactions    = list("reactions")
	timing       = list("timing")
	moments      = list("moments")
	measured     = list("measured")
	strictTerms  = list("strict")
	everyday     = list("everyday-abbreviations")
)

func list(name string) func() *english.Phrases {
	return sync.OnceValue(func() *english.Phrases {
		text, err := data.ReadFile("data/" + name + ".txt")
		if err != nil {
			panic(err) // the names above are those of embedded files
		}
		return english.NewPhrases(string(text))
	})
}
