package bind

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/kernel"
)

// A kernel whose name is spelled out, such as X_add_one, does not rename anything else: a type that only such kernels
// take gives way to every other name. So the programs are first bound without them, which settles those names.

// withoutContestedKernels returns nil if there is no such kernel.
func (b *binder) withoutContestedKernels(sources []*kernel.Program) []*kernel.Program {
	hasAny := false
	plain := each(sources, func(source *kernel.Program) *kernel.Program {
		names, program := b.methodClaims(source), *source
		program.Kernels = slices.DeleteFunc(slices.Clone(source.Kernels), func(k kernel.Kernel) bool {
			return names.isContested(b.methodName(k.Name))
		})
		hasAny = hasAny || len(program.Kernels) < len(source.Kernels)
		return &program
	})
	if !hasAny {
		return nil
	}
	return plain
}

// isSettled reports whether a type has got its name without the contested kernels, or there are none.
func (b *binder) isSettled(d declaredType) bool {
	if b.settled == nil {
		return true
	}
	_, isBound := b.settled.goTypes[d.c]
	return isBound
}

// giveUpSettledNames makes each type try another name if it has taken a settled one, and reports whether any has.
func (b *binder) giveUpSettledNames() (isTaken bool) {
	for name, rivals := range b.types {
		owner := slices.IndexFunc(rivals, b.isSettled)
		for _, d := range rivals {
			if !b.isSettled(d) && b.settled.names[name] != nil && (owner < 0 || !d.equals(rivals[owner])) {
				b.attempts[d.c]++
				isTaken = true
			}
		}
	}
	return isTaken
}
