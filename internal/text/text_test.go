package text

import "testing"

func TestSuggest(t *testing.T) {
	known := []string{"generate", "diff", "update", "cl_uint", "cl_ulong", "cl_khr_fp16", "cl_khr_fp64"}
	for word, want := range map[string]string{
		"genreate": "; did you mean generate?", "DIFF": "; did you mean diff?", "cl_unit": "; did you mean cl_uint?",
		"fp": "", "fp64": "; did you mean cl_khr_fp64?", "cl_khr_fp32": "; did you mean cl_khr_fp16 or cl_khr_fp64?", "remove": "",
	} {
		if got := Suggest(word, known); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	if got, want := Printable("é\x1b[2J\n\u202e"), `é\x1b[2J\n\u202e`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
