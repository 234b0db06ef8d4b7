package zipxml

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"
)

func wide(name string) string { return strings.Join(strings.Split(name, ""), "\x00") + "\x00\x00\x00" }

func rawArchive(t *testing.T, header zip.FileHeader) string {
	t.Helper()
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	_, err := writer.CreateRaw(&header)
	if err = errors.Join(err, writer.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOpenNamesTheCause(t *testing.T) {
	const compound = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	whole, err := Pack(Part{"a.xml", "<a/>"})
	if err != nil {
		t.Fatal(err)
	}
	tests := map[string]string{
		"":                                  "is empty",
		compound + wide("EncryptedPackage"): "is password-protected",
		compound + wide("WordDocument"):     "old Word file (.doc)",
		compound + wide("Workbook"):         "old Excel file (.xls)",
		compound:                            "old or password-protected",
		"%PDF-1.7":                          "this is a PDF",
		`{\rtf1`:                            "Rich Text",
		"version https://git-lfs.github.com/spec": "git lfs pull",
		"ID,Requirement":              "this is not a test file",
		string(whole[:len(whole)-10]): "cut off",
		"PK\x03\x04mimetypeapplication/vnd.oasis.opendocument.spreadsheet":            "save it as .xlsx",
		rawArchive(t, zip.FileHeader{Name: "a", Flags: 1}):                            "is password-protected",
		rawArchive(t, zip.FileHeader{Name: "a", UncompressedSize64: MaxUnpacked + 1}): "limit of 256 MiB",
	}
	for data, want := range tests {
		if _, err := Open([]byte(data), "a test file"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Open(%.20q) = %v, want %q", data, err, want)
		}
	}
}

func TestParseAndScanRefuse(t *testing.T) {
	tests := map[string]string{
		"<a><b>":                          "cut off",
		"<a><b":                           "cut off",
		"<a></b>":                         "</b> closes nothing",
		strings.Repeat("<a>", MaxDepth+1): "limit of 256 levels",
		"<a>" + strings.Repeat("x", 2*maxToken) + "</a>":          "longer than the limit",
		`<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><a>&e;</a>`: "never loads entities",
		`<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>`:             "never loads entities",
	}
	for source, want := range tests {
		if _, err := Parse(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.30q) = %v, want %q", source, err, want)
		}
	}
}

func TestAppend(t *testing.T) {
	for source, want := range map[string]string{
		"<x:a k='v'/>\n":  "<x:a k='v'><n/></x:a>\n",
		"<a><b></b></a >": "<a><b></b><n/></a >",
	} {
		tree, err := Parse(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := tree.Append("<n/>"); got != want {
			t.Errorf("Append to %q = %q, want %q", source, got, want)
		}
	}
}

func TestMentionsJoinsRuns(t *testing.T) {
	data, err := Pack(Part{"a.xml", "<t>It SH</t><t>ALL</t>"}, Part{"b.xml", `<t name="shall">no</t>`})
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]bool{"a.xml": true, "b.xml": false} {
		if got, err := Mentions(data, "", func(name string) bool { return name == part }, "shall"); got != want || err != nil {
			t.Errorf("Mentions in %s = %v", part, got)
		}
	}
}
