package conflict

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/testenv"
)

// guard is a condition on the inputs, in English and in SMT-LIB.
type guard struct{ text, smt string }

type randomTransition struct {
	from, to int
	guard
}

var stateNames = []string{"Alpha", "Bravo", "Carol", "Delta", "Echo"}

func randomTest(r *rand.Rand) guard {
	figure := 1 + r.IntN(3)
	comparison := [][2]string{{"above", ">"}, {"below", "<"}, {"at least", ">="}, {"at most", "<="}}[r.IntN(4)]
	g := []guard{
		{fmt.Sprintf("the speed is %s %d km/h", comparison[0], figure), fmt.Sprintf("(%s speed %d)", comparison[1], figure)},
		{fmt.Sprintf("the pressure is %s %d bar", comparison[0], figure), fmt.Sprintf("(%s pressure %d)", comparison[1], figure)},
		{"the tray is wet", "wet"}, {"the tray is dry", "(not wet)"}, {"the modem is online", "online"}, {"the modem is offline", "(not online)"},
	}[r.IntN(6)]
	if r.IntN(4) == 0 {
		return guard{strings.Replace(g.text, " is ", " is not ", 1), "(not " + g.smt + ")"}
	}
	return g
}

func randomGuard(r *rand.Rand) guard {
	a, b, c := randomTest(r), randomTest(r), randomTest(r)
	return []guard{
		a,
		{a.text + " and " + b.text, fmt.Sprintf("(and %s %s)", a.smt, b.smt)},
		{a.text + " or " + b.text, fmt.Sprintf("(or %s %s)", a.smt, b.smt)},
		{a.text + " and " + b.text + " and " + c.text, fmt.Sprintf("(and %s %s %s)", a.smt, b.smt, c.smt)},
		{a.text + " and " + b.text + " or " + c.text, fmt.Sprintf("(or (and %s %s) %s)", a.smt, b.smt, c.smt)},
	}[r.IntN(5)]
}

// question is a formula that z3 has to find satisfiable just if we say so.
type question struct {
	about, smt string
	ours       bool
}

// questionsOn checks a random machine, and asks of each transition whether it overlaps an earlier one,
// and of each state whether it can be reached and left.
func questionsOn(t *testing.T, r *rand.Rand) (questions []question) {
	t.Helper()
	lines := []string{"# The unit has the states " + strings.Join(stateNames, ", ") + ". It starts in Alpha."}
	machine := make([]randomTransition, 3+r.IntN(6))
	for i := range machine {
		from := r.IntN(len(stateNames))
		machine[i] = randomTransition{from, (from + 1 + r.IntN(len(stateNames)-1)) % len(stateNames), randomGuard(r)}
		lines = append(lines, fmt.Sprintf("T-%d: While in %s, when %s, the unit shall enter %s.", i, stateNames[from], machine[i].text, stateNames[machine[i].to]))
	}
	findings, text := check(t, &lint.Settings{}, lines...), strings.Join(lines, "\n")
	// Whether one of some transitions can be taken, with inputs of its own.
	enabled := func(wanted func(randomTransition) bool, also string) string {
		smt := "(or false"
		for _, each := range machine {
			if wanted(each) {
				smt += fmt.Sprintf(" (and %s %s)", each.smt, also)
			}
		}
		return smt + ")"
	}
	for i, later := range machine {
		clashes := slices.ContainsFunc(findings, func(f diag.Finding) bool {
			return f.Requirement == fmt.Sprint("T-", i) && (f.Rule == "conflict" || f.Rule == "overlapping-conditions")
		})
		n := 0
		rivals := enabled(func(each randomTransition) bool { n++; return n <= i && each.from == later.from && each.to != later.to }, later.smt)
		questions = append(questions, question{fmt.Sprintf("T-%d overlaps in\n%s", i, text), rivals, clashes})
	}
	for i, name := range stateNames {
		has := func(rule string) bool {
			return slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule == rule && strings.Contains(f.Message, `"`+name+`"`) })
		}
		if slices.ContainsFunc(machine, func(each randomTransition) bool { return each.to == i }) {
			leaves := enabled(func(each randomTransition) bool { return each.from == i }, "true")
			questions = append(questions, question{name + " is left in\n" + text, leaves, !has("state-never-left")})
		}
		questions = append(questions, question{name + " is reached in\n" + text, reaches(machine, i), !has("state-never-entered")})
	}
	return questions
}

// reaches unrolls a machine for as many steps as it has states. At each it stays, or takes a transition on that step's inputs.
func reaches(machine []randomTransition, goal int) string {
	smt := fmt.Sprintf("(and (= s0 0) (= s%d %d)", len(stateNames), goal)
	for step := range stateNames {
		smt += fmt.Sprintf(" (let ((speed speed%d) (pressure pressure%[1]d) (wet wet%[1]d) (online online%[1]d)) (or (= s%[1]d s%d)", step, step+1)
		for _, each := range machine {
			smt += fmt.Sprintf(" (and (= s%d %d) %s (= s%d %d))", step, each.from, each.smt, step+1, each.to)
		}
		smt += "))"
	}
	return smt + ")"
}

func TestRandomMachinesAgreeWithZ3(t *testing.T) {
	z3, r := testenv.Need(t, "z3"), rand.New(rand.NewPCG(20, 20))
	var script strings.Builder
	for _, step := range []string{"", "0", "1", "2", "3", "4", "5"} {
		fmt.Fprintf(&script, "(declare-const s%s Int) (declare-const speed%[1]s Real) (declare-const pressure%[1]s Real)\n", step)
		fmt.Fprintf(&script, "(declare-const wet%s Bool) (declare-const online%[1]s Bool)\n", step)
	}
	var questions []question
	for range 200 {
		questions = append(questions, questionsOn(t, r)...)
	}
	for _, q := range questions {
		fmt.Fprintf(&script, "(push) (assert %s) (check-sat) (pop)\n", q.smt)
	}
	cmd := exec.CommandContext(t.Context(), z3, "-in")
	cmd.Stdin = strings.NewReader(script.String())
	out, err := cmd.Output()
	answers := strings.Fields(string(out))
	if err != nil || len(answers) != len(questions) {
		t.Fatalf("z3 gave %d answers to %d questions: %v\n%.300s", len(answers), len(questions), err, out)
	}
	for i, q := range questions {
		if (answers[i] == "sat") != q.ours {
			t.Fatalf("z3 says %s, and we say %t, to: %s", answers[i], q.ours, q.about)
		}
	}
	t.Logf("%d answers agree, of which %d are no", len(answers), strings.Count(string(out), "unsat"))
}
