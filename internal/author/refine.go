package author

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	options   = listed("option")
	inputs    = listed("input")
	abilities = listed("ability")
	served    = listed("served")
	qualities = listed("quality")
)

// refine goes further than the converter may, since the author sees the result and is asked whether it is right.
func (d *draft) refine(idea, system string) {
	d.liftCondition()
	d.moveOption(wordsOf(idea).Has("if"))
	frame := meaning.Read(d.parsed())
	if len(frame.Actions) != 1 {
		return
	}
	action := frame.Actions[0]
	switch {
	case d.serveShare(frame.Actor, action, system):
	case d.has[syntax.When] || d.has[syntax.If]:
	case d.refuseBeyondLimit(frame.Actor, action, system):
	case action.Negated:
	case abilities.Opens(action.Words) && (frame.Actor.IsPerson() || action.Words.At(0) == "make"):
		who := frame.Actor.Lowered()
		if !who.IsPerson() {
			who = english.NounsOf("users")
		}
		deed, _, _ := abilities.Cut(action.Words)
		if d.startOnRequest(english.Join(english.Say("allow"), who, english.Say("to"), deed)); d.placeholder != "" {
			d.system = system
		}
	default:
		d.startOnRequest(action.Words)
	}
}

// liftCondition moves a condition from the end of the action to the front, and reports whether there was one.
func (d *draft) liftCondition() bool {
	action := english.ActionOf(d.action)
	at := english.TrailingCondition(action, false)
	kind := slices.IndexFunc(clauseKinds(), func(kind syntax.ClauseKind) bool { return kind.String() == action.At(at) })
	if at < 1 || kind < 0 || action.At(at-1) == "only" || !english.IsClause(action[at+1:].AsClause()) {
		return false
	}
	d.addClause(clauseKinds()[kind], action[at+1:].String())
	d.action = action[:at].Trimmed().String()
	return true
}

// moveOption puts a setting under WHERE: it is no fault, and no passing state. "When it is turned on" may be the
// moment, and "while the pump is on" a state, so those move only if the idea said "if".
func (d *draft) moveOption(saidIf bool) {
	for _, kind := range []syntax.ClauseKind{syntax.While, syntax.When, syntax.If} {
		clause := english.ClauseOf(d.clauses[kind])
		m, ok := options.Find(clause)
		isOption := m.Label == "" && (saidIf || kind != syntax.When) || saidIf && m.End == len(clause)
		if d.has[kind] && ok && isOption && len(english.MainVerbs(clause)) <= 1 {
			d.has[kind] = false
			d.addClause(syntax.Where, d.clauses[kind])
		}
	}
}

// serveShare makes the system the subject of "95% of requests SHALL return within 300 ms".
func (d *draft) serveShare(subject english.Words, action meaning.Action, system string) bool {
	share := english.Quantities(subject)
	if len(share) == 0 || share[0].Dimension != english.Percent || subject.At(share[0].End) != "of" {
		return false
	}
	verb := action.Verb()
	deed, link, _ := strings.Cut(served.Value(verb.Lemma), " ")
	if verb.Passive {
		deed = verb.Lemma
	}
	if deed == "" || action.Negated {
		d.clarify = append(d.clarify, "which system answers for this share?")
		return true
	}
	d.system, d.action = system, english.Join(english.Say(deed), subject.Lowered(), english.Say(link), verb.Rest).String()
	return true
}

// refuseBeyondLimit reads "passwords SHALL be at least 12 characters" and "limit uploads to 25 MB" as what is done beyond the limit.
func (d *draft) refuseBeyondLimit(subject english.Words, action meaning.Action, system string) bool {
	words, verb := action.Words, action.Verb()
	bounds := action.Bounds()
	if len(bounds) != 1 || bounds[0].End != len(words) || bounds[0].Dimension == english.Time || bounds[0].Per != "" {
		return false
	}
	q := bounds[0]
	limits := (verb.Lemma == "limit" || verb.Lemma == "restrict") && !action.Negated
	if limits && !verb.Passive {
		subject, system = action.Object(), d.system
	}
	if !inputs.Has(subject.Head()) || !limits && !slices.Contains([]string{"be", "have", "contain", "exceed"}, verb.Lemma) {
		return false
	}
	name := subject[:subject.HeadIndex()+1].Lowered()
	for len(name) > 1 && name[0].Class == english.Determiner {
		name = name[1:]
	}
	thing := english.NounsOf(english.Singular(name.String()))
	measure, link := words[q.Figure:].String(), "be "
	if q.Dimension == english.Count {
		link = "have "
	}
	var beyond string
	switch {
	case action.Negated:
		beyond = words.String()
	case words[q.Figure-1].Kind == english.Punct:
		return false
	case limits || q.Comparator == english.AtMost:
		beyond = link + "more than " + measure
	case q.Comparator == english.AtLeast && q.Start < q.Figure:
		beyond = link + map[string]string{"have ": "fewer", "be ": "less"}[link] + " than " + measure
	case q.Comparator == english.Between:
		beyond = "be not between " + measure
	default:
		return false
	}
	d.addClause(syntax.If, english.Finite(english.Join(english.Say(english.Article(thing.String())), thing), beyond).String())
	d.system, d.action = system, "reject the "+thing.String()
	return true
}

// startOnRequest reads "allow users to reset their password" as the answer to a request, since an ability is tested by
// asking for it. What the answer is has then to be asked.
func (d *draft) startOnRequest(action english.Words) {
	who, ok := english.NounPhraseAt(action, 1)
	deed := action.From(who.End)
	switch verb := action.At(0); {
	case !ok || action.At(1) == "only" || !action[1:who.End].IsPerson() || who.Name > 1 && !english.IsArticle(action.At(1)):
		return
	case (verb == "allow" || verb == "enable") && deed.At(0) == "to":
		deed = deed[1:]
	case verb != "let" || !deed.Token(0).Entry().Is(english.Base) || deed.At(0) == "know":
		return
	}
	name := english.Singular(action[who.Name:who.End].String())
	if name == "person" {
		name = "user"
	}
	// A state may be of them all, where the request would be of one; and a figure is a limit to test as it stands.
	if english.ClauseOf(d.clauses[syntax.While]).Has(action.At(who.Head())) && d.has[syntax.While] && who.Plural || hasLimit(deed) {
		return
	}
	d.addClause(syntax.When, english.Article(name)+" "+name+" asks to "+withoutManner(deed).String())
	d.action = "allow the " + name + " to " + deed.String()
	d.placeholder = d.action
}

func hasLimit(w english.Words) bool {
	return slices.ContainsFunc(english.Quantities(w),
		func(q english.Quantity) bool { return q.Comparator != "" && q.Dimension != english.Time })
}

// withoutManner returns an action less how well it is done, which belongs to the response alone.
func withoutManner(action english.Words) english.Words {
	if within := action.Index("within"); within > 0 {
		action = action[:within]
	}
	action = action.AsAction()
	for _, term := range slices.Backward(english.VagueTerms(action)) {
		if action[term.Start].Class == english.Adverb {
			action = action.Replace(term.Start, term.End, nil)
		}
	}
	if action.At(0) == "and" {
		action = action[1:]
	}
	if action.Last() == "and" {
		action = action[:len(action)-1]
	}
	return action
}

// isQuality guesses that a statement is about how well the system does something. A limit on input is about what it does.
func (d *draft) isQuality() bool {
	if d.has[syntax.When] || d.has[syntax.If] {
		return false
	}
	action := english.ActionOf(d.action)
	mentionsInput := cases.Of(d.parsed()).LimitsInput() ||
		slices.ContainsFunc(action, func(t english.Token) bool { return inputs.Has(english.Singular(t.Lower)) })
	return qualities.In(d.parsed().Tokens) || slices.ContainsFunc(english.Quantities(action), func(q english.Quantity) bool {
		isLimit := q.Comparator != "" && q.Comparator != english.Every && q.Comparator != english.After
		isRate := q.Per != "" && english.Quantities(english.Tokenize("1 " + q.Per))[0].Dimension == english.Time
		return isRate || isLimit && (q.Dimension == english.Time || !mentionsInput)
	})
}
