package plain

import (
	"fmt"
	"regexp"
	"strings"

	"bx/pkg/internal/input/jsondoc"
	"bx/pkg/record"
)

// A counter says which of a run's requests a field counts.
type counter int

const (
	noCounter counter = iota
	allRequests
	goodRequests
	badRequests
)

const (
	countPrefix  = `(?:(?:num|n|total|number_of|#)_)?`
	countSuffix  = `(?:_(?:count|total))?`
	requestWords = `(?:requests?|reqs|queries|operations|ops|transactions)`
	goodWords    = `(?:successful|success|successes|succeeded|completed|ok|passed)`
	badWords     = `(?:failed|failures?|fails|errors?|errored)`
)

var (
	allName  = wholeName(countPrefix + `(?:requests|reqs)` + countSuffix + `|request_count|total_` + requestWords)
	goodName = countOf(goodWords)
	badName  = countOf(badWords)
)

// countOf matches names such as "failed", "num_failed_requests" and "requests_failed_total".
func countOf(words string) *regexp.Regexp {
	return wholeName(countPrefix + `(?:` + requestWords + `_)?` + words + `(?:_` + requestWords + `)?` + countSuffix)
}

func counterOf(name string) counter {
	endings := endingsOf(name)

	// In "cache.errors", what is counted is the cache's, and not the run's.
	path := strings.Split(name, ".")
	if len(path) > 1 && !resultPartName.MatchString(snakeCase(path[len(path)-2])) {
		endings = endings[:1]
	}

	for _, ending := range endings {
		switch {
		case ending == "error":
			// This is the size of an error more often than a count.
			return noCounter
		case allName.MatchString(ending):
			return allRequests
		case goodName.MatchString(ending):
			return goodRequests
		case badName.MatchString(ending):
			return badRequests
		}
	}
	return noCounter
}

// holdsCounts reports whether a row counts its requests, so that "failed: 1" is one of many.
func (c *Converter) holdsCounts(row []Cell) bool {
	for i := range row {
		if row[i].IsNumber && row[i].Number > 1 && c.fieldAt(i, row[i].Key).counter != noCounter {
			return true
		}
	}
	return false
}

// countErrors counts the elements of a JSON list, less those that stand for a request without an error.
func countErrors(list string) int {
	count := 0
	for _, item := range jsondoc.Parse(list).Items() {
		if text := item.Text(); text != "" && text != "0" && text != "false" {
			count++
		}
	}
	return count
}

// addCounts sets a run's requests and errors. The fields that give them remain metrics.
func (c *Converter) addCounts(run *record.Run, row []Cell) {
	var counts [badRequests + 1]int
	var found [badRequests + 1]bool
	for i := range row {
		f := c.fieldAt(i, row[i].Key)
		n := row[i].Number
		isCount := row[i].IsNumber && n >= 0 && n < maxExactInteger && !isFraction(n)
		if isCount && f.counter != noCounter && f.heldMetric {
			counts[f.counter] = max(counts[f.counter], int(n))
			found[f.counter] = true
		}
		if f.outcome == listStyle && strings.HasPrefix(row[i].Text, "[") && !isSampleList(row[i].Text) {
			counts[badRequests] = max(counts[badRequests], countErrors(row[i].Text))
			found[badRequests] = true
		}
	}

	run.Requests = counts[allRequests]
	run.Errors = counts[badRequests]
	switch {
	case found[goodRequests] && found[badRequests] && !found[allRequests]:
		run.Requests = counts[goodRequests] + counts[badRequests]
	case found[goodRequests] && !found[badRequests]:
		run.Errors = max(0, run.Requests-counts[goodRequests])
	}

	if run.Requests > 0 && run.Errors == run.Requests && !run.Failed() {
		run.Status = record.StatusFailed
		run.Reason = fmt.Sprintf("%d of %d requests failed", run.Errors, run.Requests)
	}
}
