package words

import "testing"

func TestLooksSecret(t *testing.T) {
	for text, want := range map[string]bool{
		"sk_test_4eC39HqLyjWDarjt":             true,
		"550e8400-e29b-41d4-a716-446655440000": true,
		"my-super-secret-key-123":              true,
		"AB12-CD34-EF56-GH78":                  true,
		"bot-1234567890-abcdef":                true,
		"see https://example.org/a?sig=x":      true,
		"postgres://app:pw@db/app":             true,
		"APP_DISABLE_HTTP2_PUSH":               false,
		"/android-chrome-192x192.png":          false,
		"2006-01-02T15:04:05Z":                 false,
		"peer-disabled:opacity-70":             false,
		"Is https://example.org down?":         false,
	} {
		if got := LooksSecret(text); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}

func TestIsSecret(t *testing.T) {
	for name, want := range map[string]bool{
		"apiKey": true, "FILE_ENCRYPTION_KEY": true, "nameServiceToken": true,
		"token_type": false, "authCookieName": false, "MAX_TOKENS": false, "passwordMinLength": false,
	} {
		if got := Split(name).IsSecret(); got != want {
			t.Errorf("%q: got %t", name, got)
		}
	}
}
