package main

import (
	"errors"
	"math"

	"github.com/clbind/clbind/generated/cl"
)

//go:generate go tool clbind kernels radix.cl

// sorter holds what every sort needs.
type sorter struct {
	context cl.Context
	queue   cl.CommandQueue
	program *Radix
}

// radixSort sorts numbers of any type with the same kernels. The type's traits
// turn each number into an unsigned key, and say how many bits of it count.
func radixSort[T cl.Scalar](s sorter, values []T) (err error) {
	traits := cl.TraitsOf[T]()
	runs := (len(values) + RadixRun - 1) / RadixRun
	keys, keysErr := cl.NewBuffer[uint64](s.context, cl.MEM_READ_WRITE, runs*RadixRun)
	spare, spareErr := cl.NewBuffer[uint64](s.context, cl.MEM_READ_WRITE, runs*RadixRun)
	counts, countsErr := cl.NewBuffer[uint32](s.context, cl.MEM_READ_WRITE, runs*RadixDigits)
	defer func() { err = errors.Join(err, keys.Release(), spare.Release(), counts.Release()) }()
	if err := errors.Join(keysErr, spareErr, countsErr); err != nil {
		return err
	}

	// The keys that fill the last run sort last.
	if err := keys.EnqueueFill(s.queue, len(values), keys.Len()-len(values), math.MaxUint64, cl.Order{}); err != nil {
		return err
	}
	err = keys.MapAt(s.queue, 0, len(values), cl.MAP_WRITE, func(mapped []uint64) error {
		for i, value := range values {
			mapped[i] = traits.TwiddleIn(value)
		}
		return nil
	})
	if err != nil {
		return err
	}
	sorted, err := s.sortKeys(keys, spare, counts, uint32(8*traits.Size))
	if err != nil {
		return err
	}
	return sorted.MapAt(s.queue, 0, len(values), cl.MAP_READ, func(mapped []uint64) error {
		for i, key := range mapped {
			values[i] = traits.TwiddleOut(key)
		}
		return nil
	})
}

// sortKeys sorts whole runs of keys by their lowest bits. It returns the one of from and to that has the result.
func (s sorter) sortKeys(from, to *cl.Buffer[uint64], counts *cl.Buffer[uint32], bits uint32) (*cl.Buffer[uint64], error) {
	runs := from.Len() / RadixRun
	eachRun, oneGroup := cl.Launch{Global: cl.Dim(runs)}, cl.Launch{Global: cl.Dim(RadixScanGroup)}
	for shift := uint32(0); shift < bits; shift += RadixDigitBits {
		if err := s.program.Count(s.queue, eachRun, from, shift, counts); err != nil {
			return nil, err
		}
		if err := s.program.Scan(s.queue, oneGroup, counts, uint32(counts.Len())); err != nil {
			return nil, err
		}
		if err := s.program.Scatter(s.queue, eachRun, from, shift, counts, to); err != nil {
			return nil, err
		}
		from, to = to, from
	}
	return from, nil
}
