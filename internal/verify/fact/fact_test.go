package fact

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/english"
)

func TestFacts(t *testing.T) {
	for text, want := range map[string]string{
		`When the user clicks "Sign in," the app shall call loadUser within 2 s.`:      `message "Sign in"; name ` + "`loadUser`; figure 2 s",
		"When GET /loans/{id} fails, the Loan_Desk shall return 404.":                  "route `GET /loans/{id}`; status 404",
		"Where `--depth=2` or API_KEY is set, the tool shall call `init()`.":           "flag `--depth`; setting `API_KEY`; name `init`",
		"The tool shall accept a mode (e.g. `fast_scan`) and write `scan_log`.":        "loose name `fast_scan`; name `scan_log`",
		"The tool shall not call `eval_input`.":                                        "loose name `eval_input`",
		"The job shall use a token distinct from `CI_TOKEN`.":                          "loose setting `CI_TOKEN`",
		"When `git push --force` runs, the tool shall run `shop sync --all`.":          "loose flag `--force`; flag `--all`",
		"The job shall run `go test --count` and `go run . --port`.":                   "loose flag `--count`; flag `--port`",
		"The hook shall honour git's `--no-verify`.":                                   "loose flag `--no-verify`",
		"The `old_api` shall be removed.":                                              "loose name `old_api`",
		"The tool shall run on GitHub with Python 3, per §4, and keep a copy for 1 h.": "loose name `GitHub`; figure 1 h",
	} {
		var got []string
		for _, f := range Of(text, english.Tokenize(text)) {
			got = append(got, map[bool]string{true: "loose "}[f.Loose]+string(f.Kind)+" "+f.String())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, strings.Join(got, "; "), want)
		}
	}
}

func FuzzOf(f *testing.F) {
	f.Add("When `GET /a` gives “x”, the tool shall show ``, \"\" and '--' in 3-5 ms.")
	f.Fuzz(func(t *testing.T, text string) {
		for _, found := range Of(text, english.Tokenize(text)) {
			if found.Text == "" || found.End > len(text) {
				t.Fatalf("got %+v", found)
			}
		}
	})
}
