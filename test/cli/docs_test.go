package cli_test

import (
	"go/ast"
	"go/doc"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"regexp"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

var (
	webLink = regexp.MustCompile(`https?://\S+`)
	// exactLink matches an anchor in the specification, a reference page and an extension's text.
	exactLink = regexp.MustCompile(`^https://registry\.khronos\.org/OpenCL/(specs/unified/html/OpenCL_API\.html#\w+|` +
		`specs/unified/refpages/man/html/cl\w+\.html|extensions/[a-z]+/cl_\w+\.(html|txt))$`)
	docLink = regexp.MustCompile(` \[\*?[A-Za-z][\w.]*\]`)
)

func TestLinksAreExactAndResolve(t *testing.T) {
	sh := newShell(t)
	small(sh, "--out", "small").Exits(0)
	sh.Run(clbind, "generate", "--out", "some", "--opencl", "1.2", "--extensions", "cl_khr_command_buffer,cl_intel_*", "--beta")
	for _, dir := range []string{testenv.Root("generated", "cl"), "small", "some"} {
		files := sh.Tree(dir)
		links := webLink.FindAllString(files.Text(), -1)
		for _, link := range links {
			if strings.Contains(link, "khronos") && !exactLink.MatchString(link) {
				t.Errorf("%s links to %s, which is no exact page or anchor", dir, link)
			}
		}
		if resolved := checkDocLinks(t, files); len(links) < 400 || resolved < 400 {
			t.Errorf("%s has only %d links and %d doc links", dir, len(links), resolved)
		}
	}
}

// checkDocLinks reads each name in brackets as go doc does, and returns how many there are.
func checkDocLinks(t *testing.T, files testuser.Tree) (count int) {
	positions := token.NewFileSet()
	var parsed []*ast.File
	for name, source := range files {
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(positions, name, source, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			parsed = append(parsed, file)
		}
	}
	pkg, err := doc.NewFromFiles(positions, parsed, "example.com/cl", doc.AllDecls|doc.PreserveAST)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range parsed {
		for _, group := range file.Comments {
			for _, link := range docLink.FindAllString(group.Text(), -1) {
				text := pkg.Parser().Parse("See" + link).Content[0].(*comment.Paragraph).Text
				if _, isLink := text[len(text)-1].(*comment.DocLink); !isLink {
					t.Errorf("%s: the doc link%s leads nowhere", positions.Position(group.Pos()), link)
				}
				count++
			}
		}
	}
	return count
}

func TestNamesThatKhronosDoesNotPublishHaveNoLink(t *testing.T) {
	sh := newShell(t)
	sh.Write("m.api", sh.Read(testenv.Root("spec", "opencl.api"))+`extension cl_khr_future header=cl_ext.h origin=cl_khr_future
constant CL_DEVICE_FUTURE value=0x10F9 family=cl_device_info header=cl.h origin=1.0
query CL_DEVICE_FUTURE function=clGetDeviceInfo type=cl_uint
function clFuture signature="cl_int(cl_mem m)" header=cl.h origin=1.0
function clFutureKHR signature="cl_int(cl_mem m)" header=cl_ext.h origin=cl_khr_future
`)
	sh.Write("m.pin", sh.Read(testenv.Root("spec", "opencl.pin")))
	sh.Run(clbind, "generate", "--manifest", "m.api", "--opencl", "1.0", "--extensions", "cl_khr_future")
	docs := regexp.MustCompile(`(?im)^// \w*future.*\n(//.*\n)*`).FindAllString(sh.Tree("cl").Text(), -1)
	if all := strings.Join(docs, "\n"); len(docs) != 4 || webLink.MatchString(all) {
		t.Errorf("want four docs with no link, got:\n%s", all)
	}
}

func TestWhatGoDocShows(t *testing.T) {
	root := newShell(t).In(testenv.Root("generated", "cl"))
	for name, wants := range map[string][]string{
		"COMPLETE":                   {"COMPLETE = 0 ", "#CL_COMPLETE"},
		"DBL_DIG":                    {"DBL_DIG = 15 "},
		"VERSION_MAJOR_MASK":         {"= 0x3FF "},
		"MEM_READ_ONLY":              {"= 0x4 ", "the MemFlags flag"},
		"DEVICE_MEM_BASE_ADDR_ALIGN": {"= 0x1019 ", "in bits", "Device.MemBaseAddrAlign"},
		"Device.DoubleFPConfig":      {"needs cl_khr_fp64", "is DEVICE_DOUBLE_FP_CONFIG"},
		"MapFlags":                   {"taken by EnqueueMapBuffer, EnqueueMapImage,"},
	} {
		shown := root.Run("go", "doc", name).Stdout
		testuser.Contains(t, "the doc of "+name, strings.Join(strings.Fields(shown), " "), wants...)
		if lines := strings.Count(shown, "\n"); lines > 20 {
			t.Errorf("the doc of %s has %d lines", name, lines)
		}
	}
}
