package store

import (
	"errors"
	"sync/atomic"

	bolt "go.etcd.io/bbolt"
)

// write puts a value, or deletes the key if the value is nil.
type write struct {
	key   key
	value []byte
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
}

func startCommitter(file *bolt.DB) *committer {
	c := &committer{file: file, queue: make(chan job), quit: make(chan struct{}), stopped: make(chan struct{})}
	go c.run()
	return c
}

func (c *committer) stop() {
	close(c.quit)
	<-c.stopped
}

func (c *committer) commit(writes []write) error {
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
			c.settle(c.gather(first))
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

func (c *committer) settle(batch []job) {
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
		return c.file.Update(func(tx *bolt.Tx) error { return apply(tx.Bucket(recordBucket), batch) })
	})
	c.fault.Store(&err)
	return err
}

func apply(records *bolt.Bucket, batch []job) (err error) {
	for _, j := range batch {
		for i := range j.writes {
			if w := &j.writes[i]; w.value == nil {
				err = records.Delete(w.key[:])
			} else {
				err = records.Put(w.key[:], w.value)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
