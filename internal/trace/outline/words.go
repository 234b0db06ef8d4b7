package outline

import (
	_ "embed" // for the word lists

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/words.txt
var wordData string

var (
	documentExtensions    = english.NewWordList(&wordData, "documents")
	descriptionExtensions = english.NewWordList(&wordData, "descriptions")
)
