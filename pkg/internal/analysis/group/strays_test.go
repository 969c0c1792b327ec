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
		{key: "target_tps", text: "max", numbers: []float64{1000, 2000}, want: record.FlagMixed},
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

func TestASetupWithOnlyTextInPlaceOfANumberIsIncomplete(t *testing.T) {
	const measured = `"inferred":true,"config":{"name":"a"},"metrics":{"qps":7.5,"time":1}`
	for text, want := range map[string]bool{">60": true, "CUDA out of memory": true, "inf": false} {
		stray := fmt.Sprintf(`"inferred":true,"config":{"name":"b","qps":%q},"metrics":{"time":1}`, text)
		for _, group := range groupsOf(t, Options{}, measured, stray) {
			isIncomplete := func(flag record.Flag) bool { return flag.Type == record.FlagIncomplete }
			isStray := len(group.Config) == 2
			wantEqual(t, outline(group), slices.ContainsFunc(group.Flags, isIncomplete), want && isStray)
		}
	}
}
