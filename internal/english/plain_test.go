package english

import "testing"

func TestNoSearchedWordIsPlain(t *testing.T) {
	const searched = "WHEN while Where if whenever unless THEN shall shan't must should mustn't shouldn't MAY will won't can cannot can't " +
		"and but that which who whose whether so because what how ; : — , ."
	for _, token := range Tokenize(searched) {
		if token.IsPlain() {
			t.Errorf("%q is plain, so the searches for it pass it over", token.Text)
		}
	}
}
