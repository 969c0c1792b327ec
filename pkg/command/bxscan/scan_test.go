package bxscan

import (
	"strings"
	"testing"
)

func TestFlagsReachTheReaders(t *testing.T) {
	for _, test := range []struct {
		args  string
		stdin string
		// want is a part of stdout, or of stderr if the code is not 0.
		want string
		code int
	}{
		{args: "--formats", want: "\nhyperfine   hyperfine --export-json\n"},
		{args: "--config n", stdin: "n,ops\n2,5\n", want: `"config":{"n":2},"metrics":{"ops":5}`},
		{args: "--decimal comma", stdin: "name\tops\nx\t1,234\n", want: `"metrics":{"ops":1.234}`},
		{args: "--each rows --metric time=t", stdin: `{"rows": [{"t": 3}]}`, want: `"metrics":{"time":3}`},
		{args: "--all", stdin: `{"model_id": "m", "tokenizer_id": "m", "duration": 5}`, want: `{"duration":5}`},
		{args: "--format jmh", stdin: `{"time": 3}`, want: "the JMH entry has no raw data", code: 2},
		{args: "--cumulative --per-episode", want: "not both", code: 2},
	} {
		var stdout, stderr strings.Builder
		code := Main(strings.Fields(test.args), strings.NewReader(test.stdin), &stdout, &stderr)

		got := stdout.String()
		if test.code != 0 {
			got = stderr.String()
		}
		if code != test.code || !strings.Contains(got, test.want) {
			t.Errorf("%s: got code %d and %q, want %d and %q", test.args, code, got, test.code, test.want)
		}
	}
}
