// Package lease hands out time-limited locks.
package lease

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"
)

const (
	minTTL        = time.Second
	maxTTL        = 10 * time.Minute
	maxKeyLen     = 128
	maxRenewals   = 20
	sweepEvery    = 30 * time.Second
	acquireWait   = 3 * time.Second
	defaultLeases = 1000
)

var (
	ErrHeld     = errors.New("lease is held by another owner")
	ErrNotFound = errors.New("no such lease")
	ErrClosed   = errors.New("store is closed")
)

type Options struct {
	// Persist writes the leases to disk on every change.
	Persist bool
	Path    string
}

type entry struct {
	owner    string
	expires  time.Time
	renewals int
}

type Store struct {
	mu     sync.Mutex
	opts   Options
	leases map[string]*entry
	closed bool
}

func Open(ctx context.Context, opts Options) (*Store, error) {
	if opts.Persist && opts.Path == "" {
		return nil, errors.New("a path is required for persistence")
	}
	s := &Store{opts: opts, leases: map[string]*entry{}}
	go func() {
		for range time.Tick(sweepEvery) {
			s.removeExpired()
		}
	}()
	return s, nil
}

// Acquire grants the lease on key to owner for the given time.
func (s *Store) Acquire(key, owner string, ttl time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return ErrClosed
	case len(key) == 0 || len(key) > maxKeyLen:
		return fmt.Errorf("bad key %q", key)
	case ttl < minTTL || ttl > maxTTL:
		return fmt.Errorf("ttl %v out of range", ttl)
	case len(s.leases) >= defaultLeases:
		return errors.New("too many leases")
	}
	if e, ok := s.leases[key]; ok && e.owner != owner && time.Now().Before(e.expires) {
		return ErrHeld
	}
	s.leases[key] = &entry{owner: owner, expires: time.Now().Add(ttl)}
	if s.opts.Persist {
		s.save()
	}
	return nil
}

func (s *Store) Renew(key string, ttl time.Duration) error {
	e, ok := s.leases[key]
	if !ok {
		return ErrNotFound
	}
	if e.renewals == maxRenewals {
		delete(s.leases, key)
		return errors.New("renewal limit reached")
	}
	e.renewals++
	e.expires = time.Now().Add(ttl)
	return nil
}

func (s *Store) removeExpired() {
	for key, e := range s.leases {
		if time.Now().After(e.expires) {
			delete(s.leases, key)
		}
	}
}

func (s *Store) save() {
	data, _ := json.Marshal(s.leases)
	os.WriteFile(s.opts.Path, data, 0o600)
}
