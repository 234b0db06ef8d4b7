package docx

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/zipxml"
)

const (
	listLevels = 9
	bullet     = "•"
)

// numbering works out the labels that Word shows before numbered paragraphs, which the file does not store.
type numbering struct{ lists map[string]*list }

// list is one use of a numbering scheme. All uses of a scheme count on together, unless one restarts a level.
type list struct {
	levels   [listLevels]*zipxml.Node
	restarts [listLevels]*zipxml.Node
	counters *[listLevels]counter
}

type counter struct {
	value   int
	started bool
}

func readNumbering(root *zipxml.Node) numbering {
	schemes, byStyle := map[string]*list{}, map[string]*list{}
	for node := range root.All("abstractNum") {
		scheme := &list{counters: new([listLevels]counter)}
		for level := range node.All("lvl") {
			scheme.levels[levelOf(level.Attr("ilvl"))] = level
		}
		schemes[node.Attr("abstractNumId")], byStyle[value(node.Child("styleLink"))] = scheme, scheme
	}
	for node := range root.All("abstractNum") {
		if link := value(node.Child("numStyleLink")); link != "" && byStyle[link] != nil {
			schemes[node.Attr("abstractNumId")] = byStyle[link]
		}
	}
	lists := map[string]*list{}
	for node := range root.All("num") {
		scheme := schemes[value(node.Child("abstractNumId"))]
		if scheme == nil {
			continue
		}
		use := *scheme
		for override := range node.All("lvlOverride") {
			level := levelOf(override.Attr("ilvl"))
			use.restarts[level] = override.Child("startOverride")
			if own := override.Child("lvl"); own != nil {
				use.levels[level] = own
			}
		}
		lists[node.Attr("numId")] = &use
	}
	return numbering{lists}
}

func levelOf(text string) int {
	level, _ := strconv.Atoi(text) // a missing level is the first
	return min(max(level, 0), listLevels-1)
}

// next counts a paragraph, and returns its label and its depth from 1. The depth is 0 outside a list.
func (n numbering) next(all styles, properties *zipxml.Node) (label string, depth int) {
	list := n.lists[value(all.property(properties, "numPr", "numId"))]
	if list == nil {
		return "", 0
	}
	level := levelOf(value(all.property(properties, "numPr", "ilvl")))
	list.advance(level)
	template := value(list.levels[level].Child("lvlText"))
	if value(list.levels[level].Child("numFmt")) == "bullet" {
		// A blank bullet marks a further paragraph of an item.
		if template == " " {
			return "", level + 1
		}
		if template == "☐" || template == "☒" {
			return template, level + 1
		}
		return bullet, level + 1
	}
	const longestLabel = 100
	if len(template) > longestLabel {
		return "", level + 1
	}
	for i := range level + 1 {
		format := value(list.levels[i].Child("numFmt"))
		if format == "custom" || format == "" {
			format = list.levels[i].Child("AlternateContent", "Choice", "numFmt").Attr("format")
		}
		if list.levels[level].Child("isLgl") != nil {
			format = "decimal"
		}
		template = strings.ReplaceAll(template, "%"+strconv.Itoa(i+1), spell(list.counters[i].value, format))
	}
	return strings.TrimSpace(template), level + 1
}

func (l *list) advance(level int) {
	for i := range l.counters {
		c := &l.counters[i]
		switch {
		case i > level:
			restart := l.levels[i].Child("lvlRestart")
			c.started = c.started && restart != nil && number(restart) <= level
		case l.restarts[i] != nil:
			*c, l.restarts[i] = counter{number(l.restarts[i]), true}, nil
		case !c.started:
			*c = counter{number(l.levels[i].Child("start")), true}
		case i == level:
			c.value++
		}
	}
}

// spell writes a number in one of Word's formats. A custom one is named by example: "001, 002, 003, ...".
func spell(n int, format string) string {
	const longestSpelt = 3999
	switch {
	case format == "none":
		return ""
	case format == "decimalZero":
		return fmt.Sprintf("%02d", n)
	case strings.HasPrefix(format, "00"):
		return fmt.Sprintf("%0*d", min(len(format)-len(strings.TrimLeft(format, "0"))+1, 9), n)
	case n < 1 || n > longestSpelt:
	case format == "lowerLetter":
		return strings.Repeat(string(rune('a'+(n-1)%26)), (n+25)/26)
	case format == "upperLetter":
		return strings.ToUpper(spell(n, "lowerLetter"))
	case format == "lowerRoman":
		return roman(n)
	case format == "upperRoman":
		return strings.ToUpper(roman(n))
	}
	return strconv.Itoa(n)
}

func roman(n int) string {
	var out strings.Builder
	symbols := strings.Fields("m cm d cd c xc l xl x ix v iv i")
	for i, worth := range [...]int{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		out.WriteString(strings.Repeat(symbols[i], n/worth))
		n %= worth
	}
	return out.String()
}
