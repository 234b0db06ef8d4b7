package diff

import (
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
)

func version(t *testing.T, texts ...string) Version {
	t.Helper()
	v := Version{Keys: map[*trace.Spec]string{}}
	for i, text := range texts {
		doc, err := layout.ReadText(source.FromString(fmt.Sprint(i, ".md"), text), "")
		if err != nil {
			t.Fatal(err)
		}
		s := trace.NewSpec(doc, true)
		v.Specs, v.Keys[s] = append(v.Specs, s), s.Path()
	}
	return v
}

func block(id, statement string) string {
	return "### " + id + ": Title " + statement[len(statement)-2:len(statement)-1] + "\n\n" + statement + "\n\n"
}

func TestClauses(t *testing.T) {
	const old = "WHEN the lid opens, the washer SHALL stop the drum within 60 s."
	for _, c := range []struct{ from, to, want string }{
		{"60 s", "10 s", "changed: response limit 60 s>10 s"},
		{"within", "after", "changed: response limit within 60 s>after 60 s"},
		{"60 s", "1 minute", "reworded: response  stop the drum within 60 s>stop the drum within 1 minute"},
		{"SHALL", "SHALL NOT", "changed: obligation  shall>shall not"},
		{"SHALL", "should", "changed: obligation  shall>should"},
		{"SHALL", "must", "reworded: obligation  shall>must"},
		{"WHEN", "WHILE", "changed: condition  when the lid opens>while the lid opens"},
		{"WHEN", "WHILE it spins, WHEN", "changed: while  >it spins"},
		{"opens", "closes", "changed: when  the lid opens>the lid closes"},
		{"the lid", "a lid", "reworded: when  the lid opens>a lid opens"},
		{old, "The washer SHALL stop the drum within 60 s when the lid opens.", "reworded: statement  " + old + ">The washer SHALL stop the drum within 60 s when the lid opens."},
		{old, "The washer SHALL stop the drum within 9 s when the lid opens.", "changed: response limit 60 s>9 s"},
		{"washer", "dryer", "changed: system  washer>dryer"},
		{"WHEN the lid opens,", "When the lid opens", "reworded: statement  " + old + ">When the lid opens the washer SHALL stop the drum within 60 s."},
	} {
		const heading = "### FR-1: Stop\n\n"
		change := Compare(version(t, heading+old), version(t, heading+strings.Replace(old, c.from, c.to, 1))).Changes[0]
		got := string(change.Kind) + ":"
		for _, d := range change.Details {
			got += fmt.Sprintf(" %s %s %s>%s", d.Part, d.What, d.Old, d.New)
		}
		if got != c.want {
			t.Errorf("%s to %s:\n got %s\nwant %s", c.from, c.to, got, c.want)
		}
	}
}

func TestMatching(t *testing.T) {
	const (
		open  = "WHEN a valid code is entered, the locker SHALL open the door within 2 s."
		later = "WHEN a valid code is entered, the locker SHALL open the door within 5 s."
		log   = "The locker SHALL keep a log of all deliveries."
		weigh = "The locker SHALL weigh each parcel."
	)
	kiro := func(items ...string) string {
		return "### Requirement 1\n\n#### Acceptance Criteria\n\n1. " + strings.Join(items, "\n1. ") + "\n"
	}
	for _, c := range []struct {
		old, next []string
		want      string
	}{
		{[]string{kiro(open, log)}, []string{kiro(weigh, later, log)}, "added >1.1, changed 1.1>1.2, renumbered 1.2>1.3"},
		{[]string{kiro(open, log)}, []string{kiro(open, weigh)}, "removed 1.2>, added >1.2"},
		{[]string{kiro(open, log)}, []string{kiro(log, open)}, "renumbered 1.2>1.1, renumbered 1.1>1.2"},
		{[]string{block("FR-1", log)}, []string{block("FR-1", weigh)}, "changed FR-1>FR-1"},
		{[]string{block("FR-1", log) + block("FR-2", weigh)}, []string{block("FR-1", log), block("FR-2", weigh)}, "moved FR-2>FR-2"},
		{[]string{block("FR-1", log) + "- [ ] AC-1.1: Given a, when b, then c"}, []string{block("FR-1", log)}, "changed FR-1>FR-1"},
	} {
		var got []string
		for _, change := range Compare(version(t, c.old...), version(t, c.next...)).Changes {
			var names [2]string
			for i, item := range []*trace.Item{change.Old, change.New} {
				if item != nil {
					names[i] = item.Name
				}
			}
			got = append(got, fmt.Sprintf("%s %s>%s", change.Kind, names[0], names[1]))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%q to %q:\n got %q\nwant %s", c.old, c.next, got, c.want)
		}
	}
}

func TestLinks(t *testing.T) {
	const old = "| ID | Requirement | Depends On | Ticket |\n|-|-|-|-|\n| FR-1 | The dock shall lock. | | |\n| FR-2 | The lamp shall glow. | | |\n" +
		"| FR-3 | The till shall obey [the tariff](a.pdf). | FR-1 | OPS-1 |\n"
	for _, c := range []struct{ from, to, want string }{
		{"| FR-1 | OPS", "| FR-2 | OPS", "[{depends on  FR-1 FR-2 true}]"},
		{"OPS-1", "OPS-2", "[{ticket  OPS-1 OPS-2 true}]"},
		{"a.pdf", "b.pdf", "[{link  a.pdf b.pdf true}]"},
		{"FR-1", "FR-9", "[]"},
	} {
		changes := Compare(version(t, old), version(t, strings.ReplaceAll(old, c.from, c.to))).Changes
		if len(changes) != 1 || fmt.Sprint(changes[0].Details) != c.want {
			t.Errorf("%s to %s gives %+v, want %s", c.from, c.to, changes, c.want)
		}
	}
}

func TestOnlySafeChangesAreRewording(t *testing.T) {
	for _, c := range []struct {
		old, next string
		meaning   bool
	}{
		{"allow 3 attempts", "allow three attempts", false},
		{`print "done"`, "print “done”", false},
		{"call `/a/b`", "call `/a-b`", true},
		{"(a or b) and c", "a or (b and c)", true},
		{"use Python 3.10", "use Python 3.1", true},
		{"stay below -5 °C", "stay below 5 °C", true},
		{"charge $5", "charge €5", true},
		{"send 5 Mb", "send 5 MB", true},
		{"emit 5 mW", "emit 5 MW", true},
		{"pass 5 ms", "pass 5 mS", true},
		{"wait 1 month", "wait 30 days", true},
		{"pick plan A", "pick plan", true},
		{"allow 3 failed attempts", "allow 3 successful attempts", true},
		{"wait less than 5 s", "wait at most 5 s", true},
	} {
		if details := textDetails("response", c.old, c.next); len(details) != 1 || details[0].Meaning != c.meaning {
			t.Errorf("%q to %q gives %+v", c.old, c.next, details)
		}
	}
}
