package wording

import (
	_ "embed"

	"github.com/earsmith/earsmith/internal/english"
)

//go:embed data/cues.txt
var cueData string

// The lists of data/cues.txt, which says what each is for.
var (
	adapters        = cues("adapts")
	amounts         = cues("amount")
	asides          = cues("asides")
	judgements      = cues("judgements")
	limits          = cues("limits")
	manners         = cues("manners")
	paces           = cues("paces")
	qualities       = cues("qualities")
	thresholds      = cues("thresholds")
	waivers         = cues("waivers")
	asGiven         = cues("as-given")
	blankValues     = cues("blank-values")
	carriers        = cues("carriers")
	choices         = cues("choice")
	comparatives    = cues("comparatives")
	copulas         = cues("copulas")
	givingVerbs     = cues("gives")
	governors       = cues("governors")
	hollowVerbs     = cues("hollow")
	infinitiveVerbs = cues("infinitive-verbs")
	intervals       = cues("intervals")
	keepingVerbs    = cues("keeps")
	languageParts   = cues("language-parts")
	leastSets       = cues("least-sets")
	looseAmounts    = cues("loose")
	meansWords      = cues("means-words")
	messages        = cues("messages")
	noticeBoards    = cues("notice-boards")
	partners        = cues("partners")
	placeWords      = cues("place-words")
	reporters       = cues("reports")
	rowVerbs        = cues("row-verbs")
	secrets         = cues("secret")
	serviceVerbs    = cues("service-verbs")
	settingVerbs    = cues("setting-verbs")
	showVerbs       = cues("show-verbs")
	spellers        = cues("spells-out")
	standards       = cues("standards")
	stateVerbs      = cues("state-verbs")
	stockThings     = cues("stock")
	storeVerbs      = cues("store-verbs")
	takingVerbs     = cues("takes")
	tellVerbs       = cues("tell-verbs")
	topics          = cues("topic")
	touches         = cues("touches")
	unitless        = cues("unitless")
	buildVerbs      = cues("built")
	intoWords       = cues("into")
	phraseEnders    = cues("phrase-enders")
	valueHolders    = cues("has-values")
)

func cues(name string) *english.WordList { return english.NewWordList(&cueData, name) }

// isCue reports whether a listed phrase starts at a token, in that form or another.
func isCue(tokens []english.Token, at int, list *english.WordList) bool {
	if _, ok := list.At(tokens, at); ok {
		return true
	}
	_, ok := list.AtLemma(tokens, at)
	return ok
}

func hasCue(tokens []english.Token, list *english.WordList) bool {
	for i := range tokens {
		if isCue(tokens, i, list) {
			return true
		}
	}
	return false
}
