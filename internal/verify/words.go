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
	operators     = english.NewWordList(&wordData, "operators")
	refactorings  = english.NewWordList(&wordData, "refactorings")
	samples       = english.NewWordList(&wordData, "samples")
	announcements = english.NewWordList(&wordData, "announcements")
	deadlines     = english.NewWordList(&wordData, "deadlines")
	places        = english.NewWordList(&wordData, "places")
	references    = english.NewWordList(&wordData, "references")
	waitingWords  = english.NewWordList(&wordData, "waiting-words")
	sources       = english.NewWordList(&wordData, "sources")
	joints        = english.NewWordList(&wordData, "joints")
	messageRoles  = english.NewWordList(&wordData, "message-roles")
	routeRoles    = english.NewWordList(&wordData, "route-roles")
	flagRoles     = english.NewWordList(&wordData, "flag-roles")
	nameRoles     = english.NewWordList(&wordData, "name-roles")
	folders       = english.NewWordList(&wordData, "folders")
	platformNames = english.NewWordList(&wordData, "platform-names")
	flagLibraries = english.NewWordList(&wordData, "flag-libraries")
	flagCalls     = english.NewWordList(&wordData, "flag-calls")
	routeCalls    = english.NewWordList(&wordData, "route-calls")
	routedFiles   = english.NewWordList(&wordData, "routed-files")
	routedFolders = english.NewWordList(&wordData, "routed-folders")
	statusNames   = english.NewWordList(&wordData, "status-names")
)
