package rules_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func fires(t *testing.T, rule *lint.Rule, example string) bool {
	t.Helper()
	file, kind := source.FromString("example.md", example+"\n"), rule.ExampleLayout
	if kind == "" {
		kind = spec.Plain
	}
	doc, err := layout.ReadText(file, kind)
	if err != nil {
		t.Fatal(err)
	}
	settings := &lint.Settings{Presets: []string{rule.Preset}, ForbiddenTerms: map[string]string{"whitelist": "allowlist"}}
	target := lint.Target{Doc: doc, Settings: settings}
	if _, isChange := spec.ChangeOf(rule.ExamplePath); rule.ExamplePath != "" {
		target.Place = &lint.Place{IsChange: isChange, OtherChanges: func() []*spec.Document { return nil }}
		target.Place.Tasks = source.FromString("base.md", rule.ExampleBase)
		target.Place.Base, target.Place.BaseErr = layout.ReadText(target.Place.Tasks, kind)
	}
	result := lint.CheckSet(rules.All(), []lint.Target{target})[0]
	return slices.ContainsFunc(result.Findings, func(f diag.Finding) bool { return f.Rule == rule.Name })
}

func TestEveryRuleIsDocumentedByExamplesThatHold(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			if !regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`).MatchString(rule.Name) || seen[rule.Name] {
				t.Error("the name is malformed or taken")
			}
			seen[rule.Name] = true
			if rule.Summary == "" || rule.Rationale == "" || !slices.Contains(diag.Categories(), rule.Category) {
				t.Error("a summary, rationale or category is missing")
			}
			if rule.Category == diag.Code {
				return // package engine has their test, since they need code
			}
			if !fires(t, rule, rule.Bad) {
				t.Errorf("silent on its bad example:\n%s", rule.Bad)
			}
			if fires(t, rule, rule.Good) {
				t.Errorf("fires on its good example:\n%s", rule.Good)
			}
		})
	}
}
