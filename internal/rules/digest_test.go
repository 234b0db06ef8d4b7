package rules

import (
	"slices"
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func TestOnlySetsThatMayClashAreInvolved(t *testing.T) {
	var digests []*lint.Digest
	var want []bool
	for _, c := range []struct {
		text     string
		involved bool
	}{
		{"When the lid opens, the washer shall stop the drum motor.", true},
		{"When the lid opens, the washer shall start the drum motor.", true},
		{"When the lid opens, the dryer shall start the drum motor.", false},
		{"When the lid opens, the washer shall lock the soap drawer.", false},
		{"When the cycle ends, the washer shall unlock the soap drawer.", false},
		{"The belt speed shall never exceed 18 km/h.", true},
		{"The treadmill shall allow the user to set the belt speed from 1 km/h to 22 km/h.", true},
	} {
		doc, err := layout.ReadText(source.FromString("a.ears", c.text), spec.Plain)
		if err != nil {
			t.Fatal(err)
		}
		set := lint.NewSet([]lint.Target{{Doc: doc, Settings: new(lint.Settings)}}, nil)
		digests, want = append(digests, set.Digest(All())), append(want, c.involved)
	}
	if got := lint.Involved(All(), digests); !slices.Equal(got, want) {
		t.Errorf("involved: %v, want %v", got, want)
	}
}
