package store

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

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
		switch {
		case fault == nil, errors.Is(tx.err, ErrDamaged): // an unreadable record is left empty, which may well cause a panic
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
		if frame, more := frames.Next(); !more || !strings.HasPrefix(frame.Function, "runtime.") {
			return frame.Function
		}
	}
}
