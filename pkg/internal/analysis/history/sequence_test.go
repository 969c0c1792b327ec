package history

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestNamesThatHaveAnOrder(t *testing.T) {
	for _, inOrder := range []string{
		"9 10 11",
		"build-9 build-10 build-100",
		"v1.9.0 v1.10 v1.10.1 v2.0",
		"1.9 1.10 1.11",
		"/tmp/x1/b9 /tmp/x1/b10",
		"2025-12-31 2026-01-01 2026-01-02",
		"nightly_20251231_ff nightly_20260101_aa",
		"2026-01-01T09:00:00Z 2026-01-01T10:00:00Z",
		"7-ffa1b2c 8-1234567 10-00a1b2c",
	} {
		names := strings.Fields(inOrder)
		slices.Reverse(names)
		ranks := rankInSequence(names)
		slices.Reverse(ranks)
		if ranks == nil || !slices.IsSorted(ranks) {
			t.Errorf("%s: the ranks are %v", inOrder, ranks)
		}
	}
}

func TestNamesThatHaveNoOrder(t *testing.T) {
	for _, names := range []string{
		"3f2a9c1 9b1c0de 12e4567",
		"1234567 7654321 a234567",
		"03/01/2026 10/02/2026",
		"03.01.2026 10.02.2026 01.03.2026",
		"13.01.26 10.02.26",
		"3-Mar 10-Feb",
		"mon tue wed",
		"1.2.0-rc1 1.2.0",
	} {
		if ranks := rankInSequence(strings.Fields(names)); ranks != nil {
			t.Errorf("%s: the ranks are %v", names, ranks)
		}
	}
}

func TestThePartOfAPathThatNamesItsPoint(t *testing.T) {
	for paths, want := range map[string]string{
		"n/2026-03-01/a.json n/2026-03-01/b.json n/2026-03-02/a.json":    "2026-03-01 2026-03-02",
		"n/2026/02/28/a.txt n/2026/03/01/a.txt":                          "2026-02-28 2026-03-01",
		"linux-2026-03-01.json mac-2026-03-01.json mac-2026-03-02.json":  "2026-03-01 2026-03-02",
		"tp1/build-7.json tp2/build-7.json tp2/build-8.json tp1/build-9": "build-7 build-8 build-9",
		"r.tgz!3f2a9c1/go.txt r.tgz!9b1c0de/go.txt":                      "3f2a9c1 9b1c0de",
		"old/a.json new/a.json":                                          "",
	} {
		names := slices.Compact(slices.Sorted(maps.Values(pointNames(strings.Fields(paths)))))
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s: the points are %q, want %q", paths, got, want)
		}
	}
}
