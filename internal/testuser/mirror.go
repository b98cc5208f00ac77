package testuser

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/clbind/clbind/internal/testenv"
)

// closedMirror is the address of a server of ours that has nothing.
var closedMirror = sync.OnceValue(func() string { return httptest.NewServer(http.NotFoundHandler()).URL + "/headers" })

// FutureRelease is the name of the release that FutureHeaders make up.
const FutureRelease = "2099.01.01"

// FutureHeaders returns the pinned headers with one more extension, which has a
// flag and, if asked for, a query that no table knows.
func (s Shell) FutureHeaders(withQuery bool) Tree {
	s.T.Helper()
	headers := s.Tree(testenv.PinnedHeaders(s.T))
	addition := "#define cl_ext_future 1\n\n/* cl_mem_flags */\n#define CL_MEM_FUTURE_EXT ((cl_bitfield)1 << 50)\n\n"
	if withQuery {
		addition += "/* cl_device_info */\n#define CL_DEVICE_FUTURE_EXT 0x7001\n\n"
	}
	ext := headers["cl_ext.h"]
	end := strings.LastIndex(ext, "#ifdef __cplusplus")
	headers["cl_ext.h"] = ext[:end] + addition + ext[end:]
	return headers
}

// Archive packs headers as a Khronos release does, after any extra entries.
func (s Shell) Archive(headers Tree, extra ...*tar.Header) string {
	s.T.Helper()
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, header := range extra {
		s.Check(archive.WriteHeader(header))
	}
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		s.Check(archive.WriteHeader(&tar.Header{Name: "OpenCL-Headers/CL/" + name, Mode: 0o644, Size: int64(len(headers[name]))}))
		_, err := archive.Write([]byte(headers[name]))
		s.Check(err)
	}
	s.Check(archive.Close())
	s.Check(compressor.Close())
	return packed.String()
}

// WithMirror returns the shell with a mirror that has these archives, by release.
func (s Shell) WithMirror(archives map[string]string) Shell {
	mux := http.NewServeMux()
	mux.HandleFunc("/headers.git/info/refs", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "001e# service=git-upload-pack\n0000")
		for release := range archives {
			line := strings.Repeat("0", 40) + " refs/tags/v" + release + "\n"
			fmt.Fprintf(w, "%04x%s", 4+len(line), line)
		}
		fmt.Fprint(w, "0000")
	})
	for release, archive := range archives {
		mux.HandleFunc("/headers/archive/refs/tags/v"+release+".tar.gz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, archive) })
	}
	server := httptest.NewServer(mux)
	s.T.Cleanup(server.Close)
	return s.With("CLBIND_MIRROR=" + server.URL + "/headers")
}

// PinnedRelease returns the release that this repository pins.
func (s Shell) PinnedRelease() string {
	s.T.Helper()
	_, rest, _ := strings.Cut(s.Read(testenv.Root("spec", "opencl.pin")), "\nrelease ")
	return strings.Fields(rest)[0]
}

// WithFullMirror returns the shell with a mirror of the pinned release, two packaged ones, and a future one.
func (s Shell) WithFullMirror(future Tree) Shell {
	s.T.Helper()
	archives := map[string]string{FutureRelease: s.Archive(future), s.PinnedRelease(): s.Archive(s.Tree(testenv.PinnedHeaders(s.T)))}
	for _, release := range []string{"2024.10.24", "2025.06.13"} {
		archives[release] = s.Archive(s.Tree(testenv.Headers(s.T, release)))
	}
	return s.WithMirror(archives)
}
