package conflict

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/spec"
)

// Mermaid draws a document's state machines as a Mermaid state diagram, with the ID and trigger of a requirement on each arrow.
// It returns the requirements that it drew, and none if the document has no transition.
func Mermaid(doc *spec.Document) (diagram string, drawn map[*spec.Requirement]bool) {
	all, d := Diagrams(doc), drawing{drawn: map[*spec.Requirement]bool{}}
	d.line("stateDiagram-v2")
	for i, m := range all {
		if d.indent = "    "; len(all) == 1 {
			d.machine(m)
			break
		}
		d.line(`state "%s" as m%d {`, mermaidText(m.Name), i+1)
		d.indent += "    "
		d.machine(m)
		d.indent = "    "
		d.line("}")
	}
	return d.String(), d.drawn
}

type drawing struct {
	strings.Builder
	indent string
	// states counts those of the machines that are drawn.
	states int
	drawn  map[*spec.Requirement]bool
}

func (d *drawing) line(format string, args ...any) { fmt.Fprintf(d, d.indent+format+"\n", args...) }

// id never makes an identifier of a name of the user's, since it may be a keyword.
func (d *drawing) id(state int) string {
	if state == Start {
		return "[*]"
	}
	return "s" + strconv.Itoa(d.states+state+1)
}

func (d *drawing) machine(m Diagram) {
	declared := 0
	declare := func(last int) {
		for ; declared <= last; declared++ {
			d.line(`state "%s" as %s`, mermaidText(m.States[declared].Name), d.id(declared))
		}
	}
	// The stand-ins come last, and are declared at their first use.
	declare(len(slices.DeleteFunc(slices.Clone(m.States), func(st State) bool { return st.Vague })) - 1)
	for i, st := range m.States {
		if st.Initial && !slices.ContainsFunc(m.Arrows, func(a Arrow) bool { return a.From == Start && a.To == i }) {
			d.line("[*] --> %s", d.id(i))
		}
	}
	for _, a := range m.Arrows {
		declare(max(a.From, a.To))
		d.line("%s --> %s%s", d.id(a.From), d.id(a.To), mermaidLabel(a))
		d.drawn[a.Requirement] = true
	}
	for i, st := range m.States {
		if st.Final {
			d.line("%s --> [*]", d.id(i))
		}
	}
	d.states += len(m.States)
}

func mermaidLabel(a Arrow) string {
	label := a.Trigger
	if name := a.Requirement.Name(); name != "" && label != "" {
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
