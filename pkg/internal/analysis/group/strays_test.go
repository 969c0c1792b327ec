package group

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/record"
)

func TestRunsWithTextInPlaceOfANumberAreMissed(t *testing.T) {
	tests := []struct {
		key, text string
		numbers   []float64
		want      string
	}{
		{key: "q", text: "OOM", numbers: []float64{7, 7}, want: record.FlagIncomplete},
		{key: "latency", text: ">60", numbers: []float64{7.1, 7.2}, want: record.FlagIncomplete},
		{key: "q", text: "auto", numbers: []float64{7.1, 7.2}, want: record.FlagMixed},
		{key: "qps", text: "inf", numbers: []float64{10, 10}},
	}
	for _, test := range tests {
		stray := fmt.Sprintf(`"inferred":true,"config":{%q:%q},"metrics":{"time":1}`, test.key, test.text)
		other := fmt.Sprintf(`"inferred":true,"config":{"name":"b"},"metrics":{%q:3.5}`, test.key)
		groups := groupsOf(t, Options{}, append(withColumn(test.key, test.numbers...), stray, stray, other)...)

		got := ""
		for _, group := range groups {
			isOfStrays := func(flag record.Flag) bool { return strings.Contains(flag.Message, "leave out 2 runs with text") }
			if i := slices.IndexFunc(group.Flags, isOfStrays); i >= 0 {
				got += group.Flags[i].Type
				wantEqual(t, "the settings of the flagged group", len(group.Config), 0)
			}
		}
		wantEqual(t, test.key+"="+test.text, got, test.want)
	}
}
