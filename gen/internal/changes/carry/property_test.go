package carry

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
)

// genes decide a release: one for each name of a small pool, so that names
// collide, vanish and come back often.
type genes [4][8]uint64

func (g *genes) mutate(random *rand.Rand, edits int) {
	for range edits {
		g[random.IntN(len(g))][random.IntN(len(g[0]))] = random.Uint64()
	}
}

// draw gives the source of a name's properties, and its Decl if the release has it.
func draw(gene uint64, prefix string, i int) (*rand.Rand, model.Decl, bool) {
	random := rand.New(rand.NewPCG(gene, 0))
	d := model.Decl{Name: fmt.Sprint(prefix, i), Origin: model.Origin(fmt.Sprint("cl_", random.IntN(2))), Beta: random.IntN(4) == 0}
	return random, d, random.IntN(3) > 0
}

func (g *genes) release() *model.API {
	api := &model.API{Types: []model.Type{typedef("cl_int", "int")}}
	all, integers := []string{"int", "int64_t"}, []string{""}
	pick := func(random *rand.Rand, names []string) string { return names[random.IntN(len(names))] }
	for i, gene := range g[0] {
		random, d, present := draw(gene, "t", i)
		if !present {
			continue
		}
		t := model.Type{Decl: d, Kind: model.Typedef, Underlying: named(pick(random, all[:2]))}
		switch random.IntN(4) {
		case 0:
			t = model.Type{Decl: d, Kind: model.Struct, Fields: []model.Field{{Name: "a", Type: named(pick(random, all))}}}
		case 1:
			t.Underlying = named(pick(random, all))
		default:
			integers = append(integers, d.Name)
		}
		api.Types, all = append(api.Types, t), append(all, d.Name)
	}
	var infos []string
	for i, gene := range g[1] {
		if random, d, present := draw(gene, "f", i); present {
			f := function(d.Name, pick(random, all))
			if i < 3 {
				f, infos = infoFunction(d.Name), append(infos, d.Name)
			}
			f.Decl = d
			api.Functions = append(api.Functions, f)
		}
	}
	for i, gene := range g[2] {
		if random, d, present := draw(gene, "k", i); present {
			api.Constants = append(api.Constants, model.Constant{Decl: d, Value: model.Uint(random.Uint64N(3)), Family: pick(random, integers)})
			if len(infos) > 0 && random.IntN(2) == 0 {
				api.Queries = append(api.Queries, model.Query{Function: pick(random, infos), Name: d.Name, Type: named(pick(random, all))})
			}
		}
	}
	for i, gene := range g[3] {
		if _, d, present := draw(gene, "cl_", i); present {
			d.Origin = model.Origin(d.Name)
			api.Extensions = append(api.Extensions, model.Extension{Decl: d})
		}
	}
	slices.Reverse(api.Constants)
	return api
}

func declarations(api *model.API) map[string]model.Decl {
	all := map[string]model.Decl{}
	collect(all, api.Extensions)
	collect(all, api.Constants)
	collect(all, api.Types)
	collect(all, api.Functions)
	return all
}

func collect[D model.Declared](all map[string]model.Decl, list []D) {
	for _, d := range list {
		all[d.Declaration().Name] = d.Declaration()
	}
}

func TestChainsOfRandomEdits(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var g genes
		g.mutate(random, 200)
		manifest := g.release()
		for step := range 8 {
			g.mutate(random, 1+random.IntN(12))
			next := checkUpdate(t, manifest, g.release())
			if t.Failed() {
				t.Fatalf("seed %d, step %d", seed, step)
			}
			manifest = next
		}
	}
}

func checkUpdate(t *testing.T, manifest, headers *model.API) *model.API {
	t.Helper()
	inputs := fmt.Sprint(manifest, headers)
	next := update(t, manifest, headers)
	if fmt.Sprint(manifest, headers) != inputs {
		t.Error("an input was modified")
	}
	sorted := next.Clone()
	if sorted.Sort(); !reflect.DeepEqual(sorted, next) {
		t.Error("the result is not sorted")
	}
	if again := update(t, next, headers); !reflect.DeepEqual(again, next) {
		t.Errorf("a second run gave\n%+v\nafter\n%+v", again, next)
	}
	if changes := compare(headers, next); len(changes) > 0 {
		t.Errorf("the result differs from its headers: %+v", changes)
	}
	now := declarations(next)
	for name, was := range declarations(manifest) {
		if d, kept := now[name]; was.InDefaultPackage() && (!kept || !d.InDefaultPackage()) {
			t.Errorf("%s left the default package", name)
		}
	}
	for name, d := range now {
		if heir, ok := now[d.Replacement]; d.Replacement != "" && (!ok || !heir.InHeaders() || d.InHeaders()) {
			t.Errorf("%s has the replacement %s", name, d.Replacement)
		}
	}
	needs := func(user model.Decl, bases ...string) {
		for _, base := range bases {
			if user.Retired && !now[base].InDefaultPackage() {
				t.Errorf("%s needs %s, which is beta only", user.Name, base)
			}
		}
	}
	for _, f := range next.Functions {
		needs(f.Decl, f.Bases()...)
	}
	for _, typ := range next.Types {
		needs(typ.Decl, typ.Underlying.Base, typ.Alias)
	}
	for _, c := range next.Constants {
		needs(c.Decl, c.Family)
	}
	for _, q := range next.Queries {
		needs(now[q.Name], q.Type.Base)
	}
	return next
}
