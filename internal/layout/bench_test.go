package layout

import (
	"fmt"
	"strings"
	"testing"

	"github.com/yuin/goldmark/v2/parser"

	"github.com/earsmith/earsmith/internal/source"
)

// repeated returns a head and n copies of a block, with %[1]d as each one's number.
func repeated(head, block string, n int) string {
	var out strings.Builder
	out.WriteString(head)
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&out, block, i)
	}
	return out.String()
}

func BenchmarkRead(b *testing.B) {
	const statement = "WHEN the nurse submits a pending referral, the clinic portal SHALL send the referral to the physician within 30 seconds."
	for _, c := range []struct{ name, head, block string }{
		{"canonical", canonicalHead, "### FR-%[1]d: Send the referral\n\n**Pattern:** Event-Driven\n**Priority:** Must\n\n" + statement +
			"\n\n#### Acceptance Criteria\n\n- [ ] AC-%[1]d.1: Given the portal is running, when the nurse submits a referral, then the physician receives it within 30 seconds\n\n"},
		{"kiro", "# Requirements Document\n\n## Requirements\n\n", "### Requirement %d\n\n**User Story:** As a nurse, I want to refer, so that patients are seen.\n\n#### Acceptance Criteria\n\n" +
			strings.Repeat("1. "+statement+"\n", 5) + "\n"},
		{"openspec", "# Referrals\n\n## Requirements\n\n", "### Requirement: Send referral %d\n\n" + statement +
			"\n\n#### Scenario: Sent\n\n- **GIVEN** the portal is running\n- **WHEN** the nurse submits a referral\n- **THEN** the physician receives it within 30 seconds\n\n"},
		{"table", "# Referrals\n\n| ID | Requirement | Verification |\n|---|---|---|\n", "| REF-%d | " + statement + " | Test |\n"},
	} {
		file, err := source.Decode("spec.md", []byte(repeated(c.head, c.block, 50)))
		if err != nil {
			b.Fatal(err)
		}
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(len(file.Text)))
			for b.Loop() {
				if doc, err := ReadText(file, ""); err != nil || len(doc.Requirements) < 50 {
					b.Fatal("not read", err)
				}
			}
		})
		b.Run(c.name+"-bare-goldmark", func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(len(file.Text)))
			for bare := parser.New(); b.Loop(); {
				bare.ParseStringSource(file.Text)
			}
		})
	}
}
