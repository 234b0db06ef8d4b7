// Command bench times each job and server request of earsmith, and "validate" beside its peers, on inputs that it writes.
// Start it with bench/run, which installs the peers first.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// size is one row of the table. runs keeps the slow rows short.
type size struct{ requirements, files, runs int }

// contender is one command, run in one of the corpus's two folders.
type contender struct {
	name, folder, command string
	// upTo is the most requirements that it is given; 0 for any number.
	upTo int
}

func main() {
	largest := flag.Int("up-to", 100_000, "leave out the corpora with more requirements than this")
	peers := flag.Bool("peers", true, "also time validate beside its peers")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*largest, *peers); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(largest int, peers bool) error {
	work, err := os.MkdirTemp("", "earsmith-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work) //nolint:errcheck // a leftover temporary folder changes no figure
	if out, err := exec.Command("go", "build", "-o", work, "./cmd/earsmith", "./bench/floor", "./bench/empty").CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, out)
	}
	for _, requirements := range []int{50, min(5_000, largest)} {
		dir := filepath.Join(work, "jobs", strconv.Itoa(requirements))
		if err := timeJobs(work+"/earsmith", dir, requirements, 3); err != nil {
			return err
		}
		if err := timeServers(work+"/earsmith", dir, requirements, 3); err != nil {
			return err
		}
	}
	if !peers {
		return nil
	}
	return timePeers(work, largest)
}

func timePeers(work string, largest int) error {
	valeSettings, err := filepath.Abs("bench/vale/vale.ini")
	if err != nil {
		return err
	}
	contenders := []contender{
		{"earsmith, canonical", "canonical", work + "/earsmith validate", 0},
		{"earsmith, OpenSpec layout", "openspec", work + "/earsmith validate", 0},
		{"OpenSpec", "openspec", "openspec validate --all --strict", 0},
		{"Vale", "canonical", "vale --no-global --config " + valeSettings + " .", 10_000},
		{"goldmark, one thread", "canonical", work + "/floor .", 0},
		{"empty Go program", "canonical", work + "/empty", 50},
	}
	fmt.Println("\n| Requirements | Files | Program | Median | Peak memory |\n|--:|--:|---|--:|--:|")
	for _, s := range []size{{50, 1, 20}, {10_000, 200, 7}, {100_000, 2_000, 3}} {
		if s.requirements > largest {
			break
		}
		if err := compare(filepath.Join(work, strconv.Itoa(s.requirements)), s, contenders); err != nil {
			return err
		}
	}
	return nil
}

func compare(dir string, s size, contenders []contender) error {
	if err := writeCorpus(dir, s.requirements, s.files); err != nil {
		return err
	}
	for _, c := range contenders {
		if c.upTo > 0 && s.requirements > c.upTo {
			continue
		}
		seconds, err := median(dir, c, s.runs)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		kilobytes, err := peakMemory(dir, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		fmt.Printf("| %d | %d | %s | %.1f ms | %d MB |\n", s.requirements, s.files, c.name, seconds*1000, kilobytes/1024)
	}
	return nil
}

// measure runs a measuring program on a contender, and returns the file that it wrote.
func measure(dir string, c contender, result string, args ...string) ([]byte, error) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = filepath.Join(dir, c.folder)
	cmd.Env = append(os.Environ(), "OPENSPEC_TELEMETRY=0", "DO_NOT_TRACK=1", "CI=true")
	// The corpus has no errors, so a program that fails did not do the job and gets no figure.
	if out, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, out[max(len(out)-2000, 0):])
	}
	return os.ReadFile(result)
}

func median(dir string, c contender, runs int) (float64, error) {
	result := filepath.Join(dir, "times.json")
	data, err := measure(dir, c, result, "hyperfine", "--shell=none", "--warmup=1", "--runs", strconv.Itoa(runs), "--export-json", result, c.command)
	if err != nil {
		return 0, err
	}
	var times struct{ Results [1]struct{ Median float64 } }
	err = json.Unmarshal(data, &times)
	return times.Results[0].Median, err
}

func peakMemory(dir string, c contender) (kilobytes int, err error) {
	result := filepath.Join(dir, "memory.txt")
	data, err := measure(dir, c, result, append([]string{"time", "-f", "%M", "-o", result}, strings.Fields(c.command)...)...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(data)))
}
