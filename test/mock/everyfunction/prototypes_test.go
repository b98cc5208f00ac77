package everyfunction_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

// prototype is a C function, as the C preprocessor shows it.
type prototype struct {
	name, result string
	params       []cParam
	// exported says that a loader exports it. The others must be looked up.
	exported bool
}

type cParam struct {
	declaration, name string
	callback          []cParam // the parameters of a function pointer
	wordSized         bool     // it is or points to intptr_t
}

func (p cParam) isPointer() bool { return strings.ContainsAny(p.declaration, "*[") }

// includes returns C source that includes every header of a release.
func includes(t *testing.T, headers string) string {
	source := "#include <standins.h>\n"
	for _, path := range glob(t, filepath.Join(headers, "cl*.h")) {
		source += "#include <CL/" + filepath.Base(path) + ">\n"
	}
	return source
}

var (
	prototypeStart = regexp.MustCompile(`\bextern\s+([\w\s*]+?)\s*\b(cl[A-Z]\w+)\s*\(`)
	wordTypedef    = regexp.MustCompile(`typedef\s+intptr_t\s+(\w+)\s*;`)
	declaredName   = regexp.MustCompile(`(\w+)\s*(\[\d*\])?$`)
	callbackName   = regexp.MustCompile(`^[^(]*\(\s*\*\s*(\w+)\s*\)\s*\(`)
)

func readPrototypes(t *testing.T, headers string, cflags []string) []prototype {
	preprocess := func(source string) string {
		cmd := exec.Command(mockdriver.Host(true).CC(t), append([]string{"-E", "-P", "-x", "c", "-"}, cflags...)...)
		cmd.Stdin = strings.NewReader(source)
		return strings.Join(strings.Fields(testenv.Run(t, cmd).Stdout), " ")
	}
	text := preprocess(includes(t, headers))
	exported := map[string]bool{}
	for _, match := range prototypeStart.FindAllStringSubmatch(preprocess("#include <CL/cl.h>\n#include <CL/cl_gl.h>\n"), -1) {
		exported[match[2]] = !strings.HasSuffix(match[2], "KHR") && !strings.HasSuffix(match[2], "INTEL")
	}
	wordTypes := map[string]bool{}
	for _, match := range wordTypedef.FindAllStringSubmatch(text, -1) {
		wordTypes[match[1]] = true
	}
	var prototypes []prototype
	for _, at := range prototypeStart.FindAllStringSubmatchIndex(text, -1) {
		p := prototype{name: text[at[4]:at[5]], result: text[at[2]:at[3]], params: readParams(text[at[1]:])}
		p.exported = exported[p.name]
		for i, param := range p.params {
			typeName := strings.Fields(strings.ReplaceAll(strings.TrimPrefix(param.declaration, "const"), "*", " "))[0]
			p.params[i].wordSized = wordTypes[typeName]
		}
		prototypes = append(prototypes, p)
	}
	return prototypes
}

// readParams reads a parameter list from just after its opening parenthesis.
func readParams(text string) []cParam {
	var params []cParam
	depth, start := 0, 0
	for i := 0; depth >= 0; i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth > 0 || depth == 0 && text[i] != ',' {
			continue
		}
		declaration := strings.TrimSpace(text[start:i])
		start = i + 1
		if match := callbackName.FindStringSubmatch(declaration); match != nil {
			params = append(params, cParam{declaration: declaration, name: match[1], callback: readParams(declaration[len(match[0]):])})
		} else if match := declaredName.FindStringSubmatch(declaration); match == nil {
			params = append(params, cParam{declaration: declaration})
		} else if declaration != "void" {
			params = append(params, cParam{declaration: declaration, name: match[1]})
		}
	}
	return params
}
