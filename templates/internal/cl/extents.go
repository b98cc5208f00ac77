package cl

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

const maxRank = 3

// Extents are sizes or offsets in one to three dimensions. They compare with ==.
//
// The zero value has no dimensions. As a work offset or a local size it leaves
// the choice to OpenCL. Dimensions that an origin lacks are 0, and those that a
// region lacks are 1.
type Extents struct {
	rank  int
	sizes [maxRank]uint
}

// Dim returns the extents with the given sizes. It panics if a size is negative, as
// make does, or if there are more than three. [ExtentsOf] returns an error instead.
func Dim[I Integral](sizes ...I) Extents {
	e, err := ExtentsOf(sizes)
	if err != nil {
		panic(err)
	}
	return e
}

// ExtentsOf returns the extents in a list of at most three sizes.
func ExtentsOf[I Integral](sizes []I) (Extents, error) {
	if len(sizes) > maxRank {
		return Extents{}, fmt.Errorf("cl: extents have at most %d dimensions, not %d", maxRank, len(sizes))
	}
	e := Extents{rank: len(sizes)}
	for i, size := range sizes {
		if size < 0 || uint64(uint(size)) != uint64(size) {
			return Extents{}, fmt.Errorf("cl: %d is no valid size for dimension %d", size, i)
		}
		e.sizes[i] = uint(size)
	}
	return e, nil
}

// FillExtents returns extents with the same size in each dimension. It panics
// unless there are 0 to 3 dimensions.
func FillExtents(dimensions int, size uint) Extents {
	sizes := [maxRank]uint{size, size, size}
	return Dim(sizes[:dimensions]...)
}

// Size returns the number of dimensions.
func (e Extents) Size() int { return e.rank }

// At returns the size of dimension i. It panics if there is no such dimension.
func (e Extents) At(i int) uint { return e.sizes[:e.rank][i] }

// With returns a copy in which dimension i has another size. It panics if there
// is no such dimension.
func (e Extents) With(i int, size uint) Extents {
	e.sizes[:e.rank][i] = size
	return e
}

// Data returns a copy of the sizes, one for each dimension.
func (e Extents) Data() []uint { return slices.Clone(e.sizes[:e.rank]) }

// Linear returns the product of the sizes, which is 0 for the zero value, or an
// error if that overflows.
func (e Extents) Linear() (uint, error) {
	if e.rank == 0 || slices.Contains(e.sizes[:e.rank], 0) {
		return 0, nil
	}
	product := uint(1)
	for _, size := range e.sizes[:e.rank] {
		var high uint
		if high, product = bits.Mul(product, size); high != 0 {
			return 0, fmt.Errorf("cl: the product of %v overflows", e)
		}
	}
	return product, nil
}

// RoundUp returns e with each size raised to a multiple of the same dimension of step,
// as a global size must be for a local size. A dimension that step lacks, or in which it
// is 0, stays as it is. RoundUp panics if a size overflows.
func (e Extents) RoundUp(step Extents) Extents {
	rounded := e
	for i, size := range e.sizes[:e.rank] {
		if unit := step.sizes[i]; unit != 0 && size%unit != 0 {
			if rounded.sizes[i] += unit - size%unit; rounded.sizes[i] < size {
				panic(fmt.Errorf("cl: rounding %v up to a multiple of %v overflows", e, step))
			}
		}
	}
	return rounded
}

func (e Extents) divides(whole Extents) bool {
	for i, size := range e.sizes[:e.rank] {
		if size == 0 || whole.sizes[i]%size != 0 {
			return false
		}
	}
	return true
}

// String returns the sizes as in "(1024, 768)".
func (e Extents) String() string { return "(" + e.joined(", ") + ")" }

func (e Extents) joined(separator string) string {
	sizes := make([]string, e.rank)
	for i := range sizes {
		sizes[i] = strconv.FormatUint(uint64(e.sizes[i]), 10)
	}
	return strings.Join(sizes, separator)
}

// MarshalJSON returns the sizes as in [1024,768]. The zero value is [].
func (e Extents) MarshalJSON() ([]byte, error) { return []byte("[" + e.joined(",") + "]"), nil }

// UnmarshalJSON reads an array of at most three sizes. It leaves e as it is for null, and
// for {}, which holds no sizes.
func (e *Extents) UnmarshalJSON(data []byte) error {
	// Importing encoding/json would add its start-up work to every program.
	text := strings.Join(strings.Fields(string(data)), "")
	if text == "null" || text == "{}" {
		return nil
	}
	list, opens := strings.CutPrefix(text, "[")
	list, closes := strings.CutSuffix(list, "]")
	if !opens || !closes {
		return fmt.Errorf("cl: extents are an array of sizes, not %.40s", text)
	}
	var sizes []uint64
	for number := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		size, err := strconv.ParseUint(number, 10, 64)
		if err != nil {
			return fmt.Errorf("cl: %.40s is no valid size for dimension %d", number, len(sizes))
		}
		sizes = append(sizes, size)
	}
	read, err := ExtentsOf(sizes)
	if err == nil {
		*e = read
	}
	return err
}

func (e Extents) padded(fill uint) [maxRank]uint {
	for i := e.rank; i < maxRank; i++ {
		e.sizes[i] = fill
	}
	return e.sizes
}

// sizes passes the first n sizes of e, using fill for any that e lacks. If n is 0, it
// passes NULL.
func (c *call) sizes(e Extents, n int, fill uint) {
	padded := e.padded(fill)
	passList(c, padded[:n])
}

// origin passes an origin with a fourth word of 0, because cl_khr_mipmap_image reads a
// 3D image's mip level from there.
func (c *call) origin(e Extents) {
	words := passResults[uint](c, maxRank+1)
	copy(words, e.sizes[:])
}

func (c *call) region(e Extents) {
	if e.rank == 0 {
		c.reject(INVALID_VALUE, "the region has no dimensions")
	}
	c.sizes(e, maxRank, 1)
}

// optionalSizes passes NULL for the zero value. Any other e must have rank dimensions.
func (c *call) optionalSizes(name string, e Extents, rank int) {
	if e.rank == 0 {
		c.word(0)
		return
	}
	if e.rank != rank {
		c.reject(INVALID_WORK_DIMENSION, "%s has %d dimensions, not %d", name, e.rank, rank)
	}
	c.sizes(e, e.rank, 0)
}
