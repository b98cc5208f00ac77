package clc

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/c/ccrun"
	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

const (
	maxTypeDepth = 100
	// maxTypeSize is what Go can hold on every target.
	maxTypeSize = math.MaxInt32
)

// typeConverter turns the C parser's types into the model's.
type typeConverter struct {
	*translation
	typedefs  map[identity]cc.Token // the first typedef of each struct, union and enum
	converted map[identity]conversion
	named     map[*kernel.Type]namedType
	depth     int
}

// identity is the same for every copy that the C parser makes of a struct, union or enum. It is zero for other types.
type identity struct {
	member     *cc.Field
	enumerator *cc.Enumerator
}

type conversion struct {
	typ     *kernel.Type
	problem *problem
}

// namedType is a struct, union or enum that OpenCL C can name.
type namedType struct {
	spelling string
	tag      string // empty if it has none
	site     cpp.Site
}

// record is a struct or a union.
type record interface {
	cc.Type
	Tag() cc.Token
	NumFields() int
	FieldByIndex(int) *cc.Field
}

func identityOf(t cc.Type) identity {
	if r, ok := t.(record); ok && r.NumFields() > 0 {
		return identity{member: r.FieldByIndex(0)}
	}
	if e, ok := t.(*cc.EnumType); ok && len(e.Enumerators()) > 0 {
		return identity{enumerator: e.Enumerators()[0]}
	}
	return identity{}
}

func newTypeConverter(t *translation) *typeConverter {
	c := &typeConverter{
		translation: t, typedefs: map[identity]cc.Token{},
		converted: map[identity]conversion{}, named: map[*kernel.Type]namedType{},
	}
	for l := t.ast.TranslationUnit; l != nil; l = l.TranslationUnit {
		if l.ExternalDeclaration.Declaration == nil {
			continue
		}
		for names := l.ExternalDeclaration.Declaration.InitDeclaratorList; names != nil; names = names.InitDeclaratorList {
			d := names.InitDeclarator.Declarator
			if _, known := c.typedefs[identityOf(d.Type())]; d.IsTypename() && !known {
				c.typedefs[identityOf(d.Type())] = d.NameTok()
			}
		}
	}
	return c
}

var scalarNames = map[cc.Kind]string{
	cc.Bool: "bool", cc.Char: "char", cc.SChar: "signed char", cc.UChar: "uchar", cc.Short: "short", cc.UShort: "ushort",
	cc.Int: "int", cc.UInt: "uint", cc.Long: "long", cc.ULong: "ulong", cc.Float: "float", cc.Double: "double",
}

// builtinName returns the name of a type of OpenCL C itself, or "".
func builtinName(t cc.Type) string {
	switch t := t.(type) {
	case *cc.EnumType:
		return ""
	case *cc.StructType:
		tag := t.Tag()
		if name, ok := strings.CutPrefix(tag.SrcStr(), standInTag); ok {
			return name
		}
	}
	return scalarNames[t.Kind()]
}

// convert returns the type of data that is used at a place.
func (c *typeConverter) convert(t cc.Type, use model.Pos) (*kernel.Type, *problem) {
	refuse := func(subject, rest string) *problem { return &problem{pos: use, subject: subject, rest: rest} }
	if name := builtinName(t); builtins[name].typ != nil {
		return builtins[name].typ, nil
	} else if name != "" {
		return nil, refuse(quote(name), "can only be a parameter of its own; pass it as one")
	}
	c.depth++
	defer func() { c.depth-- }()
	array, isArray := t.(*cc.ArrayType)
	switch id := identityOf(t); {
	case c.depth > maxTypeDepth:
		return nil, refuse("a type", fmt.Sprintf("nests more than %d deep; flatten it", maxTypeDepth))
	case id != identity{}:
		if _, known := c.converted[id]; !known {
			c.converted[id] = c.define(t, id)
		}
		return c.converted[id].typ, c.converted[id].problem
	case t.Kind() == cc.Ptr:
		return nil, refuse("a pointer in memory", pointerMember)
	case !isArray:
		return nil, refuse("a type", "has no members, or no definition; define it, or point at void")
	case array.IsVLA() || array.Len() <= 0:
		return nil, refuse("an array", "has no fixed length; give it one, or pass its elements in a buffer of their own")
	}
	elem, p := c.convert(array.Elem(), use)
	switch {
	case p != nil:
		return nil, p
	case array.Len() > int64(maxTypeSize/elem.Size):
		return nil, refuse("an array", tooLarge)
	case elem.Size%array.Elem().Align() != 0:
		return nil, refuse("an array", "has elements that are aligned to more than their size; "+
			"put the attribute directly after the struct's closing brace")
	}
	n := int(array.Len())
	return &kernel.Type{Kind: kernel.Array, Size: n * elem.Size, Align: elem.Align, Elem: elem, Len: n}, nil
}

const tooLarge = "has 2 GiB or more; pass its elements in a buffer of their own"

// define converts a struct, union or enum.
func (c *typeConverter) define(t cc.Type, id identity) conversion {
	typ := &kernel.Type{}
	var keyword string
	var tag cc.Token
	var line int
	switch t := t.(type) {
	case *cc.EnumType:
		typ.Kind, keyword, tag, line = kernel.Enum, "enum", t.Tag(), id.enumerator.Position().Line
	case *cc.UnionType:
		typ.Kind, keyword, tag, line = kernel.Union, "union", t.Tag(), c.lineOf(id.member)
	case *cc.StructType:
		typ.Kind, keyword, tag, line = kernel.Struct, "struct", t.Tag(), c.lineOf(id.member)
	}
	var spelling string
	if name, ok := c.typedefs[id]; ok {
		typ.Name, spelling, line = name.SrcStr(), name.SrcStr(), name.Position().Line
	} else if typ.Name = tag.SrcStr(); typ.Name != "" {
		spelling = keyword + " " + typ.Name
	}
	if typ.Pos = c.at(line).Pos(); spelling != "" {
		c.named[typ] = namedType{spelling, tag.SrcStr(), c.at(line)}
	}
	if e, ok := t.(*cc.EnumType); ok {
		return conversion{typ, setEnumerators(typ, e)}
	}
	return conversion{typ, c.setMembers(typ, t.(record))}
}

// lineOf returns the line of a member, or of the first one within it if it has no name.
func (c *typeConverter) lineOf(f *cc.Field) int {
	if f.Declarator() == nil && identityOf(f.Type()).member != nil {
		return c.lineOf(identityOf(f.Type()).member)
	}
	return f.Declarator().Position().Line
}

func (c *typeConverter) setMembers(typ *kernel.Type, r record) *problem {
	for i := range r.NumFields() {
		f := r.FieldByIndex(i)
		member, p := c.convert(f.Type(), c.at(c.lineOf(f)).Pos())
		if p != nil {
			return p
		}
		if f.Name() == "" && member.Name != "" {
			return &problem{pos: member.Pos, subject: "a member with a tag and no name",
				rest: "counts only for some compilers; give it a name"}
		}
		typ.Members = append(typ.Members, kernel.Member{Name: f.Name(), Type: member, Offset: int(f.Offset())})
	}
	if r.Size() <= 0 || r.Size() > maxTypeSize {
		return &problem{pos: typ.Pos, subject: "a struct", rest: tooLarge}
	}
	typ.Size = int(r.Size())
	typ.Align = min(r.Align(), typ.Size&-typ.Size) // a typedef may ask for more than an array of them has
	return nil
}

func setEnumerators(typ *kernel.Type, e *cc.EnumType) *problem {
	var least, most int64
	for _, enumerator := range e.Enumerators() {
		value, err := strconv.ParseInt(string(ccrun.Value(enumerator.Value(), enumerator.Type())), 0, 64)
		least, most = min(least, value), max(most, value)
		if err != nil || least < math.MinInt32 || most > math.MaxUint32 || least < 0 && most > math.MaxInt32 {
			return &problem{pos: typ.Pos, subject: quote(enumerator.Token.SrcStr()),
				rest: "is no integer of 32 bits; use macros and a typedef of `long`"}
		}
		typ.Enumerators = append(typ.Enumerators, kernel.Enumerator{Name: enumerator.Token.SrcStr(), Value: value})
	}
	typ.Size, typ.Align, typ.Number = 4, 4, model.Primitive{Size: 4, Signed: most <= math.MaxInt32}
	return nil
}

// spell writes a type around a declarator that has no name, such as "*" or "". It gives "" for a type that has no name.
func (c *typeConverter) spell(t *kernel.Type, declarator string) string {
	if t != nil && t.Kind == kernel.Array && declarator == "*" {
		declarator = "(*)"
	}
	for ; t != nil && t.Kind == kernel.Array; t = t.Elem {
		declarator += "[" + strconv.Itoa(t.Len) + "]"
	}
	name := "void"
	if t != nil {
		name = cmp.Or(builtinNames[t], c.named[t].spelling)
	}
	if name == "" || declarator == "" {
		return name
	}
	return name + " " + declarator
}
