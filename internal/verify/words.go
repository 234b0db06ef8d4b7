package verify

import (
	_ "embed" // for the word lists

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/words.txt
var wordData string

var (
	figureNames    = english.NewWordList(&wordData, "figure-names")
	metricSuffixes = english.NewWordList(&wordData, "metric-suffixes")
	characters     = english.NewWordList(&wordData, "characters")
	limits         = english.NewWordList(&wordData, "limits")
	operators      = english.NewWordList(&wordData, "operators")
	samples        = english.NewWordList(&wordData, "samples")
	deadlines      = english.NewWordList(&wordData, "deadlines")
	purposes       = english.NewWordList(&wordData, "purposes")
	joints         = english.NewWordList(&wordData, "joints")
	showingVerbs   = english.NewWordList(&wordData, "showing-verbs")
	refactorings   = english.NewWordList(&wordData, "refactorings")
	takesFigure    = english.NewWordList(&wordData, "takes-figure")
	definitions    = english.NewWordList(&wordData, "definitions")
	modals         = english.NewWordList(&wordData, "modals")
	followers      = english.NewWordList(&wordData, "followers")
	textRoles      = english.NewWordList(&wordData, "text-roles")
	controlRoles   = english.NewWordList(&wordData, "control-roles")
	routeRoles     = english.NewWordList(&wordData, "route-roles")
	flagRoles      = english.NewWordList(&wordData, "flag-roles")
	nameRoles      = english.NewWordList(&wordData, "name-roles")
	folders        = english.NewWordList(&wordData, "folders")
	platformNames  = english.NewWordList(&wordData, "platform-names")
	flagLibraries  = english.NewWordList(&wordData, "flag-libraries")
	flagCalls      = english.NewWordList(&wordData, "flag-calls")
	routeCalls     = english.NewWordList(&wordData, "route-calls")
	routedFiles    = english.NewWordList(&wordData, "routed-files")
	routedFolders  = english.NewWordList(&wordData, "routed-folders")
	statusNames    = english.NewWordList(&wordData, "status-names")
)
