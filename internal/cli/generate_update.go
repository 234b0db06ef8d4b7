package cli

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/draft/update"
	"github.com/earsmith/earsmith/internal/escape"
)

// updateSpecification is generate --update. It changes the file in place, unless -o names another.
func (a *app) updateSpecification(input string, flags *generateFlags) error {
	if flags.to != "" || flags.Prefix != "" {
		return errors.New("--update keeps the file's layout and IDs, so it goes with neither --to nor --prefix")
	}
	updated, err := a.engine(flags.reading).Update(input, flags.update, flags.GenerateOptions)
	if err != nil {
		return err
	}
	for _, line := range updated.Draft.Unread() {
		a.inform("earsmith: %s", line)
	}
	if flags.output != "" {
		err = a.emitBytes(flags.output, updated.Data)
	} else if !bytes.Equal(updated.Change.Old, updated.Change.New) {
		err = a.apply(updated.Change)
	}
	if err != nil {
		return err
	}
	list := a.stdout
	if flags.output == "-" {
		list = a.stderr
	}
	counts := map[update.Kind]int{}
	for _, change := range updated.Changes {
		counts[change.Kind]++
		line := strings.TrimSpace(change.ID + " " + change.Text)
		if change.From != "" {
			line += " (" + change.From + ")"
		}
		fmt.Fprintf(list, "%-7s %s\n", change.Kind, escape.Terminal(line))
	}
	a.inform("%s: %d kept (%d differing from the source, %d with no source left, %d with new line numbers), %d added; new notes: %d",
		flags.update, updated.Kept, counts[update.Differs], counts[update.Lost], updated.Recited, counts[update.Added], updated.Notes)
	return nil
}
