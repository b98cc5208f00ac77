package gen

import "testing"

func TestOnlyAHeaderMirrorKeepsAnUpdateOffline(t *testing.T) {
	for _, d := range []Download{{}, {URL: "a"}, {DocsURL: "b"}, {URL: "a", DocsURL: "b"}} {
		if isOffline := d.specificationFetcher(t.Context()) == nil; isOffline != (d.URL == "a" && d.DocsURL == "") {
			t.Errorf("%+v: offline is %v", d, isOffline)
		}
	}
}
