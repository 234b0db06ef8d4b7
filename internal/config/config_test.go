package config

import (
	"encoding/json"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
)

var someRules = []*lint.Rule{{Name: "vague-term"}, {Name: "passive-voice"}, {Name: "compound-response"}}

// uncommented is the template with every setting switched on.
func uncommented() string {
	_, body, _ := strings.Cut(Template, "version: 1\n")
	return regexp.MustCompile(`(?m)^# `).ReplaceAllString(body, "")
}

func TestTemplateChangesNoDefault(t *testing.T) {
	c, err := Parse(FileName, []byte(Template), someRules)
	if err != nil || !reflect.DeepEqual(c.For("a.md"), new(Options)) || !c.Admits("a.md") {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestEverySetting(t *testing.T) {
	c, err := Parse(FileName, []byte(uncommented()), someRules)
	if err != nil {
		t.Fatal(err)
	}
	o := c.For("legacy/old/a.md")
	want := map[string]diag.Severity{"vague-term": diag.Error, "passive-voice": diag.Off, "compound-response": diag.Off}
	if !maps.Equal(o.Severities, want) || len(c.For("a.md").Severities) != 2 {
		t.Errorf("severities: %v", o.Severities)
	}
	if o.Profile != "plain" || !o.IDPattern.MatchString("REQ-7") || o.IDPattern.MatchString("XREQ-7") ||
		o.ForbiddenTerms["whitelist"] != "allowlist" || len(o.ExclusiveStates[0]) != 3 || o.Systems[1] != "door lock" {
		t.Errorf("options: %+v", o)
	}
	if !c.Admits("docs/a.md") || c.Admits("docs/drafts/a.md") || c.Admits("src/a.md") {
		t.Error("include and exclude")
	}
	if c.SetOf("docs/specs/a.md") != "product" || c.SetOf("docs/a.md") != "" {
		t.Error("sets")
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	for _, level := range []string{"[", "{a: ", "- ", "? "} {
		_, err := Parse("s", []byte("rules:\n  "+strings.Repeat(level, 1000)), someRules)
		if err == nil || err.Error() != "s:2: the YAML is nested more than 50 deep" {
			t.Errorf("%q: got %v", level, err)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"version: 1\nprofle: kiro":                  `s:2: there is no key "profle" here; did you mean "profile"?`,
		"rules:\n  vague-terms: off":                `s:2: there is no rule "vague-terms"; did you mean "vague-term"?`,
		"rules:\n  vague-term: warn":                `s:2: there is no severity "warn"; choose from off, info, warning, error`,
		"terms:\n  alowed: [a]":                     `s:2: there is no key "alowed" here; did you mean "allowed"?`,
		"version: 2":                                `s:1: these settings are version 2, and this earsmith reads up to 1; upgrade earsmith`,
		"\nid-pattern: 'REQ-('":                     `s:2: "REQ-(" is no valid regular expression; one is 'REQ-\d+'`,
		"exclude:\n  - '[a'":                        `s:2: "[a" is no valid path pattern`,
		"overrides:\n  - profile: kiro":             `s:2: an override needs "paths"`,
		"rules: [a]":                                `s:1: expected "key: value" lines here`,
		"consistency:\n  opposites: [arm, disarm]":  `s:2: expected a list of two or more, such as [open, closed]`,
		"profile: kiro\nprofile: plain\nsystems: a": `s:2: this is not valid YAML: mapping key "profile" already defined at [1:1]`,
	} {
		if _, err := Parse("s", []byte(text), someRules); err == nil || err.Error() != want {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestSchemaMatchesTheReader(t *testing.T) {
	var declared struct{ Properties map[string]any }
	if err := json.Unmarshal([]byte(Schema), &declared); err != nil {
		t.Fatal(err)
	}
	if got, want := slices.Sorted(maps.Keys(declared.Properties)), slices.Sorted(maps.Keys(new(decoder).topKeys(new(Config)))); !slices.Equal(got, want) {
		t.Errorf("the schema has %v, the reader %v", got, want)
	}
	document, _ := jsonschema.UnmarshalJSON(strings.NewReader(Schema))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	var settings any
	if err := yaml.Unmarshal([]byte(uncommented()), &settings); err != nil {
		t.Fatal(err)
	}
	if err := compiler.MustCompile("schema.json").Validate(settings); err != nil {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{uncommented(), "a: &x [1]\nsystems: *x", "---\n---\n", "rules: {? a}", "overrides: [~]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := Parse("s", []byte(text), someRules); err == nil {
			c.For("a/b.md")
		} else if !strings.HasPrefix(err.Error(), "s:") {
			t.Errorf("the error names no file: %v", err)
		}
	})
}
