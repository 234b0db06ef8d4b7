package codebase

import (
	"cmp"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/outline"
)

// Block is a file, or a type, function, test or group of tests in one.
type Block struct {
	File *File
	Name string
	// Line is that of the name. Span includes the comments and annotations above it.
	Line int
	source.Span
	// Test is set for a test or a group of them.
	Test *outline.Test
	// Container is true for a file, a type or a group of tests.
	Container bool
	Parent    *Block
	// Number is the block's place in Index.Blocks.
	Number int

	// head is where the name stands.
	head int
}

// Title returns the block's name after those of the blocks around it: "Cart > total". A file's is empty.
func (b *Block) Title() string {
	if b.Parent == nil {
		return ""
	}
	if outer := b.Parent.Title(); outer != "" {
		return outer + " > " + b.Name
	}
	return b.Name
}

// BlockAt returns the innermost block that holds an offset.
func (f *File) BlockAt(offset int) *Block {
	b := f.Blocks[max(sort.Search(len(f.Blocks), func(i int) bool { return f.Blocks[i].Start > offset })-1, 0)]
	for b.Parent != nil && offset >= b.End {
		b = b.Parent
	}
	return b
}

func (r *reader) readBlocks(name string) {
	f := r.file
	base := path.Base(name)
	whole := &Block{File: f, Name: strings.TrimSuffix(base, path.Ext(base)), Line: 1, Span: source.Span{End: len(f.Text)}, Container: true}
	var blocks []*Block
	if f.Role == Tests || f.Role == Product && strings.Contains(f.Text, "#[cfg(test)]") {
		blocks = r.appendTests(blocks, outline.ReadTests(name, f.Text))
	}
	if f.Role == Product {
		blocks = append(blocks, r.declarations()...)
	}
	slices.SortStableFunc(blocks, func(a, b *Block) int { return a.Start - b.Start })
	f.Blocks = []*Block{whole}
	for _, b := range blocks {
		b.Parent = f.BlockAt(b.Start)
		if b.Test == nil && b.Parent.Test != nil {
			continue
		}
		b.File, b.Line, b.End = f, f.Line(b.head), min(b.End, b.Parent.End)
		f.Blocks = append(f.Blocks, b)
	}
}

func (r *reader) appendTests(blocks []*Block, group *outline.Test) []*Block {
	for _, test := range group.Children {
		blocks = append(blocks, &Block{Name: test.Name, Span: test.Span, Test: test, Container: test.Group, head: test.NameSpan.Start})
		blocks = r.appendTests(blocks, test)
	}
	return blocks
}

func (r *reader) declarations() []*Block {
	var blocks []*Block
	mocksEnd := 0
	for i, t := range r.tokens {
		if !t.first || t.kind != nameToken || i < mocksEnd {
			continue
		}
		if r.at(i) == "mod" && r.at(i+2) == "{" && r.at(i-3) == "test" { // Rust's #[cfg(test)]
			mocksEnd = int(r.partner[i+2])
		}
		name, isType := r.declared(i)
		if name < 0 {
			continue
		}
		if end := r.bodyEnd(i, name); end > 0 {
			span := source.Span{Start: r.leadStart(i), End: end}
			blocks = append(blocks, &Block{Name: r.at(name), Span: span, Container: isType, head: r.tokens[name].start})
		}
	}
	return blocks
}

// declared returns the name that the line from a token declares, or -1.
func (r *reader) declared(start int) (name int, isType bool) {
	for i := start; i < len(r.tokens) && i < start+30 && (i == start || !r.tokens[i].first); i++ {
		switch word := r.at(i); word {
		case "class", "struct", "interface", "enum", "trait", "protocol",
			"extension", "actor", "impl", "record", "object", "module", "type":
			if r.kind(i+1) == nameToken && r.at(i+1) != "func" && r.at(i+2) != "*" {
				return i + 1, true
			}
		case "def", "func", "fn", "fun", "function":
			if r.at(i+1) == "(" && word == "func" { // a receiver
				i = max(i, int(r.partner[i+1]))
			}
			if r.kind(i+1) == nameToken {
				return i + 1, false
			}
			return -1, false
		case "=":
			return r.boundFunction(start, i), false
		case ":":
			if next := r.at(i + 1); i == start+1 && r.regexps && (next == "async" || next == "function") { // a member of an object
				return start, false
			}
		case "(":
			return r.method(start, i), false
		case "if", "else", "for", "foreach", "while", "switch", "catch",
			"return", "new", "await", "throw", "case", "guard", "import", "using", "":
			return -1, false
		}
	}
	return -1, false
}

// boundFunction reads "const name = (…) => {" and its like, wrapped in a call or not.
func (r *reader) boundFunction(start, equals int) int {
	i := equals + 1
	if r.kind(i) == nameToken && r.at(i+1) == "(" && r.at(i) != "async" && r.at(i) != "function" {
		i += 2
	}
	if r.at(i) == "async" {
		i++
	}
	if r.at(i) == "(" && r.partner[i] > 0 {
		if after := int(r.partner[i]) + 1; r.at(after) == ":" || r.at(after)+r.at(after+1) == "=>" {
			return r.assigned(start, equals)
		}
	} else if r.at(i) == "function" {
		return r.assigned(start, equals)
	}
	return -1
}

// method reads a name with parameters and then a body, where no keyword announces it.
func (r *reader) method(start, open int) int {
	name, after := open-1, int(r.partner[open])+1
	if r.indented || after == 0 || r.kind(name) != nameToken || r.at(name-1) == "." {
		return -1
	}
	switch next := r.at(after); {
	case next == "{", next == "throws", next == "const", next == "async",
		next == ":" && r.regexps, next == ";" && r.isSignature(start, name):
		return name
	}
	return -1
}

// isSignature tells a method of an interface, "int size();", from a call.
func (r *reader) isSignature(start, name int) bool {
	return name > start && (r.kind(name-1) == nameToken || r.at(name-1) == ">" || r.at(name-1) == "]") && !r.regexps
}

// bodyEnd returns the offset at which a declaration ends, or 0 if it has no body.
func (r *reader) bodyEnd(start, name int) int {
	if r.indented {
		return r.indentedEnd(start)
	}
	for i := name + 1; i < len(r.tokens); i++ {
		closer := int(r.partner[i])
		switch next := r.at(i); {
		case next == ";":
			return r.tokens[i].end
		case next == "{" && closer > 0:
			return r.tokens[closer].end
		case next == "(" && closer > 0 && r.at(i-2) == "=" && (r.at(closer-1) == "}" || r.at(i-1) == ">"): // "= wrap(… })" or "=> (…)"
			return r.tokens[closer].end
		case r.tokens[i].first && r.kind(i) == nameToken && !slices.Contains([]string{"throws", "extends", "implements", "where"}, next):
			return 0
		}
		i = max(i, closer)
	}
	return 0
}

func (r *reader) indentedEnd(start int) int {
	column := func(i int) int { return r.tokens[i].start - strings.LastIndexByte(r.text[:r.tokens[i].start], '\n') }
	own, last := column(start), start
	for i := start + 1; i < len(r.tokens); i++ {
		if t := r.tokens[i]; t.first && t.kind != stringToken && column(i) <= own {
			break
		}
		i = max(i, int(r.partner[i]))
		last = i
	}
	return r.tokens[last].end
}

// leadStart returns where the comments and annotations above a line start.
func (r *reader) leadStart(start int) int {
	for start > 0 {
		above := r.lineStart(start - 1)
		if opener := int(r.partner[start-1]); opener >= 0 && opener < above {
			above = r.lineStart(opener)
		}
		isDocstring := r.indented && r.text[r.tokens[above].start] != '#'
		if mark := r.at(above); mark != "@" && mark != "[" && mark+r.at(above+1) != "#[" && (r.kind(above) != commentToken || isDocstring) {
			break
		}
		start = above
	}
	return r.tokens[start].start
}

// Alias returns the name by which a test's runner shows it, if that is another.
func (b *Block) Alias() string { return cmp.Or(b.Test, &outline.Test{}).Alias }

// Lead returns the block's first comments: those above it, or else its docstring.
func (b *Block) Lead() string {
	comments := b.File.comments
	first := sort.Search(len(comments), func(i int) bool { return comments[i].Start >= b.Start })
	if first == len(comments) || b.File.Line(comments[first].Start) > b.Line+1 {
		return ""
	}
	return b.File.Text[comments[first].Start:max(comments[first].End, b.head)]
}
