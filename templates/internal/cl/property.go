package cl

import "math"

// Property is one entry of a property list. Functions add the list's terminator.
type Property struct {
	key    uint64
	values []uint64
}

// Prop pairs a key with a value: a number, flags, a handle, or [TRUE] or
// [FALSE]. A query serves as a key, with no cast.
//
//	cl.Prop(cl.QUEUE_PROPERTIES, cl.QUEUE_PROFILING_ENABLE)
func Prop[K, V Integral](key K, value V) Property {
	return Property{key: uint64(key), values: []uint64{uint64(value)}}
}

// PropList pairs a key with several values and the mark that ends them.
//
//	cl.PropList(cl.DEVICE_PARTITION_BY_COUNTS, []int{2, 6}, cl.DEVICE_PARTITION_BY_COUNTS_LIST_END)
func PropList[K, V, E Integral](key K, values []V, end E) Property {
	p := Property{key: uint64(key), values: make([]uint64, 0, len(values)+1)}
	for _, value := range values {
		p.values = append(p.values, uint64(value))
	}
	p.values = append(p.values, uint64(end))
	return p
}

// passProperties passes a list with C's element type T, or NULL for an empty one.
func passProperties[T Integral](c *call, list []Property) {
	if len(list) == 0 {
		c.word(0)
		return
	}
	length := 1
	for _, p := range list {
		length += 1 + len(p.values)
	}
	flat := zeroed[T](c, length)
	next := flat[:0]
	for i, p := range list {
		if p.key == 0 {
			c.reject(INVALID_VALUE, "property %d has the key 0, which would end the list", i)
		}
		next = append(next, T(p.key))
		for _, value := range p.values {
			if uint64(T(value)) != value && value > math.MaxUint32 {
				c.reject(INVALID_VALUE, "the value %#x of property %#x does not fit the list's elements", value, p.key)
			}
			next = append(next, T(value))
		}
	}
	passReserved(c, flat)
}

// withListedFlags adds the flags that a list gives under the key MEM_FLAGS, as Intel's GPU driver does.
func withListedFlags(flags MemFlags, list []Property) MemFlags {
	for _, p := range list {
		if p.key == uint64(_CL_MEM_FLAGS) {
			flags |= MemFlags(p.values[0])
		}
	}
	return flags
}
