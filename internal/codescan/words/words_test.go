package words

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for identifier, want := range map[string]string{
		"maxWeightKg": "max weight kg", "HTTPServerURL": "HTTP server URL", "userIDs": "user IDs", "MAX_MSG_LEN": "max message length",
		"temp_c": "temperature c", "tempFile": "temp file", "--dry-run": "dry run", "": "",
	} {
		if got := Split(identifier).String(); got != want {
			t.Errorf("Split(%q) = %q, want %q", identifier, got, want)
		}
	}
}

func TestReadable(t *testing.T) {
	for identifier, want := range map[string]bool{"dueDate": true, "webhook": true, "isbn": true, "n": false, "vasprintf": false, "uint32max": false} {
		if got := Split(identifier).Readable(); got != want {
			t.Errorf("Readable(%q) = %v", identifier, got)
		}
	}
}

func TestQuantity(t *testing.T) {
	for q, want := range map[Quantity]string{
		{30000, "ms"}: "30 seconds", {2500, "ms"}: "2500 ms", {3600000, "ms"}: "1 hour", {240, "minutes"}: "240 minutes", {1, "days"}: "1 day",
		{10 << 20, "bytes"}: "10 MiB", {4096, "bytes"}: "4096 bytes", {20, "%"}: "20%", {0.1 + 0.2, ""}: "0.3",
	} {
		if got := q.String(); got != want {
			t.Errorf("%v %s is %q, want %q", q.Figure, q.Unit, got, want)
		}
	}
}

func TestComplaint(t *testing.T) {
	for message, want := range map[string]string{
		"unknown room":                       "the room is unknown",
		"zip: invalid comment length":        "the comment length is invalid",
		"Owner not found with id: …":         "the owner is not found",
		"too many attendees":                 "",
		"API_TOKEN is required":              "`API_TOKEN` is missing",
		"amount must be positive":            "the amount is not positive",
		"size must be non-negative":          "the size is negative",
		"name cannot be empty":               "the name is empty",
		"Start and end dates are required":   "",
		"emailAlreadyExists":                 "the email already exists",
		"user may not perform that action":   "",
		"could not open log file: …":         "",
		"cannot cancel a shipped order":      "",
		"must be at most … characters":       "",
		"only held bookings can be approved": "",
		"unlink(pidfile) failed":             "",
		"There is no profile for this user":  "there is no profile for this user",
		"another backup is running":          "another backup is running",
		"Token invalid or expired":           "the token is invalid or expired",
		"A valid key is required":            "the key is missing or invalid",
		"Stock not in your portfolio":        "the stock is not in the caller's portfolio",
		"at least one item is needed":        "",
		"empty the wallet first":             "",
		"forbidden":                          "",
	} {
		got, ok := Complaint(message)
		if !ok {
			got = Clause{}
		}
		if got.String() != want {
			t.Errorf("Complaint(%q) = %q, want %q", message, got, want)
		}
	}
}

func TestPurpose(t *testing.T) {
	for doc, want := range map[string]string{
		"Close flushes the log and closes the file. It is safe to call twice.": "flush the log and close the file",
		"Send the receipt.\n\n:param order: the order":                         "send the receipt",
		"Returns the {@code Loan} that has the ID.\n@param id its ID":          "return the Loan that has the ID",
		"Close is like Stop.":    "",
		"list of allowed hosts":  "",
		"port to listen on":      "",
		"Close must be retried.": "",
	} {
		if got := Purpose(doc, "Close"); got != want {
			t.Errorf("Purpose(%q) = %q, want %q", doc, got, want)
		}
	}
}

// TestListsExist holds that each list which the code names is in the data, as a missing one would only be empty.
func TestListsExist(t *testing.T) {
	files, err := filepath.Glob("../*/*.go")
	more, _ := filepath.Glob("../*.go")
	if err != nil || len(files) == 0 {
		t.Fatalf("no source: %v", err)
	}
	named := map[string]bool{}
	for _, file := range append(files, more...) {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`(?:, |\.Has\(|\.Only\(|\.Without\()"(@[a-z-]+)"\)`).FindAllSubmatch(text, -1) {
			named[string(match[1])] = true
			if name := string(match[1]); lists()[name] == nil && name != "@generated" {
				t.Errorf("%s names %s, which is not in data", file, name)
			}
		}
	}
	for name := range lists() {
		if !named[name] {
			t.Errorf("nothing uses %s", name)
		}
	}
}

func TestHelp(t *testing.T) {
	for text, want := range map[string]string{
		"Edit config file":                   "edit the config file",
		"Add custom registry":                "add a custom registry",
		"compress batches with gzip":         "compress batches with gzip",
		"Serve as SPA (Single Page App)":     "serve as SPA",
		"Enable colorized output (only fzf)": "",
		"Connect to VPN":                     "connect to VPN",
		"debug mode":                         "",
		"Return some useful config":          "",
	} {
		if got := Help(text, ""); got != want {
			t.Errorf("Help(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTopic(t *testing.T) {
	for text, want := range map[string]string{
		"path to database":                 "the path to the database",
		"Default color scheme":             "the color scheme",
		"file cleanup interval in seconds": "the file cleanup interval/seconds",
		"Format output in JSON":            "",
		"bind to this address":             "",
	} {
		if got, unit := Topic(text); strings.TrimSuffix(got+"/"+unit, "/") != want {
			t.Errorf("Topic(%q) = %q, %q, want %q", text, got, unit, want)
		}
	}
}
