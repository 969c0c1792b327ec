package nixl

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/record"
)

// spell gives a map as "a=1 b=2".
func spell[V any](m record.Map[V]) string {
	var words []string
	for _, entry := range m {
		words = append(words, fmt.Sprintf("%s=%v", entry.Key, entry.Value))
	}
	return strings.Join(words, " ")
}

func TestEveryKindOfMeasurementIsRead(t *testing.T) {
	tests := []struct{ text, want string }{
		{
			text: "Dispatch + combine bandwidth: 43.21 GB/s, avg_t=500.00 us, min_t=480.00 us, max_t=5.3e2 us",
			want: "bandwidth=43.21 avg_time=500 min_time=480 max_time=530",
		},
		{
			text: "Dispatch  +  combine bandwidth:43 GB/s, avg_t=500 usUCX WARN another writer",
			want: "bandwidth=43 avg_time=500",
		},
		{
			text: "Dispatch bandwidth: 40 GB/s, avg_t=180 us | Combine bandwidth: 45 GB/s, avg_t=320 us",
			want: "dispatch_bandwidth=40 dispatch_time=180 combine_bandwidth=45 combine_time=320",
		},
		{
			text: "Dispatch bandwidth: 40 GB/s | Combine bandwidth: 45 GB/s",
			want: "dispatch_bandwidth=40 combine_bandwidth=45",
		},
		{
			text: "Dispatch send/recv time: 24 + 6 us | Combine send/recv time: 41 us",
			want: "dispatch_send_time=24 dispatch_recv_time=6 combine_total_time=41",
		},
		{
			text: "Dispatch send/recv time: 30 us | Combine send/recv time: 41 = 31 + 10 us",
			want: "dispatch_total_time=30 combine_send_time=31 combine_recv_time=10 combine_total_time=41",
		},
	}
	for _, test := range tests {
		s, err := parseSample(test.text)
		if got := spell(s.metrics); err != nil || got != test.want {
			t.Errorf("%s\ngives %s, %v\n want %s", test.text, got, err, test.want)
		}
	}
}

func TestFaultyMeasurementsAreToldFromOtherText(t *testing.T) {
	wants := map[string]error{
		"Dispatch + combine bandwidth: 43.2":                    errIncomplete,
		"Dispatch + combine bandwidth: fast GB/s, avg_t=500 us": errIncomplete,
		"Dispatch + combine bandwidth: nan GB/s, avg_t=5":       errIncomplete,
		"Dispatch + comb":       errIncomplete,
		"Dispatch bandUCX WARN": errIncomplete,

		"Dispatch + combine bandwidth: nan GB/s, avg_t=500 us": errNotFinite,
		"Dispatch + combine bandwidth: 43 GB/s, avg_t=-Inf us": errNotFinite,

		"Dispatch buffers are ready":        errNotSample,
		"about to time Dispatch bandwidth:": errNotSample,
		"connected":                         errNotSample,
	}
	for text, want := range wants {
		if _, err := parseSample(text); !errors.Is(err, want) {
			t.Errorf("%q gives %v, want %v", text, err, want)
		}
	}
}

func TestASampleGivesARunItsSettingsAndUnits(t *testing.T) {
	s, err := parseSample(" num_tokens=128, return_recv_hook=True Dispatch + combine bandwidth: 43 GB/s, avg_t=500 us")
	if err != nil {
		t.Fatal(err)
	}
	s.rank = 3
	s.phase = noPhase

	var run record.Run
	s.addTo(&run)
	wantText(t, "config", spell(run.Config), "num_tokens=128 rank=3")
	wantText(t, "units", spell(run.Units), "bandwidth=GB/s avg_time=us")
	wantText(t, "axis", run.Axis, "rank")
}

func TestATotalIsGradedOnlyWithoutItsParts(t *testing.T) {
	s, err := parseSample("Dispatch send/recv time: 30 us | Combine send/recv time: 41 = 31 + 10 us")
	if err != nil {
		t.Fatal(err)
	}

	var run record.Run
	s.addTo(&run)
	if !slices.Equal(run.Ungraded, []string{"combine_total_time"}) {
		t.Errorf("the ungraded metrics are %q", run.Ungraded)
	}
}
