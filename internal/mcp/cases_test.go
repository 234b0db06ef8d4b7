package mcp

import "testing"

func TestCases(t *testing.T) {
	s := start(t, files{"a.ears": "A-1: The washer SHALL hum.\nA-2: IF the load exceeds 8 kg, THEN the washer SHALL stop the drum.\n"})
	got := call[casesOutput](s, "cases", args{"ids": []string{"A-2"}})
	if got.Total != 1 || len(got.Requirements[0].Cases) != 2 || *got.Requirements[0].Cases[1].Values[0] != "8 kg" {
		t.Errorf("got %+v", got)
	}
}
