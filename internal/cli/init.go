package cli

import (
	"path"

	"github.com/spf13/cobra"

	"github.com/earsmith/earsmith/internal/config"
)

func (a *app) initCommand() *cobra.Command {
	var schema bool
	cmd := &cobra.Command{
		Use:   "init [FOLDER]",
		Short: "Write a settings file",
		Long:  "Write " + config.FileName + " with every setting explained and none changed.",
		Example: `  earsmith init
  earsmith init --schema > earsmith.schema.json`,
		Args: takes(0, 1, "at most one folder"),
		RunE: func(_ *cobra.Command, folder []string) error {
			if schema {
				return a.emitBytes("", []byte(config.Schema))
			}
			name := path.Join(append(folder, config.FileName)...)
			if err := a.emitBytes(name, []byte(config.Template)); err != nil {
				return err
			}
			a.inform("wrote %s", name)
			return nil
		},
	}
	cmd.Flags().Bool("force", false, "replace an existing settings file")
	cmd.Flags().BoolVar(&schema, "schema", false, "print the JSON Schema of the settings, and write no file")
	return cmd
}
