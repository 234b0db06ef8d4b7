package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/earsmith/earsmith/internal/testenv"
)

// TestOfficialMCPClient has the protocol's TypeScript client drive the command, from a script that must pass tsc.
func TestOfficialMCPClient(t *testing.T) {
	t.Parallel()
	const client = "testdata/mcp-client"
	node := testenv.Need(t, "node")
	if _, err := os.Stat(filepath.Join(client, "node_modules/@modelcontextprotocol/sdk")); err != nil {
		testenv.Missing(t, `@modelcontextprotocol/sdk is not installed; run "npm ci" in cmd/earsmith/`+client)
	}
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	run := func(args ...string) string {
		cmd := exec.CommandContext(t.Context(), node, args...)
		cmd.Dir = client
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("node %s: %v\n%s", args[0], err, out)
		}
		return string(out)
	}
	run("node_modules/typescript/bin/tsc")
	if got, want := run("drive.js", "earsmith", project), "drove 13 tools\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
