package main

import (
	"errors"
	"math"
	"slices"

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
func radixSort[T cl.Scalar](s sorter, values []T) error {
	traits := cl.TraitsOf[T]()
	runs := (len(values) + RadixRun - 1) / RadixRun
	keys := slices.Repeat([]uint64{math.MaxUint64}, runs*RadixRun) // the keys that fill the last run sort last
	for i, value := range values {
		keys[i] = traits.TwiddleIn(value)
	}
	if err := s.sortKeys(keys, uint32(8*traits.Size)); err != nil {
		return err
	}
	for i := range values {
		values[i] = traits.TwiddleOut(keys[i])
	}
	return nil
}

// sortKeys sorts whole runs of keys by their lowest bits.
func (s sorter) sortKeys(keys []uint64, bits uint32) (err error) {
	runs := len(keys) / RadixRun
	from, fromErr := cl.BufferOf(s.context, cl.MEM_READ_WRITE, keys)
	to, toErr := cl.NewBuffer[uint64](s.context, cl.MEM_READ_WRITE, len(keys))
	counts, countsErr := cl.NewBuffer[uint32](s.context, cl.MEM_READ_WRITE, runs*RadixDigits)
	defer func() { err = errors.Join(err, from.Release(), to.Release(), counts.Release()) }()
	if err := errors.Join(fromErr, toErr, countsErr); err != nil {
		return err
	}

	eachRun, oneGroup := cl.Launch{Global: cl.Dim(runs)}, cl.Launch{Global: cl.Dim(RadixScanGroup)}
	for shift := uint32(0); shift < bits; shift += RadixDigitBits {
		if err := s.program.Count(s.queue, eachRun, from, shift, counts); err != nil {
			return err
		}
		if err := s.program.Scan(s.queue, oneGroup, counts, uint32(counts.Len())); err != nil {
			return err
		}
		if err := s.program.Scatter(s.queue, eachRun, from, shift, counts, to); err != nil {
			return err
		}
		from, to = to, from
	}
	return from.Read(s.queue, keys)
}
