package zipxml

import (
	"bytes"
	"errors"
)

var errPassword = errors.New("the file is password-protected; open it and save a copy without the password")

// Unsupported returns the cause and the way out for a kind of document that earsmith knows and cannot read.
// It returns nil for anything else.
func Unsupported(data []byte) error {
	head := data[:min(len(data), 128)]
	switch {
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")):
		return compoundFileError(data)
	case bytes.HasPrefix(head, []byte("%PDF-")):
		return errors.New("this is a PDF; give it a name that ends in .pdf")
	case bytes.HasPrefix(head, []byte(`{\rtf`)):
		return errors.New("this is Rich Text Format, which earsmith does not read; open it and save it as .docx")
	case IsZip(head) && bytes.Contains(head, []byte("vnd.oasis.opendocument.spreadsheet")):
		return errors.New("this is an OpenDocument spreadsheet, which earsmith does not read; open it and save it as .xlsx or .csv")
	case IsZip(head) && bytes.Contains(head, []byte("vnd.oasis.opendocument.text")):
		return errors.New("this is an OpenDocument text, which earsmith does not read; open it and save it as .docx")
	}
	return nil
}

// compoundFileError tells Office's older containers apart by the names of the streams in them.
func compoundFileError(data []byte) error {
	switch {
	case hasStream(data, "EncryptedPackage"):
		return errPassword
	case hasStream(data, "WordDocument"):
		return errors.New("this is an old Word file (.doc); open it and save it as .docx")
	case hasStream(data, "Workbook"), hasStream(data, "Book"):
		return errors.New("this is an old Excel file (.xls); open it and save it as .xlsx")
	}
	return errors.New("this is an old or password-protected Office file; open it and save it as .docx or .xlsx, without a password")
}

func hasStream(data []byte, name string) bool {
	wide := make([]byte, 2*len(name)+2)
	for i := range len(name) {
		wide[2*i] = name[i]
	}
	return bytes.Contains(data, wide)
}
