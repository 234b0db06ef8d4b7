package assist

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/fidelity"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/verify"
)

// How many bytes of a unit's source are sent. A local server's window may be 4,096 tokens, for question and answer.
const (
	leastBytes  = 1000
	localBytes  = 5000
	hostedBytes = 12000
)

// Judge shows units and checks statements; engine.Judge is the one that agents have too. It need not be safe for concurrent use.
type Judge interface {
	Draft() *draft.Draft
	Excerpts(u *draft.Unit, size int) []verify.Excerpt
	TryFor(u *draft.Unit, text, area string) (item *draft.Item, faults, warnings []string)
	Clashes(item *draft.Item, more []*draft.Item) []string
}

// unitView is a unit as the model sees it.
type unitView struct {
	System    string           `json:"system"`
	Kind      draft.UnitKind   `json:"kind"`
	Name      string           `json:"name"`
	Constants []string         `json:"constants,omitempty"`
	Excerpts  []verify.Excerpt `json:"excerpts"`
	Stated    []string         `json:"stated,omitempty"`
}

// unitWork is what is known of one unit while the model writes for it.
type unitWork struct {
	unit *draft.Unit
	view unitView
	size int
	// judge is shared by all units, and judging guards it.
	judge   Judge
	judging *sync.Mutex
	// passed are the items that the model's statements have given, in any round.
	passed []*draft.Item
}

// Specify has the model write for the units of a draft that no requirement covers. It is what engine.GenerateOptions.Refine calls.
// A failure of the endpoint is the Client's Err, and leaves the remaining units as they were.
func (a *Assistant) Specify(judge Judge) {
	d, size := judge.Draft(), hostedBytes
	if a.Client.IsLocal() {
		size = localBytes
	}
	var works []*unitWork
	var tasks []*task
	judging := new(sync.Mutex)
	for _, u := range d.Units {
		if len(u.Sources) > 0 && (a.All || u.IsOpen()) {
			w := &unitWork{unit: u, size: size, judge: judge, judging: judging}
			works, tasks = append(works, w), append(tasks, w.task())
		}
	}
	a.run(tasks)
	// The draft changes only now, and in the order of its units, so that the result does not depend on which answer came first.
	for i, w := range works {
		added := w.addPassed(a.Client.Model)
		if added {
			tasks[i].outcome.Reason = ""
		}
		a.record(tasks[i], !added)
	}
	if slices.ContainsFunc(d.Items, func(item *draft.Item) bool { return item.Model != "" }) {
		d.Note(draft.Assumption, "A language model wrote some of these requirements. Their facts were checked against their sources; their logic was not.")
	}
}

func (w *unitWork) task() *task {
	u := w.unit
	w.view = unitView{System: w.judge.Draft().Subject, Kind: u.Kind, Name: u.Name}
	for _, constant := range u.Constants {
		w.view.Constants = append(w.view.Constants, constant.Name+" = "+constant.Value)
	}
	for _, item := range u.Items {
		w.view.Stated = append(w.view.Stated, item.Tagged())
	}
	w.show()
	t := &task{instructions: codeInstructions, data: &w.view, judge: w.judgeAnswer, shorten: w.shorten}
	t.outcome.Place = fmt.Sprintf("%s:%d", u.Sources[0].Path, u.Sources[0].Line)
	if u.Kind == draft.Section {
		t.instructions = planInstructions
	}
	switch {
	case len(w.view.Excerpts) == 0:
		t.outcome.Reason = "it was not sent, since its lines could not be read"
	// Code comes with its credentials masked, and a plan as it is.
	case u.Kind == draft.Section && holdsSecret(w.material()):
		t.outcome.Reason = reasonSecret
	}
	return t
}

// show leaves out the code that there is no room for, since a model cannot ask for it as an agent can.
func (w *unitWork) show() {
	w.view.Excerpts = slices.DeleteFunc(w.judge.Excerpts(w.unit, w.size), func(e verify.Excerpt) bool { return e.Text == "" })
}

func (w *unitWork) shorten() bool {
	w.judging.Lock()
	defer w.judging.Unlock()
	for before := w.material(); w.size/2 >= leastBytes; {
		w.size /= 2
		if w.show(); w.material() != before {
			return true
		}
	}
	return false
}

// material is the text that the model is shown, less the numbers of its lines.
func (w *unitWork) material() string {
	parts := slices.Concat([]string{w.view.Name}, w.view.Constants, w.view.Stated)
	for _, excerpt := range w.view.Excerpts {
		for line := range strings.Lines(excerpt.Text) {
			_, text, _ := strings.Cut(strings.TrimSpace(line), " ")
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, " ; ")
}

// judgeAnswer keeps the statements that pass, and returns the faults of the others.
func (w *unitWork) judgeAnswer(a *answer) (faults []string) {
	w.judging.Lock()
	defer w.judging.Unlock()
	for _, p := range a.Statements {
		if repeats(p.sentence, slices.Concat(w.judge.Draft().Items, w.passed)) {
			continue
		}
		item, found, warnings := w.judge.TryFor(w.unit, p.tagged(), w.area())
		// A statement that asks its question may be vague, as one of the rules' own may.
		if len(p.Questions) > 0 {
			warnings = nil
		}
		found = slices.Concat(found, warnings, w.unfaithful(p))
		if len(found) == 0 {
			found = w.judge.Clashes(item, w.passed)
		}
		if len(found) > 0 {
			faults = append(faults, fmt.Sprintf("%s, in %q", strings.Join(found, "; "), p.Text))
			continue
		}
		w.passed, w.view.Stated = append(w.passed, item), append(w.view.Stated, p.tagged())
	}
	return faults
}

// unfaithful holds a statement to the words of a plan. Code is said in other words, but not in others alone.
func (w *unitWork) unfaithful(p proposal) []string {
	material, system := english.Tokenize(w.material()), english.Tokenize(w.view.System)
	faults := p.inventedInQuestions(material)
	if w.unit.Kind == draft.Section {
		if added := fidelity.Compare(material, system, []*syntax.Sentence{p.sentence}).Added; added != nil {
			faults = append(faults, fmt.Sprintf("the plan does not have %q", added))
		}
		if fidelity.Negations(p.sentence.Tokens) > fidelity.Negations(material) {
			faults = append(faults, "a negation was added")
		}
		return faults
	}
	frame := meaning.Read(p.sentence)
	if !meaning.Same(frame.Actor, system) {
		faults = append(faults, fmt.Sprintf("the subject is not %q", w.view.System))
	}
	material = english.Join(material, english.Tokenize(words.Split(w.material()).String()))
	if fidelity.Shared(p.sentence.Response.Tokens, material) == 0 {
		faults = append(faults, fmt.Sprintf("no word of %q is in the code", p.sentence.Response.Text))
	}
	return faults
}

func repeats(s *syntax.Sentence, items []*draft.Item) bool {
	frame := meaning.Read(s)
	return slices.ContainsFunc(items, func(item *draft.Item) bool {
		other := meaning.Read(item.Sentence)
		return len(meaning.Compare(&other, &frame)) == 0
	})
}

// area is that of the unit's own requirements, or else a section's name, or that of the nearest requirement in the same file.
func (w *unitWork) area() string {
	if len(w.unit.Items) > 0 {
		return w.unit.Items[0].Area
	} else if w.unit.Kind == draft.Section {
		return strings.TrimSuffix(w.unit.Name, ", in part")
	}
	at, area, nearest := w.unit.Sources[0], "", -1
	for _, item := range w.judge.Draft().Items {
		for _, s := range item.Sources {
			if distance := max(s.Line-at.Line, at.Line-s.Line); s.Path == at.Path && (nearest < 0 || distance < nearest) {
				area, nearest = item.Area, distance
			}
		}
	}
	return area
}

// addPassed adds the items that repeat or contradict nothing that was written for an earlier unit.
func (w *unitWork) addPassed(model string) (added bool) {
	d := w.judge.Draft()
	for _, item := range w.passed {
		if !repeats(item.Sentence, d.Items) && len(w.judge.Clashes(item, nil)) == 0 {
			item.Model, added = model, true
			w.unit.Cover(d.Add(item))
		}
	}
	return added
}
