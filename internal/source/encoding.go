package source

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the largest file that earsmith reads: about 180,000 canonical requirements.
const MaxSize = 64 << 20

// Causes for which Decode refuses a file.
var (
	ErrBinary   = errors.New("this is a binary file, not text; for UTF-16 with no byte order mark, add --encoding utf-16le")
	ErrTooLarge = fmt.Errorf("the file is larger than the limit of %d MiB; split it", MaxSize>>20)
	ErrEncoding = errors.New(`retype the damaged characters; or, if the whole file is in another encoding, name that with --encoding ` +
		`or with "encoding:" in the settings (Excel's CSV is usually windows-1252)`)
)

// Encoding is a name from the WHATWG Encoding Standard, such as "windows-1252". The empty name is UTF-8, by default.
type Encoding string

// UTF8 is UTF-8 by choice, as for text that an editor has decoded already.
const UTF8 Encoding = "utf-8"

// Check returns an error for a name that stands for no encoding.
func (e Encoding) Check() error {
	_, err := e.codec()
	return err
}

func (e Encoding) codec() (encoding.Encoding, error) {
	if e == "" {
		return encoding.Nop, nil
	}
	switch codec, err := htmlindex.Get(string(e)); {
	case err != nil || codec == encoding.Replacement:
		return nil, fmt.Errorf("there is no encoding %q; some names are windows-1252, windows-1251, shift_jis, gbk and utf-16le", e)
	case codec == unicode.UTF8:
		return encoding.Nop, nil
	default:
		return codec, nil
	}
}

// Declared returns the encoding that an XML declaration or an HTML meta element names at the start of a file, or "".
func Declared(data []byte) Encoding {
	match := declaration().FindSubmatch(data[:min(len(data), 1024)])
	if match == nil || strings.HasPrefix(strings.ToLower(string(match[1])), "utf") { // what could be read as ASCII is not UTF-16
		return ""
	}
	return Encoding(match[1])
}

var declaration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<(?:\?xml\s[^>]*encoding|meta\s[^>]*charset)\s*=\s*["']?([\w.:-]+)`)
})

// Decode reads bytes as UTF-8, or as their byte order mark says, with any line ends.
func Decode(path string, data []byte) (*File, error) { return Encoding("").Decode(path, data) }

// Decode reads bytes in this encoding, or as their byte order mark says, with any line ends.
func (e Encoding) Decode(path string, data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, &Error{Path: path, Err: ErrTooLarge}
	}
	codec, err := e.codec()
	if err != nil {
		return nil, &Error{Path: path, Err: err}
	}
	f := &File{Path: path, raw: string(data), encoding: e}
	if f.decoded, _, err = transform.String(unicode.BOMOverride(codec.NewDecoder()), f.raw); err != nil {
		return nil, &Error{Path: path, Err: err}
	}
	if f.Text = withLineFeeds(f.decoded); isBinary(f.Text) {
		return nil, &Error{Path: path, Err: ErrBinary}
	}
	// A decoder writes U+FFFD for what it cannot read; UTF-8 comes through as it is.
	if !utf8.ValidString(f.Text) || f.decoded != f.raw && strings.Contains(f.Text, "\ufffd") && !f.encodesBack() {
		_, name := f.markAndEncoding()
		line := f.Line(firstInvalid(f.Text))
		return nil, Errorf(path, line, "this line is not %s text%s; %w", strings.ToUpper(string(name)), otherInvalid(f.Text, line), ErrEncoding)
	}
	return f, nil
}

// firstInvalid returns the offset of the first byte that is not UTF-8, or else of the first U+FFFD.
func firstInvalid(text string) int {
	if _, valid, err := transform.String(encoding.UTF8Validator, text); err != nil {
		return valid
	}
	return strings.Index(text, "\ufffd")
}

// otherInvalid names the lines after the first that are not UTF-8, so that stray bytes can be mended in one go.
func otherInvalid(text string, first int) string {
	const mostNamed = 20
	var numbers []string
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > first && !utf8.ValidString(line) {
			if len(numbers) == mostNamed {
				return ", like many others"
			}
			numbers = append(numbers, strconv.Itoa(number))
		}
	}
	if numbers == nil {
		return ""
	}
	return " (also at line " + strings.Join(numbers, ", ") + ")"
}

// FromString makes a File of text that is already in memory, such as an editor's buffer.
func FromString(path, text string) *File {
	decoded := strings.ToValidUTF8(strings.TrimPrefix(text, "\ufeff"), "\ufffd")
	return &File{Path: path, Text: withLineFeeds(decoded), raw: text, decoded: decoded}
}

// Encoding returns the encoding that the file was read in, unless it has a byte order mark.
func (f *File) Encoding() Encoding { return f.encoding }

func (f *File) markAndEncoding() (mark string, e Encoding) {
	switch {
	case strings.HasPrefix(f.raw, "\xff\xfe"):
		return f.raw[:2], "utf-16le"
	case strings.HasPrefix(f.raw, "\xfe\xff"):
		return f.raw[:2], "utf-16be"
	case strings.HasPrefix(f.raw, "\ufeff"):
		return "\ufeff", UTF8
	case f.encoding == "":
		return "", UTF8
	}
	return "", f.encoding
}

// encode returns a text as this file would hold it, with its byte order mark.
func (f *File) encode(text string) (string, error) {
	mark, name := f.markAndEncoding()
	codec, err := name.codec()
	if err != nil {
		return "", err
	}
	encoded, done, err := transform.String(codec.NewEncoder(), text)
	if err != nil {
		r, _ := utf8.DecodeRuneInString(text[done:])
		line := strings.Count(withLineFeeds(text[:done]), "\n") + 1
		return "", Errorf(f.Path, line, "the file is %s, which has no %q; save it as UTF-8 first", name, r)
	}
	return mark + encoded, nil
}

// encodesBack reports whether the text stands for exactly the bytes on disk.
func (f *File) encodesBack() bool {
	again, err := f.encode(f.decoded)
	return err == nil && again == f.raw
}

func withLineFeeds(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// unusualControls leaves out the tab, the line feed, the form feed and escape.
var unusualControls = ByteSet{
	1: true, true, true, true, true, true, true, true, 11: true, 13: true, true, true, true, true, true, true, true, true, true, true, true,
	true, true, 28: true, true, true, true,
}

func isBinary(text string) bool {
	if strings.IndexByte(text, 0) >= 0 {
		return true
	}
	head, controls := text[:min(len(text), 4096)], 0
	for i := unusualControls.Next(head, 0); i < len(head); i = unusualControls.Next(head, i+1) {
		controls++
	}
	return controls > 8 && controls > len(head)/20
}
