package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
)

// object is a part of a SARIF log that occurs too seldom to deserve a type. Its keys are written in order.
type object map[string]any

type sarifText struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID     string            `json:"ruleId"`
	RuleIndex  *int              `json:"ruleIndex,omitempty"`
	Level      string            `json:"level"`
	Message    sarifText         `json:"message"`
	Locations  []sarifLocation   `json:"locations"`
	Related    []sarifLocation   `json:"relatedLocations,omitempty"`
	Fixes      []object          `json:"fixes,omitempty"`
	Prints     map[string]string `json:"partialFingerprints"`
	Properties map[string]string `json:"properties,omitempty"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region,omitzero"`
	} `json:"physicalLocation"`
	Logical []object  `json:"logicalLocations,omitempty"`
	Message sarifText `json:"message,omitzero"`
}

type sarifArtifact struct {
	URI string `json:"uri"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitempty"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}

func sarifOf(run *lint.Run, opts Options) object {
	rules, indexes := make([]object, len(opts.Rules)), map[string]*int{}
	for i, rule := range opts.Rules {
		rules[i], indexes[rule.Name] = sarifRule(rule), &i
	}
	results := []sarifResult{}
	for _, result := range run.Results {
		seen := map[string]int{}
		for i := range result.Findings {
			r, sum := sarifFinding(result.File, &result.Findings[i]), fingerprint(result.File, &result.Findings[i])
			seen[sum]++
			r.RuleIndex, r.Prints = indexes[r.RuleID], map[string]string{"earsmith/v1": fmt.Sprintf("%s:%d", sum, seen[sum])}
			results = append(results, r)
		}
	}
	driver := object{"name": "earsmith", "informationUri": "https://github.com/earsmith/earsmith", "rules": rules}
	if opts.Version != "" {
		driver["version"] = opts.Version
	}
	return object{
		"$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":             object{"driver": driver},
			"columnKind":       "unicodeCodePoints",
			"newlineSequences": []string{"\r\n", "\n", "\r"},
			"invocations":      []object{sarifInvocation(run)},
			"results":          results,
		}},
	}
}

// fingerprint names a finding by its words and not by its line, so that an alert outlives an edit above it.
func fingerprint(file *source.File, f *diag.Finding) string {
	const around = 200
	line := file.LineAt(f.Span.Start)
	line = source.Span{Start: max(line.Start, f.Span.Start-around), End: min(line.End, f.Span.Start+around)}
	parts := []string{f.Rule, file.Path, f.Requirement, strings.Join(strings.Fields(file.Slice(line)), " ")}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

func sarifRule(rule *lint.Rule) object {
	return object{
		"id":                   rule.Name,
		"shortDescription":     sarifText{rule.Summary},
		"fullDescription":      sarifText{rule.Rationale},
		"help":                 object{"text": rule.Rationale, "markdown": RuleMarkdown(rule)},
		"defaultConfiguration": object{"level": sarifLevel(rule.Severity), "enabled": rule.Preset == ""},
		"properties":           object{"tags": []diag.Category{rule.Category}},
	}
}

func sarifInvocation(run *lint.Run) object {
	notes := []object{}
	for i, err := range slices.Concat(run.Errors, run.Unchecked) {
		level := "error"
		if i >= len(run.Errors) {
			level = "note"
		}
		var at sarifLocation
		at.Physical.Artifact, at.Physical.Region.StartLine = artifactAt(err.Path), err.Line
		notes = append(notes, object{"level": level, "message": sarifMessage(err.Error()), "locations": []sarifLocation{at}})
	}
	return object{"executionSuccessful": len(run.Errors) == 0, "toolExecutionNotifications": notes}
}

func sarifFinding(file *source.File, f *diag.Finding) sarifResult {
	r := sarifResult{
		RuleID: f.Rule, Level: sarifLevel(f.Severity), Message: sarifMessage(strings.Join(described(file, f), "\n")),
		Locations: []sarifLocation{sarifPlace(file, f.Span)},
	}
	if f.Requirement != "" {
		r.Properties = map[string]string{"requirement": f.Requirement}
	}
	for i, related := range f.Related {
		at := sarifPlace(relatedFile(file, related), related.Span)
		at.ID, at.Message = i+1, sarifMessage(related.Message)
		r.Related = append(r.Related, at)
	}
	if fix := fixOf(file, f); fix != nil && len(fix.Edits) > 0 {
		replacements := make([]object, len(fix.Edits))
		for i, edit := range fix.Edits {
			replacements[i] = object{"deletedRegion": sarifRegionOf(regionOf(file, edit.Span)), "insertedContent": sarifText{edit.New}}
		}
		r.Fixes = []object{{
			"description":     sarifMessage(fix.Title),
			"artifactChanges": []object{{"artifactLocation": artifactAt(file.Path), "replacements": replacements}},
			"properties":      object{"safe": !fix.Unsafe},
		}}
	}
	return r
}

// sarifMessage breaks up "[text](target)", which a viewer would show as a link.
func sarifMessage(text string) sarifText { return sarifText{strings.ReplaceAll(text, "](", `\](`)} }

func sarifPlace(file *source.File, span source.Span) sarifLocation {
	var at sarifLocation
	region := regionOf(file, span)
	at.Physical.Artifact, at.Physical.Region = artifactAt(file.Path), sarifRegionOf(region)
	if region.Place != "" {
		at.Physical.Region = sarifRegion{StartLine: region.Line}
		at.Logical = []object{{"name": region.Place}}
	}
	return at
}

func sarifRegionOf(r Region) sarifRegion {
	return sarifRegion{r.Line, r.Column, r.EndLine, r.EndColumn}
}

func artifactAt(path string) sarifArtifact {
	uri := url.URL{Path: path}
	if hasDrive := len(path) > 2 && path[1:3] == ":/"; hasDrive || strings.HasPrefix(path, "/") {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	}
	return sarifArtifact{uri.String()}
}

func sarifLevel(severity diag.Severity) string {
	return [...]string{"none", "note", "warning", "error"}[severity]
}
