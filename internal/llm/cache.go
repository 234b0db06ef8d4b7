package llm

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// cacheVersion changes with the form of an entry. A change of prompt needs none, since the prompt is in the name.
const cacheVersion = 1

// cache is a folder with a file for each answer; "" keeps nothing. An entry that cannot be read is a miss.
type cache string

type cacheEntry struct {
	Version int    `json:"version"`
	Answer  string `json:"answer"`
}

// cacheName is a hash of all that decides an answer. The key is no part of it.
func cacheName(endpoint Endpoint, request Request) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %q %q %q", endpoint.API, endpoint.url, endpoint.Model, request.System, request.Schema, request.Question)
	return fmt.Sprintf("%x.json", hash.Sum(nil))
}

func (c cache) folder() string { return filepath.Join(string(c), fmt.Sprint("v", cacheVersion)) }

func (c cache) get(name string) (string, bool) {
	if c == "" {
		return "", false
	}
	var entry cacheEntry
	data, err := os.ReadFile(filepath.Join(c.folder(), name))
	if err != nil || json.Unmarshal(data, &entry) != nil {
		return "", false
	}
	return entry.Answer, entry.Version == cacheVersion
}

// put writes an entry whole or not at all, for its owner's eyes only.
func (c cache) put(name, answer string) error {
	if c == "" {
		return nil
	}
	if err := os.MkdirAll(c.folder(), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(c.folder(), "*.tmp")
	if err != nil {
		return err
	}
	if err = errors.Join(json.NewEncoder(file).Encode(cacheEntry{cacheVersion, answer}), file.Close()); err == nil {
		err = os.Rename(file.Name(), filepath.Join(c.folder(), name))
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}
