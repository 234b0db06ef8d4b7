package conflict

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Mermaid draws a document's state machines as a Mermaid state diagram, with the ID and trigger of a requirement on each arrow.
// It returns the requirements that it drew, and none if the document has no transition.
func Mermaid(doc *spec.Document) (diagram string, drawn map[*spec.Requirement]bool) {
	ms := newMachines(newReader([]lint.Target{{Doc: doc, Settings: new(lint.Settings)}}))
	all := slices.DeleteFunc(ms.all, func(m *machine) bool {
		return len(m.transitions) == 0 || !m.isWhole() && !slices.ContainsFunc(m.states, func(st *state) bool { return st.named })
	})
	d := drawing{reader: ms.reader, ids: map[*state]string{}, drawn: map[*spec.Requirement]bool{}}
	d.line("stateDiagram-v2")
	for i, m := range all {
		if d.indent = "    "; len(all) == 1 {
			d.machine(m)
			break
		}
		d.line(`state "%s" as m%d {`, mermaidText(m.name), i+1)
		d.indent += "    "
		d.machine(m)
		d.indent = "    "
		d.line("}")
	}
	return d.String(), d.drawn
}

type drawing struct {
	*reader
	strings.Builder
	indent string
	ids    map[*state]string
	drawn  map[*spec.Requirement]bool
}

func (d *drawing) line(format string, args ...any) { fmt.Fprintf(d, d.indent+format+"\n", args...) }

// id declares a state at its first use. A name of the user's is never an identifier, since it may be a keyword.
func (d *drawing) id(st *state) string {
	if d.ids[st] == "" {
		d.ids[st] = "s" + strconv.Itoa(len(d.ids)+1)
		d.line(`state "%s" as %s`, mermaidText(st.name), d.ids[st])
	}
	return d.ids[st]
}

func (d *drawing) machine(m *machine) {
	for _, st := range m.states {
		d.id(st)
	}
	for _, st := range m.states {
		if st.initial && !slices.ContainsFunc(m.transitions, func(t transition) bool { return t.begins && t.to == st }) {
			d.line("[*] --> %s", d.id(st))
		}
	}
	anywhere, unnamed := &state{name: "any state"}, &state{name: "not named"}
	for _, t := range m.transitions {
		from := "[*]"
		if !t.begins {
			from = d.id(cmp.Or(t.from, anywhere))
		}
		to := d.id(cmp.Or(t.to, unnamed))
		d.line("%s --> %s%s", from, to, d.label(t))
		d.drawn[t.statement.requirement] = true
	}
	for _, st := range m.states {
		if st.declared != nil && st.declared.final {
			d.line("%s --> [*]", d.id(st))
		}
	}
}

// label returns the ID of a transition with its clauses, less the one that only names the state that it leaves.
func (d *drawing) label(t transition) string {
	var parts []string
	for _, c := range t.statement.Clauses {
		one := d.Condition(&syntax.Sentence{Clauses: []syntax.Clause{c}, System: t.statement.System})
		isSource := t.from != nil && len(one) > 0 && !slices.ContainsFunc(one, func(a gist.Alternative) bool { return len(a) != 1 || !isInState(a[0]) }) &&
			slices.ContainsFunc(one, func(a gist.Alternative) bool { return a[0].Origin.State.Value == t.from.key })
		if !isSource {
			parts = append(parts, c.Body.Text)
		}
	}
	label := strings.Join(parts, ", ")
	if name := t.statement.requirement.Name(); name != "" && label != "" {
		label = name + " (" + label + ")"
	} else if label += name; label == "" {
		return ""
	}
	return " : " + mermaidText(label)
}

// mermaidText writes each character that Mermaid or HTML could take for markup as an entity.
func mermaidText(text string) string {
	var out strings.Builder
	for i, r := range text {
		// Mermaid takes any line with "direction LR" in it for an order.
		isOrder := r == ' ' && strings.HasSuffix(strings.ToLower(text[:i]), "direction")
		if !isOrder && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -.,()/'°", r)) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
