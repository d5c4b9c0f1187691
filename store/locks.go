package store

import "sync"

// locks gives each busy server a mutex of its own, and keeps none for an idle one.
type locks struct {
	mu   sync.Mutex
	held map[ServerID]*serverLock
}

type serverLock struct {
	sync.Mutex
	users int
}

func (l *locks) lock(server ServerID) (unlock func()) {
	l.mu.Lock()
	if l.held == nil {
		l.held = map[ServerID]*serverLock{}
	}
	lock := l.held[server]
	if lock == nil {
		lock = &serverLock{}
		l.held[server] = lock
	}
	lock.users++
	l.mu.Unlock()

	lock.Lock()
	return func() {
		lock.Unlock()
		l.mu.Lock()
		defer l.mu.Unlock()
		lock.users--
		if lock.users == 0 {
			delete(l.held, server)
		}
	}
}
