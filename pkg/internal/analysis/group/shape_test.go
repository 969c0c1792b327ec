package group

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/record"
)

func TestValuesKeepTheirRowsWhenTheMetricsChange(t *testing.T) {
	groups := groupsOf(t, Options{},
		`"metrics":{"a":1,"b":10}`,
		`"metrics":{"a":2,"b":20}`,
		`"metrics":{"a":3,"b":30}`,
		`"metrics":{"b":40}`,
		`"metrics":{"b":50}`,
		`"metrics":{"a":6,"b":60}`,
		`"metrics":{"a":7,"b":70}`,
		`"metrics":{"b":80,"a":8}`,
		`"metrics":{"b":90,"a":9}`,
	)
	wantOutlines(t, groups, `all runs {"a":[1,2,3,null,null,6,7,8,9],"b":[10,20,30,40,50,60,70,80,90]}`)
}

func TestAChangeOfUnitIsNoticedAmongLikeRows(t *testing.T) {
	groups := groupsOf(t, Options{},
		`"metrics":{"t":1},"units":{"t":"s"}`,
		`"metrics":{"t":2},"units":{"t":"s"}`,
		`"metrics":{"t":3000},"units":{"t":"ms"}`,
		`"metrics":{"t":4000},"units":{"t":"ms"}`,
		`"metrics":{"t":5},"units":{"t":"s"}`,
	)
	wantOutlines(t, groups, `all runs {"t":[1,2,3,4,5]}`)
}

func TestGroupsThatWouldBeNearlyEmptyAreRefused(t *testing.T) {
	g := New(Options{})
	for i := range 100_000 {
		// Most rows have one metric, so that the test needs little memory.
		name := fmt.Sprint("m", min(i, 1000))
		g.Add(&record.Run{Inferred: true, Metrics: record.Map[float64]{{Key: name, Value: 1}}})
	}

	_, err := g.Groups()
	if err == nil || !strings.Contains(err.Error(), "the first 20001 runs have 1001 metrics between them") {
		t.Errorf("got %v", err)
	}
}
