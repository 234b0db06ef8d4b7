package cite

import (
	_ "embed" // for the word lists

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/words.txt
var wordData string

var units = english.NewWordList(&wordData, "units")
