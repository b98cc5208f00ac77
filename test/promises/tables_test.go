package promises_test

import (
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// The files in testdata/tables1 are a user's tables and their header, and are never edited.
func TestStoredTablesOpen(t *testing.T) {
	sh := testuser.NewShell(t)
	stored := sh.In(testenv.Root("test", "promises", "testdata", "tables1"))
	sh.WriteTree("CL", sh.Tree(testenv.Headers(t, "2025.06.13")))
	sh.Write("CL/cl_acme.h", stored.Read("cl_acme.h"))
	result, err := gen.Generate(gen.Options{Headers: sh.Path("CL"), Tables: stored.Dir, Out: sh.Path("cl"), Extensions: []string{"cl_acme_*"}})
	sh.Check(err)
	if len(result.Findings) > 0 {
		t.Errorf("findings: %v", result.Findings)
	}
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"func (o Motor) RPMACME() (uint32, error)",
		"GEAR_LOW_ACME GearACME = 1\n", "const GEAR_COUNT_ACME = 2\n", "STALLED_ACME Error = -7000",
		"func Poke(queue CommandQueue, data []byte) (uint64, error)",
		"func FillACME[T any](image Mem, region Extents, row uint, slice uint, pixels []byte, color T, raw uint32) error",
		"need(pixels, imageBytes(image, region, row, slice))",
		"func ShiftACME(device Device, gear *GearACME, span Extents, ticket *uint64) error",
		"func StartACME(devices []Device) ([]Error, error)", `name: "clStartACME", startsCompiler: true, lists: true`,
		"func MapACME(buffer Mem, size uint) ([]byte, error)",
		"func FindACME(name string) (uintptr, error)",
		"func ResetACME(level uint32) error")
}
