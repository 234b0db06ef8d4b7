package main

import (
	"os"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/htmlindex"
)

// recode is "recode ENCODING FILE...": it saves files in another encoding.
func recode(ts *testscript.TestScript, _ bool, args []string) {
	codec, err := htmlindex.Get(args[0])
	ts.Check(err)
	for _, name := range args[1:] {
		data, err := codec.NewEncoder().String(ts.ReadFile(name))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(data), 0o600))
	}
}
