package config

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/yamlfile"
	"github.com/earsmith/earsmith/internal/spec"
)

// Parse reads a settings file. rules are those that it may name.
func Parse(path string, data []byte, rules []*lint.Rule) (*Config, error) {
	file, err := source.Decode(path, data)
	if err != nil {
		return nil, err
	}
	tree, err := yamlfile.Parse(path, file.Text)
	if err != nil {
		return nil, err
	}
	d := &decoder{path: path, rules: rules, anchors: map[string]ast.Node{}}
	config := new(Config)
	for _, document := range tree.Docs {
		d.fields(document.Body, d.topKeys(config))
	}
	return config, d.err
}

func (d *decoder) topKeys(c *Config) map[string]func(ast.Node) {
	keys := d.optionKeys(&c.base)
	keys["version"] = d.version
	keys["include"] = func(n ast.Node) { c.include = d.globs(n) }
	keys["exclude"] = func(n ast.Node) { c.exclude = d.globs(n) }
	keys["sets"] = func(n ast.Node) {
		d.entries(n, func(name string, _, paths ast.Node) { c.sets = append(c.sets, namedSet{name, d.globs(paths)}) })
	}
	keys["overrides"] = func(n ast.Node) {
		for _, item := range d.items(n) {
			c.overrides = append(c.overrides, d.override(item))
		}
	}
	return keys
}

func (d *decoder) version(node ast.Node) {
	switch version, err := strconv.Atoi(d.text(node)); {
	case err != nil || version < 1:
		d.fail(node, "the version must be a whole number; this earsmith writes %d", Version)
	case version > Version:
		d.fail(node, "these settings are version %d, and this earsmith reads up to %d; upgrade earsmith", version, Version)
	}
}

func (d *decoder) override(node ast.Node) override {
	var o override
	keys := d.optionKeys(&o.settings)
	keys["paths"] = func(n ast.Node) { o.paths = d.globs(n) }
	d.fields(node, keys)
	if len(o.paths) == 0 {
		d.fail(node, `an override needs "paths"`)
	}
	return o
}

// optionKeys returns the keys that may stand both at the top and in an override.
func (d *decoder) optionKeys(into *[]setting) map[string]func(ast.Node) {
	add := func(s setting) { *into = append(*into, s) }
	layout := func(what string, field func(*Options) *spec.Layout) func(ast.Node) {
		return func(n ast.Node) {
			value := spec.Layout(d.choice(n, what, spec.LayoutNames()))
			add(func(o *Options) { *field(o) = value })
		}
	}
	list := func(field func(*Options) *[]string) func(ast.Node) {
		return func(n ast.Node) {
			values := d.texts(n)
			add(func(o *Options) { *field(o) = values })
		}
	}
	groups := func(field func(*Options) *[][]string) func(ast.Node) {
		return func(n ast.Node) {
			values := d.groups(n)
			add(func(o *Options) { *field(o) = slices.Concat(*field(o), values) })
		}
	}
	nested := func(keys map[string]func(ast.Node)) func(ast.Node) { return func(n ast.Node) { d.fields(n, keys) } }
	return map[string]func(ast.Node){
		"layout":            layout("layout", func(o *Options) *spec.Layout { return &o.Layout }),
		"profile":           layout("profile", func(o *Options) *spec.Layout { return &o.Profile }),
		"systems":           list(func(o *Options) *[]string { return &o.Systems }),
		"required-sections": list(func(o *Options) *[]string { return &o.RequiredSections }),
		"sheets":            list(func(o *Options) *[]string { return &o.Sheets }),
		"presets":           func(n ast.Node) { add(d.presets(n)) },
		"rules":             func(n ast.Node) { add(d.severities(n)) },
		"id-pattern":        func(n ast.Node) { add(d.idPattern(n)) },
		"encoding":          func(n ast.Node) { add(d.encoding(n)) },
		"columns":           func(n ast.Node) { add(d.columns(n)) },
		"terms": nested(map[string]func(ast.Node){
			"allowed":   func(n ast.Node) { add(d.allowedTerms(n)) },
			"forbidden": func(n ast.Node) { add(d.forbiddenTerms(n)) },
		}),
		"consistency": nested(map[string]func(ast.Node){
			"synonyms":         groups(func(o *Options) *[][]string { return &o.Synonyms }),
			"opposites":        groups(func(o *Options) *[][]string { return &o.Opposites }),
			"exclusive-states": groups(func(o *Options) *[][]string { return &o.ExclusiveStates }),
		}),
	}
}

func (d *decoder) presets(node ast.Node) setting {
	var presets []string
	for _, item := range d.items(node) {
		presets = append(presets, d.choice(item, "preset", lint.Presets()))
	}
	return func(o *Options) { o.Presets = presets }
}

func (d *decoder) severities(node ast.Node) setting {
	names := []string{diag.Off.String(), diag.Info.String(), diag.Warning.String(), diag.Error.String()}
	severities := map[string]diag.Severity{}
	d.entries(node, func(rule string, key, value ast.Node) {
		if !slices.ContainsFunc(d.rules, func(r *lint.Rule) bool { return r.Name == rule }) {
			d.fail(key, "%w", lint.UnknownRule(d.rules, rule))
		}
		severities[rule] = diag.Severity(max(slices.Index(names, d.choice(value, "severity", names)), 0))
	})
	return func(o *Options) { o.Severities = merged(o.Severities, severities) }
}

func (d *decoder) idPattern(node ast.Node) setting {
	expression := d.text(node)
	if _, err := regexp.Compile(expression); err != nil || expression == "" {
		d.fail(node, `%q is no valid regular expression; one is 'REQ-\d+'`, expression)
		return func(*Options) {}
	}
	whole, err := regexp.Compile("^(?:" + expression + ")$")
	if err != nil {
		d.fail(node, "%q is no valid regular expression: %w", expression, err)
	}
	return func(o *Options) { o.IDPattern = whole }
}

func (d *decoder) encoding(node ast.Node) setting {
	encoding := source.Encoding(d.text(node))
	if err := encoding.Check(); err != nil {
		d.fail(node, "%w", err)
	}
	return func(o *Options) { o.Encoding = encoding }
}

func (d *decoder) columns(node ast.Node) setting {
	columns := map[string]string{}
	d.entries(node, func(role string, key, name ast.Node) {
		if spec.FieldOf(role) == spec.OtherField {
			d.fail(key, "there is no field %q%s", role, suggest(role, []string{"statement", "id", "title", "priority", "verification", "criteria", "notes", "area", "ignore"}))
		}
		columns[role] = d.text(name)
	})
	return func(o *Options) { o.Columns = merged(o.Columns, columns) }
}

func (d *decoder) allowedTerms(node ast.Node) setting {
	terms := d.texts(node)
	return func(o *Options) { o.AllowedTerms = slices.Concat(o.AllowedTerms, terms) }
}

// forbiddenTerms takes a list of terms, or a mapping from each to the term to use instead.
func (d *decoder) forbiddenTerms(node ast.Node) setting {
	terms := map[string]string{}
	for _, item := range d.items(node) {
		if _, ok := d.value(item).(*ast.MappingNode); ok {
			d.entries(item, func(term string, _, instead ast.Node) { terms[term] = d.text(instead) })
		} else {
			terms[strings.TrimSpace(d.text(item))] = ""
		}
	}
	return func(o *Options) { o.ForbiddenTerms = merged(o.ForbiddenTerms, terms) }
}
