package cl

import "testing"

func TestLogsGetTheUsersLines(t *testing.T) {
	const source = "first\n#line 7 \"a b.cl\"\nthird\n\n#line 20\nsixth\n"
	for _, c := range []struct{ source, log, want string }{
		{source, "<kernel>:4:2: error: x\n<kernel>:6:1: note: y", "a b.cl:8:2: error: x\na b.cl:20:1: note: y"},
		{source, "input.cl:3:1: error: input.cl:3:", "a b.cl:7:1: error: input.cl:3:"},
		{source, "<kernel>:1:1: x\n<kernel>:7:1: y\n<kernel>: z\n3: w\n", "<kernel>:1:1: x\n<kernel>:7:1: y\n<kernel>: z\n3: w\n"},
		{"#line 9 \"input.cl\"\nsecond\n", "input.cl:2:1: x", "input.cl:2:1: x"},
	} {
		failed := &BuildError{Logs: []BuildLog{{Log: c.log}}}
		if _ = withUsersLines(failed, c.source); failed.Logs[0].Log != c.want {
			t.Errorf("the log %q became %q, not %q", c.log, failed.Logs[0].Log, c.want)
		}
	}
}
