package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/earsmith/earsmith/internal/author"
	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/llm"
	"github.com/earsmith/earsmith/internal/llm/assist"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/tui"
)

// model is a language model's part in one command. Only --model brings one in: no settings file and no variable can.
type model struct {
	assist.Assistant
	app     *app
	choice  llm.Choice
	options llm.Options
	// told counts the outcomes that have been printed.
	told int
	// printing keeps progress and notices apart.
	printing sync.Mutex
}

// offerModel adds --model and its companions to a command. use is called before the command runs, and only with --model.
func (a *app) offerModel(cmd *cobra.Command, use func(*model)) {
	m := &model{app: a}
	m.addFlags(cmd)
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("model") {
			if err := strayModelFlag(cmd.Flags()); err != nil {
				return err
			}
			return run(cmd, args)
		}
		if err := m.prepare(); err != nil {
			return err
		}
		use(m)
		return m.conclude(run(cmd, args))
	}
}

func (m *model) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&m.choice.Model, "model", "",
		"ask the language model `NAME` for what the rules could not word, and keep the answers that pass the checks")
	flags.BoolVar(&m.All, "model-all", false, "send the model what the rules did word too")
	flags.StringVar(&m.choice.URL, "model-url", "",
		"reach the model at `URL` (default $EARSMITH_MODEL_URL, or the vendor that the name tells, or Ollama on this machine)")
	choiceFlag(cmd, &m.choice.API, "model-api", "the protocol at that URL (default openai)", llm.APIs())
	flags.StringVar(&m.choice.KeyVariable, "model-key-env", "", "send the key in the environment variable `NAME`")
	flags.DurationVar(&m.options.Timeout, "model-timeout", llm.DefaultTimeout, "wait this `TIME` for each answer")
	flags.IntVar(&m.Jobs, "model-jobs", assist.DefaultJobs, "make up to `N` requests at once")
	flags.StringVar(&m.options.CacheDir, "model-cache", "", "keep the answers in `DIR`, or \"off\" (default the user's cache folder)")
}

func strayModelFlag(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		if strings.HasPrefix(flag.Name, "model-") {
			err = fmt.Errorf("--%s does nothing without --model NAME", flag.Name)
		}
	})
	return err
}

func (m *model) prepare() error {
	if m.Jobs < 1 || m.Jobs > 64 || m.options.Timeout <= 0 {
		return errors.New("--model-jobs takes a number from 1 to 64, and --model-timeout a time such as 90s")
	}
	endpoint, err := llm.Resolve(m.choice, os.Getenv)
	if err != nil {
		return err
	}
	if m.options.CacheDir == "off" {
		m.options.CacheDir = ""
	} else if dir, err := os.UserCacheDir(); err == nil {
		m.options.CacheDir = cmp.Or(m.options.CacheDir, filepath.Join(dir, "earsmith", "models"))
	}
	m.options.Notice, m.Progress = m.notice, m.progress
	m.Client = llm.NewClient(endpoint, m.options)
	return nil
}

// progress says where the text goes, and then keeps a count on a terminal.
func (m *model) progress(done, total int) {
	m.printing.Lock()
	defer m.printing.Unlock()
	if done == 0 {
		m.app.inform("asking %s at %s about %s", m.Client.Model, m.Client, english.Counted(total, "item"))
	}
	if m.wipeCount() && done < total {
		fmt.Fprintf(m.app.stderr, "%d/%d", done, total)
	}
}

func (m *model) notice(message string) {
	m.printing.Lock()
	defer m.printing.Unlock()
	m.wipeCount()
	m.app.inform("earsmith: %s", message)
}

// wipeCount clears the line of a terminal, and reports whether there is one.
func (m *model) wipeCount() bool {
	_, watched := terminal(m.app.stderr)
	if watched {
		fmt.Fprintf(m.app.stderr, "\r%16s\r", "")
	}
	return watched
}

// tell prints what came of each item since it was last called.
func (m *model) tell() {
	for _, outcome := range m.Outcomes[m.told:] {
		if outcome.Reason != assist.ReasonEndpoint {
			m.app.inform("%s: %s", outcome.Place, outcome.Note(m.Client.Model))
		}
	}
	m.told = len(m.Outcomes)
}

// conclude ends a command, whose result has been written by now, with what the model did.
// A failed endpoint outranks the command's verdict, but not an error of its own.
func (m *model) conclude(verdict error) error {
	if _, ended := errors.AsType[exitCode](verdict); verdict != nil && !ended {
		return verdict
	}
	if len(m.Outcomes) == 0 {
		m.app.inform("%s was not asked, since nothing was in doubt", m.Client.Model)
		return verdict
	}
	m.tell()
	written := 0
	for _, outcome := range m.Outcomes {
		if outcome.Written {
			written++
		}
	}
	used := m.Client.Usage()
	m.app.inform("%s wrote %d of %s: %s, %d from the cache, %d tokens in and %d out", m.Client.Model, written,
		english.Counted(len(m.Outcomes), "item"), english.Counted(used.Requests, "request"), used.Cached, used.TokensIn, used.TokensOut)
	if err := m.Client.Err(); err != nil && !errors.Is(err, llm.ErrStopped) {
		return fmt.Errorf("%w\nthe offline result stands for %s; all other work was kept",
			err, english.Counted(len(m.Outcomes)-written, "item"))
	}
	return verdict
}

func (m *model) refineConversion(options *convert.Options) {
	options.RefineAll = m.All
	options.Refine = func(items []*convert.Item) error {
		m.Convert(items, options.System)
		return nil
	}
}

// readIdea has the model, if there is one, read the idea of an interview, and returns that idea.
// It asks for a missing one on a line of its own, since the whole screen could not show the wait.
// For the same reason, an idea that is changed later is read offline.
func (m *model) readIdea(ctx context.Context, setup *author.Setup, idea string, lines *tui.Lines) string {
	if m == nil || setup.Given.Shall != "" {
		return idea
	}
	if strings.TrimSpace(idea) == "" {
		idea = lines.Ask(ctx, author.New(*setup).Step().Question)
	}
	if strings.TrimSpace(idea) == "" {
		return idea
	}
	var first string
	var reading rewrite.Conversion
	setup.Read = func(idea, system string, offline rewrite.Conversion) rewrite.Conversion {
		if first == "" {
			defer context.AfterFunc(ctx, m.Client.Stop)()
			first, reading = idea, m.Idea(idea, system, offline)
			m.tell()
			if err := m.Client.Err(); err != nil && ctx.Err() == nil {
				m.app.complain(fmt.Errorf("%w; going on without the model", err))
			}
		}
		if idea == first {
			return reading
		}
		return offline
	}
	return idea
}
