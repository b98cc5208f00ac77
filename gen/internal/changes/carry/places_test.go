package carry

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/model"
)

// scatter gives the names of a release random versions and extensions.
func scatter(api *model.API, random *rand.Rand) *model.API {
	origins := []model.Origin{"1.0", "1.2", "2.0", "cl_a", "cl_b"}
	for _, e := range api.Entries() {
		if e.Origin = origins[random.IntN(len(origins))]; e.Origin.IsExtension() && random.IntN(2) == 0 {
			e.Needs = "2.0"
		}
	}
	for i, origin := range origins { // so that every subset can be chosen
		d := model.Decl{Name: fmt.Sprint("anchor", i), Origin: origin}
		api.Constants = append(api.Constants, model.Constant{Decl: d, Value: "0x1"})
	}
	return api
}

func TestNoSubsetLosesAName(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		var g genes
		g.mutate(random, 200)
		manifest := scatter(g.release(), random)
		for range 4 {
			g.mutate(random, 4)
			headers := scatter(g.release(), random)
			next := update(t, manifest, headers)
			if !reflect.DeepEqual(update(t, next, headers), next) {
				t.Fatalf("seed %d: a second run changed the manifest", seed)
			}
			for _, version := range []string{"1.0", "1.2", ""} {
				for _, extension := range []string{"none", "cl_a", "all"} {
					choice := subset.Choice{OpenCL: version, Extensions: []string{extension}}
					was, now := selected(t, manifest, choice), selected(t, next, choice)
					for name, d := range was {
						if _, isKept := now[name]; !isKept && d.InDefaultPackage() {
							t.Fatalf("seed %d: %s left %v", seed, name, choice)
						}
					}
				}
			}
			manifest = next
		}
	}
}

func selected(t *testing.T, api *model.API, choice subset.Choice) map[string]model.Decl {
	chosen, err := subset.Select(api, choice)
	if err != nil {
		t.Fatal(err)
	}
	return declarations(chosen)
}
