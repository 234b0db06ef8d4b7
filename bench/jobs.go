package main

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// job is one use of earsmith. A later job may read what an earlier one wrote in _build, which no walk enters.
type job struct{ name, command string }

var jobs = []job{
	{name: "validate", command: "validate spec.md"},
	{name: "--fix", command: "validate --diff flawed.md"},
	{name: "--fix --unsafe", command: "validate --diff --unsafe flawed.md"},
	{name: "list", command: "list spec.md"},
	{name: "cases", command: "cases spec.md"},
	{name: "find", command: "find invoice checksum"},
	{name: "diff", command: "diff spec.md flawed.md"},
	{name: "trace", command: "trace spec.md"},
	{name: "verify", command: "verify spec.md --in code"},
	{name: "renumber", command: "renumber spec.md --rename FR-7=FR-99999"},
	{name: "report", command: "report spec.md --force -o _build/page.html"},
	{name: "convert to Gherkin", command: "convert spec.md --force -o _build/spec.feature"},
	{name: "convert from prose", command: "convert --from prose prose.txt"},
	{name: "generate from a plan", command: "generate plan.md --force -o _build/draft.md"},
	{name: "generate --update, plan reworded", command: "generate reworded.md --update _build/draft.md --force -o _build/updated.md"},
	{name: "write ReqIF", command: "convert spec.md --force -o _build/spec.reqif"},
	{name: "read ReqIF", command: "validate _build/spec.reqif"},
	{name: "write Word", command: "convert spec.md --force -o _build/spec.docx"},
	{name: "read Word", command: "validate _build/spec.docx"},
	{name: "write Excel", command: "convert spec.md --force -o _build/spec.xlsx"},
	{name: "read Excel", command: "validate _build/spec.xlsx"},
	{name: "write CSV", command: "convert spec.md --force -o _build/spec.csv"},
	{name: "read CSV", command: "validate _build/spec.csv"},
	{name: "read Gherkin", command: "list _build/spec.feature"},
	{name: "read HTML", command: "validate _build/spec.html"},
	{name: "read reStructuredText", command: "validate _build/spec.rst"},
	{name: "read AsciiDoc", command: "validate _build/spec.adoc"},
	{name: "read StrictDoc", command: "validate _build/spec.sdoc"},
	{name: "findings as JSON", command: "validate flawed.md --format json"},
	{name: "findings as SARIF", command: "validate flawed.md --format sarif"},
	{name: "generate from code", command: "generate code"},
	{name: "author", command: "author --file _build/updated.md --system portal --shall stop"},
	{name: "explain", command: "explain vague-term"},
	{name: "init", command: "init --schema"},
}

// listFormats are the formats that earsmith only reads, each with its opening and the form of an ID with its statement.
var listFormats = []struct{ name, head, each string }{
	{"_build/spec.html", "<h1>Permits</h1><h2>Requirements</h2><ul>\n", "<li><b>FR-%d</b>: %s</li>\n"},
	{"_build/spec.rst", "Requirements\n============\n\n", "- **FR-%d**: %s\n"},
	{"_build/spec.adoc", "= Permits\n\n== Requirements\n\n", "* *FR-%d*: %s\n"},
	{"_build/spec.sdoc", "[DOCUMENT]\nTITLE: Permits\n", "\n[REQUIREMENT]\nUID: FR-%d\nSTATEMENT: %s\n"},
}

// handler is a route with one check, from which a requirement can be generated.
const handler = `
@app.post("/permits/%[1]d")
def submit_%[1]d(permit):
    if permit.pages > %[1]d:
        raise HTTPException(status_code=413, detail="The permit has too many pages")
    return store(permit)
`

// writeJobInputs writes the same requirements in several formats, and flawed, as prose, as a plan and as that plan reworded.
func writeJobInputs(dir string, requirements int) error {
	in, batch := inventor{rand.New(rand.NewPCG(2, 2))}, make([]requirement, requirements)
	var prose, plan, routes strings.Builder
	routes.WriteString("from fastapi import FastAPI, HTTPException\n\napp = FastAPI()\n")
	plan.WriteString("# Permit portal\n")
	for i := range batch {
		batch[i] = in.requirement(i+1, "permit portal")
		if i%20 == 0 {
			fmt.Fprintf(&plan, "\n## Feature %d\n\n", i/20+1)
			fmt.Fprintf(&routes, handler, i+2)
		}
		fmt.Fprintf(&prose, "%s\n\n", asProse(batch[i].text))
		fmt.Fprintf(&plan, "- %s\n", asProse(batch[i].text))
	}
	spec := canonical("permit portal", batch)
	files := map[string]string{
		"spec.md":      spec,
		"flawed.md":    strings.NewReplacer(", THEN the", ", the", "SHALL send", "shall send", "SHALL copy", "must copy").Replace(spec),
		"prose.txt":    prose.String(),
		"plan.md":      plan.String(),
		"reworded.md":  strings.ReplaceAll(plan.String(), " must ", " needs to "),
		"code/main.go": "package main\n\n// FR-1\nfunc main() {}\n",
		"code/app.py":  routes.String(),
	}
	for _, format := range listFormats {
		text := []byte(format.head)
		for _, r := range batch {
			text = fmt.Appendf(text, format.each, r.number, r.text)
		}
		files[format.name] = string(text)
	}
	for name, text := range files {
		if err := writeFile(filepath.Join(dir, name), text); err != nil {
			return err
		}
	}
	return nil
}

// asProse puts a single condition last, as people write it.
func asProse(statement string) string {
	text := strings.NewReplacer("WHEN", "when", "WHILE", "while", "WHERE", "where", "IF", "if", "THEN ", "", "SHALL", "must").Replace(statement)
	if condition, main, ok := strings.Cut(text, ", the permit"); ok && !strings.Contains(condition, ",") {
		return "The permit" + strings.TrimSuffix(main, ".") + " " + condition + "."
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// timeJobs prints each job's CPU time, also as a multiple of the first job's, and its peak memory.
func timeJobs(earsmith, dir string, requirements, runs int) error {
	if err := writeJobInputs(dir, requirements); err != nil {
		return err
	}
	fmt.Printf("\n| Job, on %d requirements | CPU | Times validate | Peak memory |\n|---|--:|--:|--:|\n", requirements)
	var base float64
	for i, j := range jobs {
		times, peak := make([]float64, runs), 0
		for run := range runs {
			seconds, kilobytes, err := j.run(earsmith, dir)
			if err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
			times[run], peak = seconds, max(peak, kilobytes)
		}
		slices.Sort(times)
		if i == 0 {
			base = times[runs/2]
		}
		fmt.Printf("| %s | %.0f ms | %.1f | %d MB |\n", j.name, times[runs/2]*1000, times[runs/2]/base, peak/1024)
	}
	return nil
}

func (j job) run(earsmith, dir string) (seconds float64, kilobytes int, err error) {
	cmd := exec.Command("time", slices.Concat([]string{"--quiet", "-f", "\n%M", earsmith}, strings.Fields(j.command))...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	// Exit code 1 is a verdict, so the job was done.
	if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
		return 0, 0, fmt.Errorf("%w\n%s", err, stderr.String())
	}
	fields := strings.Fields(stderr.String())
	kilobytes, err = strconv.Atoi(fields[len(fields)-1])
	return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), kilobytes, err
}
