package store

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// Damage names one record whose bytes have changed on the disk. It holds no game text.
type Damage struct {
	key key
	// bucket and storedKey are set by a pass over the whole file, which may find a key that makes no sense.
	bucket    bucket
	storedKey string
}

// Record names the record within its campaign, such as "being 12".
func (d Damage) Record() string {
	if d.key.id == 0 {
		return "the " + d.key.policy().noun
	}
	return fmt.Sprintf("%s %d", d.key.policy().noun, d.key.id)
}

// Place names the record within the whole database.
func (d Damage) Place() string {
	if d.key.campaign == 0 {
		return fmt.Sprintf("%s of server %d", d.Record(), d.key.server)
	}
	return fmt.Sprintf("%s of campaign %d in server %d", d.Record(), d.key.campaign, d.key.server)
}

func (d Damage) Error() string { return d.Place() + " is damaged; " + mendAdvice }

// Damages is the damaged records of a file whose other records are sound.
type Damages []Damage

func (d Damages) Error() string {
	if len(d) == 1 {
		return d[0].Error()
	}
	return fmt.Sprintf("%s and %d more are damaged; %s", d[0].Place(), len(d)-1, mendAdvice)
}

const mendAdvice = "run `stonetop-bot restore --damaged`"

func damaged(cause error) error { return fmt.Errorf("%w (%w)", ErrDamaged, cause) }

// guarded runs code that touches only bbolt, which panics on a damaged page or follows it out of the mapped file.
func guarded(fn func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = damaged(fmt.Errorf("%v", fault))
		}
	}()
	return fn()
}

// run is guarded for feature code, whose own panics are passed on. A failure that has stuck outranks fn's result.
func (tx *Tx) run(fn func(*Tx) error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		fault := recover()
		_, outsideMap := fault.(interface{ Addr() uintptr })
		_, metDamage := errors.AsType[Damage](tx.err)
		switch {
		case fault == nil, metDamage: // a damaged record is left empty, which may well cause a panic
		case outsideMap || strings.HasPrefix(panicker(), "go.etcd.io/bbolt"):
			tx.fail(damaged(fmt.Errorf("%v", fault)))
		default:
			panic(fault)
		}
		if tx.err != nil {
			err = tx.err
		}
	}()
	return fn(tx)
}

// panicker names the function that panicked. Only a deferred function may call it.
func panicker() string {
	const ownFrames = 3 // Callers, panicker and the deferred function
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers[:])])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return frame.Function
		}
	}
}
