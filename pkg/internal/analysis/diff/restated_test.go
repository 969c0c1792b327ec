package diff

import (
	"strings"
	"testing"

	"bx/pkg/record"
)

func TestKeysThatRestateTheComparedKeyAreNotTold(t *testing.T) {
	tests := []struct {
		by, base, other string
		isTold          bool
	}{
		{by: "concurrency", base: "max_requests=8", other: "max_requests=16"},
		{by: "concurrency", base: "title=c8_n80_tp8", other: "title=c16_n80_tp8"},
		{by: "concurrency", base: "peak_requests=11", other: "peak_requests=22"},
		{by: "concurrency", base: "title=c8_fp8", other: "title=c16_int4", isTold: true},
		{by: "concurrency", base: "version=0.8", other: "version=0.16", isTold: true},
		{by: "concurrency", base: "batch=1", other: "batch=4", isTold: true},
		{by: "version", base: "concurrency=8", other: "concurrency=16", isTold: true},
	}
	for _, test := range tests {
		stats := statsOf(test.by+"=8 "+test.base, test.by+"=16 "+test.other)
		sides, err := SidesOfKey(stats, nil, test.by, "8")
		wantEqual(t, "error", err, nil)

		options := Defaults()
		c, err := compareCase(sides, sides.Cases[0], newMetricRules(&options), &options)
		wantEqual(t, "error", err, nil)
		wantEqual(t, "a note on "+test.base, len(notesOf([]*caseComparison{c})) > 0, test.isTold)
		wantEqual(t, "a flag on "+test.base, len(c.measured[0].Flags) > 0, test.isTold)
	}
}

func TestLongValuesAreLeftOutOfMessages(t *testing.T) {
	for _, text := range []string{"two\nlines", strings.Repeat("x", 100)} {
		d := difference{key: "script", base: record.Text("short"), other: record.Text(text)}
		wantEqual(t, "message", d.String(), "script")
	}
}
