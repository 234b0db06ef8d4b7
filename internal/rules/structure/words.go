package structure

import (
	_ "embed" // for the word lists

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/words.txt
var wordData string

var (
	fillers      = english.NewWordList(&wordData, "fillers")
	neverDoubled = english.NewWordList(&wordData, "never-doubled")
	linkingVerbs = english.NewWordList(&wordData, "linking-verbs")
)
