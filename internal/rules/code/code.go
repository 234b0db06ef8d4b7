// Package code describes the rules of "earsmith verify". They need a project's code, so package verify gives them their checks.
package code

import (
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
)

// The names of the rules.
const (
	MissingSource   = "missing-source"
	UnsupportedFact = "unsupported-fact"
	Drift           = "code-drift"
	UncoveredUnit   = "uncovered-unit"
)

// Example is the file app.py, which the rules' examples are about.
const Example = `from flask import Flask
app = Flask(__name__)
HOLD_TIMEOUT_MINUTES = 20

@app.post("/holds")
def create_hold():
    return holds.create(minutes=HOLD_TIMEOUT_MINUTES), 201
`

// Rules returns the rules, without checks.
func Rules() []*lint.Rule {
	const (
		table  = "| ID | Requirement | Source |\n|---|---|---|\n"
		create = "| H-1 | When a `POST /holds` request arrives, the desk shall create a hold for 20 minutes. | "
	)
	return []*lint.Rule{{
		Name: MissingSource, Category: diag.Code, Severity: diag.Error,
		Summary: "Every cited source exists",
		Rationale: "A Source column or field says where a requirement came from. One that names a file or lines that the code " +
			"does not have was made up, or has fallen behind. Only \"earsmith verify\" runs this rule.",
		Bad: table + create + "billing.py:12 |", Good: table + create + "app.py:5-7 |", ExampleLayout: "table",
	}, {
		Name: UnsupportedFact, Category: diag.Code, Severity: diag.Warning,
		Summary: "Every figure, status, quotation and route stands in the cited lines",
		Rationale: "Whoever words a requirement from code, a person or a model, can bring in a fact that the code does not have. " +
			"Each must stand in the cited lines or in the constants that they use. Only \"earsmith verify\" runs this rule.",
		Bad:  table + "| H-1 | When a `POST /holds` request arrives, the desk shall create a hold for 90 days. | app.py:5-7 |",
		Good: table + create + "app.py:5-7 |", ExampleLayout: "table",
	}, {
		Name: Drift, Category: diag.Code, Severity: diag.Warning,
		Summary: "The messages, routes, flags, settings, names and figures of a requirement agree with the code",
		Rationale: "Code changes, and its specification stays as it was. The rule needs no citation, and is silent on a requirement " +
			"that is not built yet or that it cannot place. Only \"earsmith verify\" runs this rule.",
		Bad:  "The desk shall end a hold after a timeout of 30 minutes.",
		Good: "The desk shall end a hold after a timeout of 20 minutes.",
	}, {
		Name: UncoveredUnit, Category: diag.Code, Severity: diag.Warning,
		Summary: "A requirement covers every route, command, job, limit, option and state",
		Rationale: "A specification that cites its code can be checked for what it leaves out. To leave a unit out on purpose, " +
			"name it in the reason of an earsmith-ignore comment. Only \"earsmith verify\" runs this rule.",
		Bad:  table + "| H-1 | The desk shall keep a hold for 20 minutes. | app.py:3 |",
		Good: table + create + "app.py:5-7, 3 |", ExampleLayout: "table",
	}}
}
