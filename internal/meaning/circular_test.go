package meaning

import "testing"

func TestIsCircular(t *testing.T) {
	for text, want := range map[string]bool{
		"WHEN a user asks to reset their password, the system SHALL allow the user to reset their password.": true,
		"WHEN a customer wants to cancel an order, the shop SHALL let them cancel the order.":                true,
		"WHEN a user exports a report, the app SHALL enable users to export reports.":                        true,
		"WHEN the file is saved, the editor SHALL save the file.":                                            true,
		"WHEN a user asks to delete a file, the app SHALL delete the file.":                                  false,
		"WHEN a user asks to pay, the shop SHALL allow the user to pay by card.":                             false,
		"WHEN a user with a ticket tries to enter, the gate SHALL allow the user to enter.":                  false,
		"WHILE the door is open, WHEN a user tries to enter, the gate SHALL allow the user to enter.":        false,
		"WHEN a guest tries to post, the forum SHALL NOT allow the guest to post.":                           false,
	} {
		if got := frameOf(text).IsCircular(); got != want {
			t.Errorf("%s: got %t", text, got)
		}
	}
}
