package discord

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"stonetop-bot/store"
)

// quota bounds something that servers share, so that no one of them can take it all.
type quota struct {
	each, all int

	mu    sync.Mutex
	held  map[store.ServerID]int
	total int
}

func newQuota(each, all int) *quota {
	return &quota{each: each, all: all, held: map[store.ServerID]int{}}
}

// take claims one share for a server, unless it or all of them have had their fill.
func (q *quota) take(server store.ServerID) (release func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.total >= q.all || q.held[server] >= q.each {
		return nil, false
	}
	q.total++
	q.held[server]++
	return func() { q.release(server) }, true
}

func (q *quota) release(server store.ServerID) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.total--
	q.held[server]--
	if q.held[server] == 0 {
		delete(q.held, server)
	}
}

// activity counts work in flight. Unlike a WaitGroup, it can be waited on while more arrives.
type activity struct {
	mu     sync.Mutex
	count  int
	idle   chan struct{}
	closed bool
}

// start runs fn in the background, unless the activity has been closed.
func (a *activity) start(fn func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.closed {
		return
	}
	a.count++
	if a.count == 1 {
		a.idle = make(chan struct{})
	}
	go func() {
		defer a.end()
		fn()
	}()
}

func (a *activity) end() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.count--
	if a.count == 0 {
		close(a.idle)
	}
}

func (a *activity) close() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.closed = true
}

func (a *activity) isClosed() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.closed
}

func (a *activity) wait() {
	a.mu.Lock()
	idle := a.idle
	a.mu.Unlock()
	if idle != nil {
		<-idle
	}
}

// cacheSize bounds everything that the client remembers, however many servers it has.
const cacheSize = 4096

func newCache[K comparable, V any]() *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](cacheSize) // fails only for a size below 1
	return cache
}
