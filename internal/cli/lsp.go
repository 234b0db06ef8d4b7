package cli

import (
	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor over the Language Server Protocol",
		Long: `Run a language server on standard input and output. An editor starts it; it is not for typing at.

It shows the findings of validate as you type, with fixes, hover, completion, navigation and renaming,
in Markdown, .ears and the other text formats. It writes no file: the editor makes every change.
It exits 1 if the editor leaves without asking it to shut down.`,
		Example: `  earsmith lsp
  nvim --cmd "lua vim.lsp.config('earsmith', {cmd = {'earsmith', 'lsp'}, filetypes = {'markdown'}}); vim.lsp.enable('earsmith')" spec.md`,
		Args: takes(0, 0, "no arguments"),
		RunE: func(*cobra.Command, []string) error {
			if _, typed := terminal(a.stdin); typed {
				a.inform("waiting for an editor on standard input; press Ctrl-C to stop")
			}
			if !lsp.Serve(a.stdin, a.stdout, a.stderr, lsp.Options{Version: version(), Folder: a.files.Key(".")}) {
				return exitFailed
			}
			return nil
		},
	}
	cmd.Flags().Bool("stdio", true, "use standard input and output, which is the only way; some editors pass this")
	cmd.Flags().Int("clientProcessId", 0, "the editor's `PID`, which some pass; the server ends with its input in any case")
	return cmd
}
