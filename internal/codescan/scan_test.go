package codescan

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/earsmith/earsmith/internal/codescan/parse"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/syntax"
)

var update = flag.Bool("update", false, "rewrite the expected drafts in testdata")

func scan(tb testing.TB, files fs.FS) *draft.Draft {
	tb.Helper()
	var parsed []File
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && !Wants(name, true) {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() && Wants(name, false) {
			parsed = append(parsed, Parse(name, func() ([]byte, error) { return fs.ReadFile(files, name) }))
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	d := draft.New("system")
	Describe(append(parsed, Manifest(func(name string) ([]byte, error) { return fs.ReadFile(files, name) })), d)
	d.Finish()
	return d
}

func scanText(tb testing.TB, name, text string) *draft.Draft {
	tb.Helper()
	if path.Ext(name) != ".go" && !parse.HasTreeSitter {
		tb.Skip("this language needs cgo")
	}
	return scan(tb, fstest.MapFS{name: {Data: []byte(text)}})
}

func listing(d *draft.Draft) string {
	var out strings.Builder
	for _, item := range d.Items {
		fmt.Fprintf(&out, "%s: %s\n", item.Sources[0], item.Tagged())
	}
	for _, recommendation := range d.Recommendations {
		fmt.Fprintf(&out, "%s: recommended: %s\n", recommendation.Sources[0], recommendation.Text)
	}
	return out.String()
}

// TestPrograms compares the draft of each small program in testdata with the file beside it.
func TestPrograms(t *testing.T) {
	entries, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !entry.IsDir() || entry.Name() == "fuzz" || entry.Name() == "cases" {
			continue
		}
		t.Run(entry.Name(), func(t *testing.T) {
			folder := path.Join("testdata", entry.Name())
			d := scan(t, os.DirFS(folder))
			if !parse.HasTreeSitter && len(d.Unread()) > 0 {
				t.Skip("this language needs cgo")
			}
			if *update {
				if err := os.WriteFile(folder+".txt", []byte(listing(d)), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(folder + ".txt")
			if err != nil {
				t.Fatal(err)
			}
			if got := listing(d); got != string(want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
		})
	}
}

func TestWording(t *testing.T) {
	for _, test := range []struct{ name, file, code, want string }{
		{
			"the limit names the thing", "a.go", `package main
const maxUpload = 10 << 20
func main() { http.HandleFunc("/upload", upload) }
func upload(w http.ResponseWriter, r *http.Request) {
	if len(body) > maxUpload { http.Error(w, "too large", 413); return }
}`, "If the upload exceeds 10 MiB, then the system shall reject the request for `/upload` with status 413",
		},
		{
			"the model names what a database lacks", "a.py", `
@app.get("/users/<id>")
def show(id):
    user = db.get_or_404(User, id)
`, "If the user does not exist, then the system shall reject the `GET /users/{id}` request with status 404",
		},
		{
			"one behaviour in two places", "a.py", `
@app.get("/a")
def a():
    if not user.is_active: abort(403, "user is suspended")
@app.get("/b")
def b():
    if not user.is_active: abort(403, "user is suspended")
`, "If the user is suspended, then the system shall reject the `GET /a` or `GET /b` request",
		},
		{
			"a router handed to a function keeps its prefix", "a.go", `package main
func main() { register(r.Group("/cars")) }
func register(g *gin.RouterGroup) { g.GET("/:id", func(c *gin.Context) { c.Redirect(302, "/home") }) }`,
			"When a `GET /cars/{id}` request arrives, the system shall redirect the client to `/home`",
		},
		{
			"the echo framework is not logging", "a.go", `package main
func main() { e.PUT("/depot", put) }
func put(c echo.Context) error {
	if depot == "" { return echo.NewHTTPError(http.StatusBadRequest, "depot is required") }
}`, "If the depot is missing, then the system shall reject the `PUT /depot` request with status 400",
		},
		{
			"a mapping beside a bare Controller", "A.java", `@Controller @RequestMapping("/cars") class A {
@DeleteMapping("/{id}") void drop(long id) { carRepository.deleteById(id); } }`, "`DELETE /cars/{id}`",
		},
		{
			"milliseconds made into microseconds", "a.c", `#define POLL_MS 250
int main(void) { while (1) { flush_queue(); usleep(POLL_MS * 1000); } }`, "flush the queue every 250 ms",
		},
		{
			"a step on a scale keeps the step before", "a.c", `#define ALARM_TEMP_C 90
#define FAN_TEMP_C 70
static void tick(int temp) { if (temp > ALARM_TEMP_C) sound_alarm(); else if (temp > FAN_TEMP_C) fan_on(); }`,
			"When the temperature is at most 90 °C and the temperature exceeds 70 °C, the system shall turn the fan on",
		},
		{
			"a doc comment with two verbs", "a.go", `package shop
// Checkout totals the basket and charges the card in w.
func Checkout(w Wallet) {}`, "When `Checkout` is called, the system shall total the basket and charge the card in `w`.",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := listing(scanText(t, test.file, test.code)); !strings.Contains(got, test.want) {
				t.Errorf("got:\n%swant: %s", got, test.want)
			}
		})
	}
}

func TestPlumbingIsNoRequirement(t *testing.T) {
	for file, code := range map[string]string{
		"a.go": `package store
// Name returns the name of the store.
func (s *Store) Name() string { return s.name }
func (s *Store) Load(path string) error {
	if s == nil { return nil }
	data, err := os.ReadFile(path)
	if err != nil { return fmt.Errorf("cannot read the store: %w", err) }
	log.Printf("read %d bytes", len(data))
	if len(data) == 0 { panic("empty store") }
	return nil
}`,
		"a.ts": `type T = "" | "a"; function f(add) { if (x === y[0] || add > Date.now()) g({ timeout: Add }); }`,
		"a.js": `app.post("/a", validate(schema), (req, res) => { const tasks = []; tasks.push(req.body.name); });`,
		"a.c":  "static void f(int fd) { if (setsid() == -1) exit(1); if (listen(fd, 5) == -1) exit(1); }",
		"a.py": "def _f(x):\n    try:\n        _g(x)\n    except OSError:\n        raise\n    if x is None:\n        return None\n",
	} {
		t.Run(file, func(t *testing.T) {
			if got := listing(scanText(t, file, code)); got != "" {
				t.Errorf("got:\n%s", got)
			}
		})
	}
}

// Verifies ESM-16.
func TestSecretsAreNeverCopied(t *testing.T) {
	for file, code := range map[string]string{
		"a.go": `package main
const adminPassword = "hunter2"
const adminPIN = 424242
func main() {
	flag.String("token", "hunter2", "the access token")
	flag.String("db", "postgres://app:hunter2@db/app", "database address")
	flag.String("hook", "https://hooks.example.org/T0hunter2AAAAAAAAAAAA", "address to notify")
	flag.String("source", "user=app password=hunter2", "data source")
	if password != "hunter2" { log.Fatal("wrong password") }
	if given != adminPassword { log.Fatalf("expected %s or %d", adminPassword, adminPIN) }
	if answer != adminPIN { log.Fatal("no") }
}`,
		"a.js": `const key = process.env.API_KEY || "hunter2";
const ALLOWED_TOKENS = ["hunter2", "other"];
app.get("/a", (req, res) => {
  if (!ALLOWED_TOKENS.includes(req.query.user)) return res.sendStatus(401);
  if (req.get("Authorization") !== "Bearer hunter2") return res.sendStatus(401);
  if (!["hunter2"].includes(req.body.password)) return res.sendStatus(403);
  if (req.query.code === "hunter2") return res.status(403).json({ secret: "is hunter2" });
});`,
		"A.java": `class A { @Value("${mail.password:hunter2}") String mail; }`,
	} {
		t.Run(file, func(t *testing.T) {
			data, err := scanText(t, file, code).JSON()
			if err != nil {
				t.Fatal(err)
			}
			if strings.Contains(string(data), "hunter2") || strings.Contains(string(data), "424242") {
				t.Errorf("a secret was copied:\n%s", data)
			}
		})
	}
}

func TestFilesThatAreNotRead(t *testing.T) {
	d := scan(t, fstest.MapFS{
		"bad.go":  {Data: []byte("package a\n\nfunc (")},
		"made.go": {Data: []byte("// Code generated by hand. DO NOT EDIT.\npackage a\nfunc (")},
		"a.kt":    {}, "b.kt": {}, "c.rb": {},
	})
	got := d.Unread()
	if len(got) != 2 || !strings.HasPrefix(got[0], "bad.go:3: ") || !strings.HasPrefix(got[1], "left out 2 Kotlin files and 1 Ruby file") {
		t.Errorf("got %q", got)
	}
}

func TestInterfaceWithoutSemicolons(t *testing.T) {
	d := scanText(t, "a.ts", "interface Item {\n  id: number\n  in_stock: boolean\n  abstract?: string\n  in: string\n  tags: string[]\n}\n")
	if unread := d.Unread(); len(unread) > 0 {
		t.Errorf("got %q", unread)
	}
}

func TestOptionOfOneLetterIsNotEveryVariable(t *testing.T) {
	got := listing(scanText(t, "a.go", `package main
var verbose = flag.Bool("v", false, "")
func main() { for _, v := range names { if v != "" { log.Fatal("unknown name") } } }
`))
	if strings.Contains(got, "-v") || !strings.Contains(got, "If the name is unknown") {
		t.Errorf("got:\n%s", got)
	}
}

func TestPythonNamesThatAreNotForCallers(t *testing.T) {
	got := listing(scanText(t, "a.py", `__all__ = ["send_invoice", "Store"]
def send_invoice(invoice):
    """Send the invoice to the customer."""
    post(invoice)
def pad_number(number):
    """Pad the number with leading zeros."""
    pad(number)
class Store:
    def save(self):
        """Save the invoices to a file."""
        raise NotImplementedError()
`))
	if !strings.Contains(got, "shall send the invoice to the customer") || strings.Count(got, "\n") != 1 {
		t.Errorf("got:\n%s", got)
	}
}

func TestNotFoundIsNotGuessedAgainstTheMessage(t *testing.T) {
	got := listing(scanText(t, "a.go", `package main
func main() { http.HandleFunc("GET /tags", tags) }
func tags(w http.ResponseWriter, r *http.Request) {
	if _, err := q(); err != nil { http.Error(w, "database error", 404); return }
}`))
	if strings.Contains(got, "does not exist") {
		t.Errorf("got:\n%s", got)
	}
}

func TestOtherLanguagesNeedCgo(t *testing.T) {
	unread := strings.Join(scan(t, fstest.MapFS{"a.py": {Data: []byte("x = 1\n")}}).Unread(), "")
	if says := strings.Contains(unread, "1 Python file: this build of earsmith has no cgo"); says == parse.HasTreeSitter {
		t.Errorf("got %q", unread)
	}
}

func TestWants(t *testing.T) {
	for name, want := range map[string]bool{
		"a.go": true, "a_test.go": false, "test_a.py": false, "a.spec.ts": false, "LoanTest.java": false, "a.d.ts": false, "a.min.js": false,
		"contest.py": true, "fuzz_parse.c": false, "scripts/": false, "README.md": false, "vendor/": false, "src/test/": false, "src/main/java/com/example/": true, "app/": true,
		"tests_e2e/": false, "Shop.Api.Tests/": false, "app/api/docs/": true, "openapi.yaml": true, "package.json": false,
	} {
		if got := Wants(strings.TrimSuffix(name, "/"), strings.HasSuffix(name, "/")); got != want {
			t.Errorf("Wants(%q) = %v", name, got)
		}
	}
}

func TestSystemName(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"go.mod", "module example.org/parcel-locker/v3\n", "parcel locker"},
		{"package.json", `{"name": "@shop/order_desk"}`, "order desk"},
		{"package.json", `{"name": "order-desk-test-automation"}`, "order desk"},
		{"pyproject.toml", "[project]\nname = \"room-booking\" # ours\n", "room booking system"},
		{"pom.xml", "<project><parent><artifactId>boot</artifactId></parent><artifactId>loan-desk</artifactId></project>", "loan desk"},
		{"CMakeLists.txt", "project(pump_controller C)", "pump controller"},
		{"package.json", `{`, "My Folder"},
		{"package.json", `{"name": "backend"}`, "My Folder"},
		{"Cargo.toml", "[package]\nname = \"wastebin\"\n", "Wastebin"},
		{"README.md", "# My Folder\n", "My Folder"},
		{"README.md", "# 🔍 PullWise - reviews for busy teams\n", "PullWise"},
		{"README.md", "# Welcome to your project\n", "My Folder"},
		{"package.json", `{"name": "vite_react_shadcn_ts"}`, "My Folder"},
		{"package.json", `{"name": "notion-docusaurus-sync"}`, "Notion Docusaurus Sync"},
	} {
		files := fstest.MapFS{test.file: {Data: []byte(test.text)}}
		if got, _ := SystemName("my-folder", files.ReadFile); got != test.want {
			t.Errorf("%s: got %q, want %q", test.file, got, test.want)
		}
	}
}

// samples returns the source files in testdata, by path.
func samples(tb testing.TB) (names []string, texts []string) {
	tb.Helper()
	err := fs.WalkDir(os.DirFS("testdata"), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path.Join("testdata", name))
		for _, file := range append(txtar.Parse(data).Files, txtar.File{Name: name, Data: data}) {
			if IsSource(file.Name) || parse.IsData(file.Name) {
				names, texts = append(names, file.Name), append(texts, string(file.Data))
			}
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return names, texts
}

// FuzzScan holds that any text gives valid statements with real lines, and no panic.
func FuzzScan(f *testing.F) {
	extensions := []string{".go", ".py", ".js", ".ts", ".java", ".c", ".cs", ".rs"}
	names, texts := samples(f)
	for i, name := range names {
		for kind, extension := range extensions {
			if path.Ext(name) == extension {
				f.Add(uint8(kind), texts[i])
			}
		}
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		checkAnyText(t, "a"+extensions[int(kind)%len(extensions)], text)
	})
}

func checkAnyText(t *testing.T, name, text string) {
	t.Helper()
	for _, item := range scan(t, fstest.MapFS{name: {Data: []byte(text)}}).Items {
		if !syntax.Parse(item.Tagged()).First().Valid() || item.Sources[0].Line < 1 {
			t.Errorf("%v: %s", item.Sources, item.Tagged())
		}
	}
}

// TestDamagedCode cuts and splices the sample programs, which gives the front ends trees with parts missing.
func TestDamagedCode(t *testing.T) {
	names, texts := samples(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		i := random.IntN(len(names))
		parts := strings.SplitAfter(strings.NewReplacer("(", "(\x00", ")", "\x00)", " ", " \x00").Replace(texts[i]), "\x00")
		for range 1 + random.IntN(12) {
			at := random.IntN(len(parts))
			parts[at] = []string{"", parts[random.IntN(len(parts))], `""`, "-1"}[random.IntN(4)]
		}
		checkAnyText(t, path.Base(names[i]), strings.ReplaceAll(strings.Join(parts, ""), "\x00", ""))
	}
}

// TestCodeThatGoesRoundInCircles holds that definitions which refer to each other, or double at each step, come to an end.
func TestCodeThatGoesRoundInCircles(t *testing.T) {
	var doubling strings.Builder
	for i := range 60 {
		fmt.Fprintf(&doubling, "const A%d = A%d + A%[2]d, l%[1]d = [...l%[2]d, ...l%[2]d];\n", i, i+1)
		fmt.Fprintf(&doubling, "function f%d(x) { return f%d(x) || f%[2]d(x); }\n", i, i+1)
	}
	for _, code := range []string{
		"const a = b, b = a, my_user = the_user.user, the_user = my_user; class C extends D {} class D extends C {}",
		"const a = Router(), b = Router(); a.use('/a', b); b.use('/b', a); a.get('/x', f0);",
		doubling.String(),
	} {
		route := "\napp.post('/p', l0, (req, res) => { if (!my_user || a > A0 || f0(req)) res.sendStatus(400); new C().save(); });"
		if d := scanText(t, "a.js", code+route); len(d.Units) == 0 {
			t.Errorf("the route is lost in %.40s", code)
		}
	}
}
