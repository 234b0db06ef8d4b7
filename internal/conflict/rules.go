// Package conflict judges the requirements of a set as a system: what they say against each other, twice, or not at all.
//
// meaning/gist reads each response as far as its system, verb and object. Only those that share all three are read in full:
// their conditions become alternatives of intervals, which are compared exactly. States, quantities and the dictionary
// are worked out only for a set that has them.
package conflict

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/spec"
)

// Rules returns the rules of the category consistency.
func Rules() []*lint.Rule {
	return slices.Concat(pairRules(), stateRules(), quantityRules(), gapRules())
}

func pairRules() []*lint.Rule {
	const smoke = "When smoke is detected, the unit shall stop the fan.\nWhen smoke is detected, the unit shall close the damper.\n"
	return []*lint.Rule{{
		Name: "conflict", Category: diag.Consistency, Severity: diag.Warning,
		Summary: "No two statements were found to contradict each other",
		Rationale: "When two conditions can hold together and their responses cannot, whoever builds the system chooses which to break. " +
			"The finding describes such a moment. A normal case beside its error case is no conflict, and unrelated triggers are not " +
			"taken to coincide.",
		Bad: "While the temperature is above 80 °C, the controller shall open the valve.\nWhile the temperature is below 90 °C, the " +
			"controller shall close the valve.",
		Good: "While the temperature is above 80 °C, the controller shall open the valve.\nWhile the temperature is below 75 °C, the " +
			"controller shall close the valve.",
		Set:     searching(func(s *search) []finding { return s.conflicts }),
		Project: &lint.Comparison{Digest: digestActions, Involve: involvedInConflicts, Run: acrossSets(conflictsAcross)},
	}, {
		Name: "overlapping-conditions", Category: diag.Consistency, Severity: diag.Warning,
		Summary: "No two transitions or settings were found to be due at once with no priority",
		Rationale: "Two inputs that last, such as a low battery and a lost link, can be there together. If they lead to different states " +
			"or settings, the text has to say which wins. Two events, such as two presses of buttons, are not taken to coincide.",
		Bad: "When the battery is low, the drone shall enter landing mode.\nWhen the link is lost, the drone shall enter homing mode.",
		Good: "When the battery is low, the drone shall enter landing mode.\n" +
			"When the link is lost and the battery is not low, the drone shall enter homing mode.",
		Set: searching(func(s *search) []finding { return s.overlaps }),
	}, {
		Name: "indirect-conflict", Category: diag.Consistency, Severity: diag.Warning,
		Summary: "No response was found to set off others that end in a contradiction",
		Rationale: "One statement's response can be another's trigger. Each pair looks sound, and yet one event ends in two responses " +
			"that exclude each other. The finding gives the steps, of which it follows up to three.",
		Bad: smoke + "When the fan stops, the unit shall open the damper.", Good: smoke + "When the fan stops, the unit shall log " +
			"the time.",
		Set: searching(func(s *search) []finding { return s.chains }),
	}, {
		Name: "duplicate", Category: diag.Consistency, Severity: diag.Warning, Guide: "R30", YieldsTo: "repeated-id",
		Summary: "No statement was found to repeat another",
		Rationale: "What is said twice gets changed once, and then it is a conflict. " +
			"This finds the same meaning in other words or units, and a statement that another already implies. Any number of copies " +
			"are one finding. " +
			"Under different headings it is mostly info; under different parents or endpoints it is none.",
		Bad: "When the build ends, the tool shall delete the cache within 2 s.\nWhen the build ends, the tool shall remove the " +
			"cache within 2000 ms.",
		Good: "When the build ends, the tool shall delete the cache within 2 s.",
		Set:  searching(func(s *search) []finding { return s.duplicates }),
	}}
}

func gapRules() []*lint.Rule {
	const selector = "# The selector is one of OFF, LOW and HIGH.\nWhile the selector is OFF, the hood shall stop the fan.\n" +
		"While the selector is LOW, the hood shall run the fan at 300 rpm."
	involved := func(parts int) string {
		return "While the lid is shut" + strings.Repeat(" and the tub is full", parts) + ", the washer shall heat the water.\n" +
			"While the lid is open, the washer shall not heat the water."
	}
	return []*lint.Rule{{
		Name: "uncovered-case", Category: diag.Consistency, Severity: diag.Info,
		Summary: "No declared value or range was found that no statement covers",
		Rationale: "Statements that test a declared signal are the rows of a decision table. " +
			"Where they cover most of its values or its range, the rest is usually a missing requirement.",
		Bad: selector, Good: selector + "\nWhile the selector is HIGH, the hood shall run the fan at 900 rpm.",
		Set: ofMachines((*machines).holes, func(ms *machines) bool { return len(ms.dictionary().all) > 0 }),
	}, {
		Name: "range-gap", Category: diag.Consistency, Severity: diag.Info,
		Summary:   "No two ranges leave out the value between them",
		Rationale: `"Below 10" and "above 10" say nothing of 10 itself, which is the first value that a tester tries.`,
		Bad: "While the level is below 10 cm, the controller shall start the pump.\nWhile the level is above 10 cm, the " +
			"controller shall stop the pump.",
		Good: "While the level is below 10 cm, the controller shall start the pump.\nWhile the level is at least 10 cm, the " +
			"controller shall stop the pump.",
		Set: reading((*reader).rangeGaps),
	}, {
		Name: "unhandled-fault", Category: diag.Consistency, Severity: diag.Info, Preset: lint.Coverage,
		Summary: "Every input and outside call has an error case",
		Rationale: "Inputs can be wrong and other systems can fail. With no IF … THEN that names them, what happens then is left to " +
			"chance.",
		Bad: "When the user submits a coupon, the shop shall apply the discount.",
		Good: "When the user submits a coupon, the shop shall apply the discount.\nIf the coupon has expired, then the shop " +
			"shall display its end date.",
		Set: reading((*reader).unhandledFaults),
	}, {
		Name: "not-compared", Category: diag.Consistency, Severity: diag.Info,
		Summary: "Every statement was small enough to be compared in full",
		Rationale: "The search for conflicts has limits, which keep its time linear. What lies beyond them is named, and gets no " +
			"check mark.",
		Bad: involved(gist.MaxComparisons), Good: involved(1),
		Set: searching(func(s *search) []finding { return limitFindings(s.unchecked) }),
	}}
}

func stateRules() []*lint.Rule {
	const (
		sleep = "When the lid closes, the laptop shall enter sleep mode.\nWhile in sleep mode, the laptop shall stop the fan."
		modes = "# The charger has two modes: Idle and Charging.\nWhile in Idle mode, when a battery is inserted, the charger shall " +
			"enter Charging mode.\n" +
			"While in Charging mode, when the battery is removed, the charger shall enter "
	)
	hasStates := func(ms *machines) bool { return len(ms.all) > 0 }
	return []*lint.Rule{{
		Name: "state-never-left", Category: diag.Consistency, Severity: diag.Info,
		Summary:   "Every mode or state that is entered can be left",
		Rationale: "A mode with a way in and no way out is usually a missing requirement, unless it is declared to be final.",
		Bad:       sleep, Good: sleep + "\nWhen the lid opens, the laptop shall leave sleep mode.",
		Set: ofMachines((*machines).neverLeft, hasStates),
	}, {
		Name: "state-never-entered", Category: diag.Consistency, Severity: diag.Info,
		Summary: "Every mode or state can be reached",
		Rationale: "A statement for a mode that no transitions lead to never applies: a transition is missing, or the mode has two " +
			"names. " +
			"It is reported only in a set that says how some other mode is entered, and what holds in it or ends it.",
		Bad:  sleep + "\nWhile in standby mode, the laptop shall dim the screen.",
		Good: sleep + "\nWhile in sleep mode, the laptop shall dim the screen.",
		Set:  ofMachines((*machines).neverEntered, hasStates),
	}, {
		Name: "undeclared-state", Category: diag.Consistency, Severity: diag.Warning,
		Summary:   "Every state or value that a statement names is in its declared list",
		Rationale: "A name that is not in the list of states, or of a signal's values, is a slip or a leftover from an earlier design.",
		Bad:       modes + "Standby mode.", Good: modes + "Idle mode.",
		Set: ofMachines((*machines).undeclared, func(ms *machines) bool {
			return slices.ContainsFunc(ms.dictionary().all, func(v *variable) bool { return v.values != nil })
		}),
	}}
}

func quantityRules() []*lint.Rule {
	const (
		charge  = "# The battery charge ranges from 0 to 100 %.\nWhile the battery charge is above "
		dial    = "The thermostat shall allow the user to set the target from 5 °C to 30 °C in steps of "
		colours = " colours: red, amber, green, and blue."
		belt    = "The belt speed shall never exceed 18 km/h.\nThe treadmill shall allow the user to set the belt speed from 1 km/h to "
	)
	return []*lint.Rule{{
		Name: "unit-mismatch", Category: diag.Consistency, Severity: diag.Warning,
		Summary: "No quantity was found with a unit of another dimension",
		Rationale: "A pressure in litres per minute cannot be built or tested. The quantity's noun, or its declared unit, says what " +
			"it measures.",
		Bad: "The compressor shall limit the tank pressure to 10 L/min.", Good: "The compressor shall limit the tank pressure " +
			"to 10 bar.",
		Set: ofMeasures((*measures).wrongUnits),
	}, {
		Name: "out-of-range", Category: diag.Consistency, Severity: diag.Warning,
		Summary:   "No figure was found outside the declared range of its quantity",
		Rationale: "A threshold outside the range is never met or always, and a setting outside it cannot be made.",
		Bad:       charge + "180 %, the lamp shall glow.", Good: charge + "80 %, the lamp shall glow.",
		Set: ofMeasures((*measures).outOfRange),
	}, {
		Name: "uneven-steps", Category: diag.Consistency, Severity: diag.Warning,
		Summary:   "No range was found whose steps miss its end",
		Rationale: "If whole steps from one end of a range do not land on the other, that end cannot be set.",
		Bad:       dial + "2 °C.", Good: dial + "0.5 °C.",
		Set: reading((*reader).unevenSteps),
	}, {
		Name: "miscounted-list", Category: diag.Consistency, Severity: diag.Warning,
		Summary:   "No list was found with another number of items than it announces",
		Rationale: "When an item is added or dropped and the number stays, a reader cannot tell which of the two to believe.",
		Bad:       "The lamp shall offer three" + colours, Good: "The lamp shall offer four" + colours,
		Set: reading((*reader).miscounts),
	}, {
		Name: "conflicting-limits", Category: diag.Consistency, Severity: diag.Warning,
		Summary: "No quantity was found with two limits that disagree",
		Rationale: "Two ranges for one quantity, or a choice that goes beyond its limit, leave it to whoever builds the system which " +
			"to believe.",
		Bad: belt + "22 km/h.", Good: belt + "18 km/h.",
		Set:     ofMeasures((*measures).twoLimits),
		Project: &lint.Comparison{Digest: digestLimits, Involve: involvedInLimits, Run: acrossSets(limitsAcross)},
	}}
}

func readerOf(p *lint.Pass) *reader {
	return lint.Shared(p, func(set []lint.Target) *reader { return newReader(p.Arena(), set) })
}

func measuresOf(p *lint.Pass) *measures {
	return lint.Shared(p, func([]lint.Target) *measures { return newMeasures(readerOf(p)) })
}

func reading(find func(*reader) []finding) func([]*lint.Pass) {
	return func(passes []*lint.Pass) {
		r := readerOf(passes[0])
		report(passes, find(r), len(r.statements) > 0)
	}
}

func searching(pick func(*search) []finding) func([]*lint.Pass) {
	return func(passes []*lint.Pass) {
		s := lint.Shared(passes[0], func([]lint.Target) *search { return newSearch(readerOf(passes[0])) })
		report(passes, pick(s), len(s.statements) > 1 && len(s.unchecked) == 0)
	}
}

func ofMeasures(find func(*measures) []finding) func([]*lint.Pass) {
	return func(passes []*lint.Pass) {
		ms := measuresOf(passes[0])
		report(passes, find(ms), len(ms.all) > 0)
	}
}

func ofMachines(find func(*machines) []finding, judged func(*machines) bool) func([]*lint.Pass) {
	return func(passes []*lint.Pass) {
		ms := lint.Shared(passes[0], func([]lint.Target) *machines { return newMachines(readerOf(passes[0])) })
		report(passes, find(ms), judged(ms))
	}
}

// report hands each finding to the pass of its document. Unless judged, no document counts as having passed.
func report(passes []*lint.Pass, found []finding, judged bool) {
	if !judged {
		for _, p := range passes {
			p.Skip()
		}
	}
	if len(found) == 0 {
		return
	}
	passOf := make(map[*spec.Document]*lint.Pass, len(passes))
	for _, p := range passes {
		passOf[p.Doc] = p
	}
	for _, f := range found {
		if p := passOf[f.doc]; p != nil {
			p.Report(f.Finding)
		}
	}
}
