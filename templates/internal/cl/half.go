package cl

import (
	"math"
	"strconv"
)

// Half is cl_half: the bits of an IEEE 754 binary16 number. A conversion such as
// Half(1) takes bits; [NewHalf] takes a number.
type Half uint16

// HalfRoundingMode is cl_half_rounding_mode.
type HalfRoundingMode int32

// The rounding modes of cl_half.h.
const (
	HALF_RTE HalfRoundingMode = iota // to nearest, ties to even
	HALF_RTZ                         // towards zero
	HALF_RTP                         // towards positive infinity
	HALF_RTN                         // towards negative infinity
)

const (
	halfSign         = 0x8000
	halfInfinity     = 0x7C00
	halfQuiet        = 0x0200
	halfFractionBits = 10
	halfFractionMask = 1<<halfFractionBits - 1
	halfMinExponent  = -14
	halfMaxExponent  = 15
)

// NewHalf returns the half nearest to f. A float32 converts to float64 exactly,
// so it too is rounded only once.
func NewHalf(f float64) Half { return RoundHalf(f, HALF_RTE) }

// RoundHalf returns f as a half, rounded in the given mode. A NaN becomes quiet
// and keeps its sign and the top of its payload.
func RoundHalf(f float64, mode HalfRoundingMode) Half {
	sign := Half(math.Float64bits(f)>>48) & halfSign
	switch {
	case math.IsNaN(f):
		return sign | halfInfinity | halfQuiet | Half(math.Float64bits(f)>>(52-halfFractionBits))&halfFractionMask
	case math.IsInf(f, 0):
		return sign | halfInfinity
	case f == 0:
		return sign
	}
	round := math.Floor
	if mode == HALF_RTE {
		round = math.RoundToEven
	} else if mode == HALF_RTP && sign == 0 || mode == HALF_RTN && sign != 0 {
		round = math.Ceil
	}
	// Every number from 2^16 up rounds as 2^16-1 does, so it is clamped to that.
	magnitude := min(math.Abs(f), 1<<(halfMaxExponent+1)-1)
	exponent := max(math.Ilogb(magnitude), halfMinExponent)
	// The number is rounded in units of the last place. A carry out of the fraction then
	// raises the exponent, and at the top gives infinity.
	units := round(math.Ldexp(magnitude, halfFractionBits-exponent))
	return sign | Half((exponent-halfMinExponent)<<halfFractionBits+int(units))
}

// Float32 returns the number, exactly. A NaN becomes quiet.
func (h Half) Float32() float32 {
	const infinity32, quiet32, moreFractionBits = 0x7F800000, 0x00400000, 23 - halfFractionBits
	fraction, exponent := uint32(h&halfFractionMask), int(h&halfInfinity>>halfFractionBits)
	var magnitude uint32
	switch {
	case h&halfInfinity == halfInfinity && fraction != 0:
		magnitude = infinity32 | quiet32 | fraction<<moreFractionBits
	case h&halfInfinity == halfInfinity:
		magnitude = infinity32
	default:
		if exponent > 0 {
			fraction, exponent = fraction|1<<halfFractionBits, exponent-1
		}
		magnitude = math.Float32bits(float32(math.Ldexp(float64(fraction), exponent+halfMinExponent-halfFractionBits)))
	}
	return math.Float32frombits(uint32(h&halfSign)<<16 | magnitude)
}

// Float64 returns the number, exactly.
func (h Half) Float64() float64 { return float64(h.Float32()) }

// String returns the number in decimal.
func (h Half) String() string { return strconv.FormatFloat(h.Float64(), 'g', -1, 32) }
