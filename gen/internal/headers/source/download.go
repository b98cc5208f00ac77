package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	stallTimeout    = 30 * time.Second // the longest wait for the next byte
	downloadTimeout = 10 * time.Minute // ends a download that never stalls but is too slow
)

// download returns the body at an address. Its errors leave the address out.
func (f Fetcher) download(ctx context.Context, address string) ([]byte, error) {
	ctx, stop := context.WithTimeoutCause(ctx, downloadTimeout, fmt.Errorf("timed out after %v", downloadTimeout))
	defer stop()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := cmp.Or(f.stall, stallTimeout)
	watchdog := time.AfterFunc(stall, func() { cancel(fmt.Errorf("stalled: nothing came for %v", stall)) })
	defer watchdog.Stop()

	data, err := get(ctx, address, func(done, total int64) {
		if f.Progress != nil {
			f.Progress(done, total)
		}
		watchdog.Reset(stall)
	})
	var urlErr *url.Error
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case errors.As(err, &urlErr):
		return nil, urlErr.Err
	}
	return data, err
}

func get(ctx context.Context, address string, progress func(done, total int64)) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	var data []byte
	chunk := make([]byte, 32<<10)
	for {
		n, err := response.Body.Read(chunk)
		data = append(data, chunk[:n]...)
		done := int64(len(data))
		switch {
		case max(done, response.ContentLength) > maxArchiveBytes:
			return nil, fmt.Errorf("larger than the limit of %d MiB", maxArchiveBytes>>20)
		case errors.Is(err, io.EOF):
			progress(done, done)
			return data, nil
		case err != nil:
			return nil, fmt.Errorf("the download was cut off after %d bytes (%w)", done, err)
		case done != response.ContentLength:
			progress(done, response.ContentLength)
		}
	}
}
