package source

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"
)

const someRelease = "2025.06.13"

// serve returns a Fetcher whose mirror is a loopback server.
func serve(t *testing.T, handler http.HandlerFunc) Fetcher {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return Fetcher{BaseURL: server.URL + "/mirror/"}
}

func serveFile(t *testing.T, uri string, data []byte) Fetcher {
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.RequestURI != uri {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write(data)
	})
}

func serveRelease(t *testing.T) Fetcher {
	return serveFile(t, "/mirror/archive/refs/tags/v"+someRelease+".tar.gz", packTarGzip(t, sample))
}

func TestIsRelease(t *testing.T) {
	for name, want := range map[string]string{
		"2025.06.13": someRelease, "v2025.06.13": someRelease, "2025.6.13": "", "2025.06.13/CL": "", "2025.06.13\n": "", "": "",
	} {
		if got, ok := IsRelease(name); got != want || ok != (want != "") {
			t.Errorf("IsRelease(%q) = %q, %v", name, got, ok)
		}
	}
}

func TestRelease(t *testing.T) {
	f := serveRelease(t)
	var done, total int64
	var notice string
	f.Progress, f.Notify = func(d, t int64) { done, total = d, t }, func(message string) { notice = message }
	h, err := f.Release(t.Context(), "v"+someRelease)
	wantHeaders(t, h, err, sampleHeaders)
	if size := int64(len(packTarGzip(t, sample))); done != size || total != size || !strings.Contains(notice, f.BaseURL) {
		t.Errorf("progress %d of %d, notice %q", done, total, notice)
	}
	_, err = f.Release(t.Context(), "../x")
	wantError(t, err, "not a release")

	plain := f.BaseURL
	f.BaseURL = strings.Replace(plain, "//", "//secret@", 1)
	_, err = f.Release(t.Context(), "1999.01.01")
	wantError(t, err, plain+"archive/refs/tags/v1999.01.01.tar.gz: HTTP 404")
}

func TestBadDownloads(t *testing.T) {
	data := packTarGzip(t, sample)
	for want, c := range map[string]struct {
		length int
		body   []byte
	}{
		"download was cut off": {len(data), data[:50]},
		"archive is cut off":   {len(data) - 4, data[:len(data)-4]},
		"not a .tar.gz":        {6, []byte("<html>")},
		"limit of 64 MiB":      {maxArchiveBytes + 1, data},
	} {
		_, err := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(c.length))
			_, _ = w.Write(c.body)
		}).Release(t.Context(), someRelease)
		wantError(t, err, want)
	}
}

func TestStalledDownload(t *testing.T) {
	for _, sent := range []string{"", "some bytes"} {
		f := serve(t, func(w http.ResponseWriter, r *http.Request) {
			if sent != "" {
				fmt.Fprint(w, sent)
				_ = http.NewResponseController(w).Flush()
			}
			<-r.Context().Done()
		})
		f.stall = 50 * time.Millisecond
		_, err := f.Release(t.Context(), someRelease)
		wantError(t, err, "stalled")
	}
}

func TestCancelledDownload(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f := serve(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := f.Release(ctx, someRelease); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}

func TestLatest(t *testing.T) {
	const uri = ".git/info/refs?service=git-upload-pack"
	refs := []byte("001e# service=git-upload-pack\n0000")
	for _, name := range []string{
		"HEAD\x00thin-pack", "refs/heads/v2098.01.01", "refs/tags/v2026.05.29", "refs/tags/v2026.05.29^{}",
		"refs/tags/v2099.01.01-rc1", "refs/tags/v2020.03.13",
	} {
		refs = fmt.Appendf(refs, "%04x%040d %s\n", 46+len(name), 1, name)
	}
	atTop := serveFile(t, "/"+uri, refs)
	atTop.BaseURL = strings.TrimSuffix(atTop.BaseURL, "/mirror/")
	for _, f := range []Fetcher{serveFile(t, "/mirror"+uri, refs), atTop} {
		if got, err := f.Latest(t.Context()); err != nil || got != "2026.05.29" {
			t.Errorf("Latest = %q, %v", got, err)
		}
	}
	_, err := serveFile(t, "/mirror"+uri, []byte("<html>")).Latest(t.Context())
	wantError(t, err, "no tag")
	_, err = serveRelease(t).Latest(t.Context())
	wantError(t, err, "HTTP 404")
}
