package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/gocode/render"
)

// renamedFiles holds the functions and methods whose calls go fix replaces.
//
// go fix imports each package that their signatures mention, needed or not, and then removes an unused
// import only if it is a renaming one. So this file makes it rename both: unsafe has another name here,
// and a receiver has the name of the package itself.
func renamedFiles(pkg *bind.Package, packageName string) []render.File {
	functions := slices.DeleteFunc(slices.Clone(pkg.Functions), func(fn bind.Function) bool { return fn.Inline == "" })
	var methods []bind.Query
	for _, owner := range pkg.Owners {
		methods = append(methods, owner.Queries...)
	}
	methods = slices.DeleteFunc(methods, func(q bind.Query) bool { return q.Name == "" || q.Inline == "" })
	if len(functions)+len(methods) == 0 {
		return nil
	}
	return []render.File{{Name: "api_renamed.go", Write: func(f *jen.File) {
		f.ImportAlias("unsafe", "gounsafe")
		each(writeFunction)(f, functions)
		for _, q := range methods {
			document(f, q.Decl)
			render.Method(f, packageName, q.Owner, q.Name).Params().Params(render.Type(q.Type), jen.Error()).
				Block(jen.Return(jen.Id(packageName).Dot(q.Inline).Call()))
		}
	}}}
}
