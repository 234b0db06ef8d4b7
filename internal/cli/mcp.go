package cli

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/mcp"
)

func (a *app) mcpCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve coding agents over the Model Context Protocol",
		Long: `Offer earsmith's commands as tools to a coding agent, over standard input and output.
The agent's host starts this command.

It reads and writes only below the current folder or --root, and writes only when a call asks it to.`,
		Example: `  claude mcp add --scope project earsmith -- earsmith mcp
  earsmith mcp --root ~/projects/washer`,
		Args: takes(0, 0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serveMCP(cmd.Context(), folder) },
	}
	cmd.Flags().StringVar(&folder, "root", ".", "work below `FOLDER`, for a host that starts servers somewhere else")
	return cmd
}

func (a *app) serveMCP(ctx context.Context, folder string) error {
	if _, err := now(); err != nil {
		return err
	}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // it is only a handle on the folder
	if _, typing := terminal(a.stdin); typing {
		a.inform(`waiting for an MCP client; Ctrl-C stops it, and "earsmith mcp --help" says how to set one up`)
	}
	return mcp.Serve(ctx, root, a.stdin, a.stdout, mcp.Options{Version: version(), Now: func() time.Time {
		date, _ := now() // checked above
		return date
	}})
}
