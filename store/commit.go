package store

import (
	"errors"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
)

// write puts a value, or deletes the key if the value is nil.
type write struct {
	key   key
	value *value
}

type job struct {
	writes []write
	done   chan error
}

// committer is the only writer. It runs no feature code, so no handler can hold up or break another's change.
type committer struct {
	file          *bolt.DB
	queue         chan job
	quit, stopped chan struct{}
	// fault is the result of the latest write.
	fault atomic.Pointer[error]
	// wrote is the time of the latest write, in Unix seconds.
	wrote atomic.Int64
	now   func() time.Time
}

// fillPercent is how full bbolt leaves the first part of a page that it splits. Higher suits a long campaign, whose tables
// only grow at their ends, but leaves many small ones with pages that are nearly empty.
const fillPercent = 0.7

func startCommitter(file *bolt.DB, now func() time.Time) *committer {
	c := &committer{file: file, now: now, queue: make(chan job), quit: make(chan struct{}), stopped: make(chan struct{})}
	go c.run()
	return c
}

func (c *committer) stop() {
	close(c.quit)
	<-c.stopped
}

func (c *committer) commit(writes []write) error {
	if len(writes) == 0 {
		return nil
	}
	j := job{writes, make(chan error, 1)}
	select {
	case c.queue <- j:
		return <-j.done
	case <-c.stopped:
		return errors.New("the database is closed")
	}
}

func (c *committer) run() {
	defer close(c.stopped)
	for {
		select {
		case first := <-c.queue:
			c.writeBatch(c.gather(first))
		case <-c.quit:
			return
		}
	}
}

// gather takes every job that is already waiting. It never waits for more.
func (c *committer) gather(first job) []job {
	for batch := []job{first}; ; {
		select {
		case next := <-c.queue:
			batch = append(batch, next)
		default:
			return batch
		}
	}
}

// writeBatch tries each job alone if they fail together, so that one job's failure spares the others.
func (c *committer) writeBatch(batch []job) {
	err := c.write(batch)
	for i, j := range batch {
		if err != nil && len(batch) > 1 {
			j.done <- c.write(batch[i : i+1])
		} else {
			j.done <- err
		}
	}
}

func (c *committer) write(batch []job) error {
	err := guarded(func() error {
		return c.file.Update(func(tx *bolt.Tx) error { return apply(tx, batch) })
	})
	c.fault.Store(&err)
	c.wrote.Store(c.now().Unix())
	return err
}

// apply packs the values as well. Packing needs a large stack, which this way only the committer's goroutine grows.
func apply(tx *bolt.Tx, batch []job) (err error) {
	for _, j := range batch {
		for _, w := range j.writes {
			records, storedKey := w.key.policy().bucket.in(tx), w.key.bytes()
			records.FillPercent = fillPercent
			if w.value == nil {
				err = records.Delete(storedKey)
			} else {
				err = records.Put(storedKey, w.value.bytes(storedKey))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
