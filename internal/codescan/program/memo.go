package program

// enter bounds the work of one look-up, as definitions can refer to each other in circles. If it returns true, leave must follow.
func (p *Program) enter() bool {
	const deepest, most = 40, 3000
	if p.depth == 0 {
		p.steps = 0
	}
	if p.steps++; p.depth > deepest || p.steps > most {
		p.cuts++
		return false
	}
	p.depth++
	return true
}

func (p *Program) leave() { p.depth-- }

// memo remembers the answers to one kind of question. It is nil while the index is built, when they can still change.
type memo[K comparable, V any] map[K]V

// get returns the answer to a question, or the zero value if it takes too much work.
func (m memo[K, V]) get(p *Program, question K, answer func() V) V {
	const most = 1 << 16 // bounds the memory, as each walk asks about runs of its own
	known, seen := m[question]
	if seen || !p.enter() {
		return known
	}
	cuts := p.cuts
	known = answer()
	p.leave()
	// An answer that was cut short on the way to another may be whole when it is asked for by itself.
	if m != nil && (p.cuts == cuts || p.depth == 0) {
		if len(m) >= most {
			clear(m)
		}
		m[question] = known
	}
	return known
}

// meaning is what a name refers to: its definition, if it has one, and what it stands for, if that is known.
type meaning struct {
	definition *Definition
	value      Expr
}

// typing is the name of a type, and its class if it is one of the program's.
type typing struct {
	name  string
	class *Class
}

// foreignName is a name that a file uses and does not define.
type foreignName struct {
	file *Function
	name string
}
