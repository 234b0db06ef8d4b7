package english

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestNoSearchedWordIsPlain(t *testing.T) {
	const searched = "WHEN while Where if whenever unless THEN shall shan't must should mustn't shouldn't MAY will won't can cannot can't " +
		"and but that which who whose whether so because what how ; : — , ."
	for _, token := range Tokenize(searched) {
		if token.IsPlain() {
			t.Errorf("%q is plain, so the searches for it pass it over", token.Text)
		}
	}
}

// A token whose Lower is set by hand keeps its old outline, and no list of phrases would match it.
func TestOnlyTheTokeniserSetsLower(t *testing.T) {
	setsLower := regexp.MustCompile(`\.Lower(, [\w.\[\]]+)* \+?= `)
	err := filepath.WalkDir("..", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" || name == filepath.Join("..", "english", "token.go") {
			return err
		}
		code, err := os.ReadFile(name)
		if bytes.Contains(code, []byte("Lower")) && setsLower.Match(code) {
			t.Errorf("%s has %q; call SetLower", name, setsLower.Find(code))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestPhrasesMatchTokensBuiltByHand(t *testing.T) {
	tokens := []Token{{Lower: "go"}, {Lower: "at"}, {Lower: "once"}}
	if !NewPhrases("at once").Any(tokens) {
		t.Error("the phrase was missed")
	}
}
