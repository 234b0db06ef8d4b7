package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/earsmith/earsmith/internal/testenv"
)

// testEpoch dates every report 1 January 2026.
const testEpoch = "1767225600"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"earsmith": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SOURCE_DATE_EPOCH", testEpoch)
			project, err := filepath.Abs("../..")
			env.Setenv("PROJECT", project)
			env.Values[testKey{}] = env.T()
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "needs": needs, "recode": recode},
	})
}

type testKey struct{}

// needs skips the script unless some outside programs are installed: "needs git bash".
func needs(ts *testscript.TestScript, _ bool, programs []string) {
	for _, program := range programs {
		testenv.Need(ts.Value(testKey{}).(testing.TB), program)
	}
}

// exits runs a program and checks its exit code: "exits 2 earsmith validate missing.md".
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
