package results

import (
	"encoding/xml"
	"errors"
	"io"
	"path/filepath"
)

// robotReader reads an output.xml. Keywords have tags and a status too, so only a test's own children count.
type robotReader struct {
	path    string
	results []Result
	// open has the names of the elements around the present one.
	open   []string
	suites []junitSuite
	// firsts has, for each open suite, where its results start.
	firsts []int
	// tornDown says that the innermost open keyword of a suite is its teardown.
	tornDown bool
}

func readRobot(decoder *xml.Decoder, root xml.StartElement, path string) ([]Result, error) {
	r := robotReader{path: path, open: []string{root.Name.Local}, suites: []junitSuite{{}}}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return r.results, nil
		} else if err != nil {
			return nil, xmlError(path, line, err)
		}
		switch element := token.(type) {
		case xml.StartElement:
			r.start(element, line)
			r.open = append(r.open, element.Name.Local)
		case xml.EndElement:
			if r.open = r.open[:len(r.open)-1]; element.Name.Local == "suite" {
				r.suites, r.firsts = r.suites[:len(r.suites)-1], r.firsts[:len(r.firsts)-1]
			}
		case xml.CharData:
			if r.within("test", "tag") || r.within("test", "tags", "tag") {
				r.results[len(r.results)-1].Tags = append(r.results[len(r.results)-1].Tags, string(element))
			}
		}
	}
}

func (r *robotReader) within(names ...string) bool {
	for i, name := range names {
		if at := len(r.open) - len(names) + i; at < 0 || r.open[at] != name {
			return false
		}
	}
	return true
}

func (r *robotReader) start(element xml.StartElement, line int) {
	suite := r.suites[len(r.suites)-1]
	switch name := element.Name.Local; {
	case name == "suite":
		inner := junitSuite{names: []string{attribute(element, "name")}, file: filepath.ToSlash(attribute(element, "source"))}
		r.suites, r.firsts = append(r.suites, inner), append(r.firsts, len(r.results))
	case name == "test":
		r.results = append(r.results, Result{
			Name: attribute(element, "name"), Suites: suite.names, File: suite.file, Path: r.path, Line: line,
		})
	case name == "kw" && r.within("suite"):
		r.tornDown = attribute(element, "type") == "TEARDOWN" || attribute(element, "type") == "teardown"
	case name == "status" && r.within("test"):
		outcomes := map[string]Outcome{"PASS": Passed, "FAIL": Failed, "SKIP": Skipped}
		r.results[len(r.results)-1].Outcome = outcomes[attribute(element, "status")]
	case name == "status" && r.within("suite", "kw") && r.tornDown && attribute(element, "status") == "FAIL":
		// The tests were written as passed before the teardown failed them all.
		for i := r.firsts[len(r.firsts)-1]; i < len(r.results); i++ {
			r.results[i].Outcome = Failed
		}
	}
}
