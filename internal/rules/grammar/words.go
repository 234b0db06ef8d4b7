package grammar

import (
	_ "embed" // for the word lists

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/words.txt
var wordData string

var (
	outOfScope    = english.NewWordList(&wordData, "out-of-scope")
	speechWords   = english.NewWordList(&wordData, "speech")
	objectOpeners = english.NewWordList(&wordData, "object-openers")
	scopeOpeners  = english.NewWordList(&wordData, "scope-openers")
)
