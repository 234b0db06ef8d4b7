package outline

import (
	"path"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Task is an item of a task list, with the lines under it.
type Task struct {
	Title string
	// Done says that it is ticked, and so are its sub-tasks.
	Done bool
	// Optional marks Kiro's "- [ ]*", which a finished feature may leave undone.
	Optional bool
	// Offset is where its line starts.
	Offset int

	parent *Task
}

// Tasks says which task each part of a file belongs to.
type Tasks struct {
	// All are the check boxes, in order.
	All []*Task

	starts []int
	owners []*Task
}

// ReadTasks finds the check boxes of a Markdown file. Unless the file is named as a task list or plan,
// or has Kiro's "_Requirements:" lines, they are a checklist and no tasks.
func ReadTasks(name, text string) Tasks {
	var tasks Tasks
	base := strings.ToLower(path.Base(name))
	if !strings.Contains(base, "task") && !strings.Contains(base, "todo") && !strings.Contains(base, "plan") &&
		!strings.Contains(text, "_Requirements:") {
		return tasks
	}
	type item struct {
		task   *Task
		indent int
	}
	var open []item
	heading, afterBlank, numbered := &Task{}, false, map[string]*Task{}
	for l := range lines(text) {
		if l.text == "" {
			afterBlank = true
			continue
		}
		task := checkBox(l.text)
		if level := len(l.text) - len(strings.TrimLeft(l.text, "#")); level > 0 && l.indent == 0 {
			l.indent = min(level, 6) - 7 // a heading holds all that is under it
		}
		kiro := strings.Contains(l.text, "_Requirements:")
		// A line that is not indented still continues the item right above it.
		continues := task == nil && !afterBlank && l.text[0] != '#' && (kiro || afterMarker(l.text) == "")
		for !continues && len(open) > 0 && open[len(open)-1].indent >= l.indent {
			open = open[:len(open)-1]
		}
		switch afterBlank = false; {
		case task != nil:
			// Kiro may list 2.1 under 2 without indenting it.
			number, _, _ := strings.Cut(task.Title, " ")
			number = strings.Trim(number, "*.:")
			if cut := strings.LastIndexByte(number, '.'); cut > 0 {
				task.parent = numbered[number[:cut]]
			}
			if len(open) > 0 && (task.parent == nil || task.parent.Offset < open[len(open)-1].task.Offset) {
				task.parent = open[len(open)-1].task
			}
			task.Offset, numbered[number] = l.start, task
			task.reopenParents()
			open, tasks.All = append(open, item{task, l.indent}), append(tasks.All, task)
		case len(open) > 0:
			task = open[len(open)-1].task
		case l.text[0] == '#':
			heading = &Task{Title: strings.TrimLeft(l.text, "# ")}
		case kiro:
			task = heading
		}
		tasks.starts, tasks.owners = append(tasks.starts, l.start), append(tasks.owners, task)
	}
	return tasks
}

// At returns the task that holds an offset, or nil.
func (t Tasks) At(offset int) *Task {
	if i := sort.SearchInts(t.starts, offset+1); i > 0 {
		return t.owners[i-1]
	}
	return nil
}

func (t *Task) reopenParents() {
	for ; !t.Done && !t.Optional && t.parent != nil && t.parent.Done; t = t.parent {
		t.parent.Done = false
	}
}

// checkBox reads a task. Only an x ticks it; any other mark, such as [-], [?] or [WIP], leaves it open.
func checkBox(line string) *Task {
	rest, opened := strings.CutPrefix(afterMarker(line), "[")
	mark, rest, closed := strings.Cut(rest, "]")
	if !opened || !closed || !isMark(strings.Trim(mark, " \ufe0f")) || hasAnyPrefix(rest, "(", ":") && mark != " " &&
		!strings.EqualFold(mark, "x") {
		return nil
	}
	title, optional := strings.CutPrefix(strings.TrimPrefix(rest, `\`), "*")
	optional = optional && !strings.HasPrefix(title, "*")
	return &Task{Title: strings.Join(strings.Fields(title), " "), Done: mark == "x" || mark == "X", Optional: optional}
}

func isMark(text string) bool {
	switch strings.ToLower(text) {
	case "wip", "todo", "blocked", "skip", "skipped", "deferred", "pending", "in progress", "n/a":
		return true
	}
	return utf8.RuneCountInString(text) <= 1 || !strings.ContainsFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	})
}

// afterMarker returns what follows a bullet, a list number or a heading's signs, or "" if there is none.
func afterMarker(line string) string {
	rest := strings.TrimLeft(line, "-*+#0123456789.)")
	if rest == line || !strings.HasPrefix(rest, " ") && !strings.HasPrefix(rest, "\t") {
		return ""
	}
	return strings.TrimSpace(rest)
}
