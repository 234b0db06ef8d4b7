package cli

import (
	_ "embed" // for the notices

	"github.com/spf13/cobra"
)

//go:generate go run -C ../.. ./tools/release -notices internal/cli/third_party.txt

//go:embed third_party.txt
var notices string

// noticeTopic shows the notices that the licences want with every copy, even one of the binary alone.
func noticeTopic() *cobra.Command {
	return &cobra.Command{Use: "notice", Short: "The licences of earsmith and of the libraries and data in it", Long: notices}
}
