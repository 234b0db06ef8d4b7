package format

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/format/zipxml"
)

//go:embed refused.txt
var refused string

// ErrRefused marks a file in a markup that earsmith knows and does not read.
var ErrRefused = errors.New("which earsmith does not read")

// refusal returns why a file of no known format must not be read as plain text, or nil.
func refusal(extension string, data []byte) error {
	if err := zipxml.Unsupported(data); err != nil {
		return err
	}
	for line := range strings.Lines(refused) {
		if columns := strings.Split(strings.TrimSpace(line), " | "); len(columns) == 3 && slices.Contains(strings.Fields(columns[0]), extension) {
			return fmt.Errorf("this is %s, %w; %s", columns[1], ErrRefused, columns[2])
		}
	}
	return nil
}
