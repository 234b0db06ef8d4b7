package verify

import (
	_ "embed" // for the word lists

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/words.txt
var wordData string

var (
	figureNames   = english.NewWordList(&wordData, "figure-names")
	countedUnits  = english.NewWordList(&wordData, "counted-units")
	samples       = english.NewWordList(&wordData, "samples")
	places        = english.NewWordList(&wordData, "places")
	references    = english.NewWordList(&wordData, "references")
	announcements = english.NewWordList(&wordData, "announcements")
	flagLibraries = english.NewWordList(&wordData, "flag-libraries")
	flagCalls     = english.NewWordList(&wordData, "flag-calls")
	routeCalls    = english.NewWordList(&wordData, "route-calls")
	routedFiles   = english.NewWordList(&wordData, "routed-files")
	routedFolders = english.NewWordList(&wordData, "routed-folders")
	statusNames   = english.NewWordList(&wordData, "status-names")
)
