package plain

import (
	"fmt"
	"strings"

	"bx/pkg/internal/base/parse"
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
	// The rest count only beside another field. badResponses are failures of one kind, such as timeouts.
	badResponses
	// sentMessages and receivedMessages count only as a pair.
	sentMessages
	receivedMessages
	counters
)

// isOutcome reports whether a field counts the requests that succeeded, or those that failed.
func (c counter) isOutcome() bool { return c == goodRequests || c == badRequests }

// standsAlone reports whether a field's name is enough to show that it counts requests.
func (c counter) standsAlone() bool { return c == allRequests || c.isOutcome() }

const (
	countPrefix  = `(?:(?:num|n|total|number_of|#)_)?`
	countSuffix  = `(?:_(?:count|total))?`
	requestWords = `(?:requests?|reqs|queries|operations|ops|transactions)`
	goodWords    = `(?:successful|success|successes|succeeded|completed|ok|passed)`
	badWords     = `(?:failed|failures?|fails|errors?|errored|ko)`

	badResponseWords = `(?:timeouts|timed_?out_requests|non_?2xx(?:_(?:or_)?3xx)?(?:_responses)?|(?:http_)?5xx|` +
		`(?:http|socket|connect|connection|timeout)_errors)`
	messageWords = `(?:requests|reqs|responses|replies|messages|msgs|packets)`
)

var (
	allName  = wholeName(countPrefix + `(?:requests|reqs)` + countSuffix + `|request_count|total_` + requestWords)
	goodName = countOf(goodWords)
	badName  = countOf(badWords)

	badResponseName = countOf(badResponseWords)
	sentName        = messageCountOf(`(?:sent|transmitted)`)
	receivedName    = messageCountOf(`(?:received|recv)`)
)

// countOf matches names such as "failed", "num_failed_requests" and "requests_failed_total".
func countOf(words string) parse.Pattern {
	return wholeName(countPrefix + `(?:` + requestWords + `_)?` + words + `(?:_` + requestWords + `)?` + countSuffix)
}

// messageCountOf matches names such as "sent" and "packets_sent".
func messageCountOf(words string) parse.Pattern {
	return wholeName(countPrefix + `(?:` + messageWords + `_)?` + words + `(?:_` + messageWords + `)?` + countSuffix)
}

// ownEndingsOf is endingsOf for what must be the run's own. In "cache.errors", what is counted is the cache's.
func ownEndingsOf(name string) []string {
	endings := endingsOf(name)
	path := strings.Split(name, ".")
	if len(path) > 1 && !resultPartName().MatchString(snakeCase(path[len(path)-2])) {
		return endings[:1]
	}
	return endings
}

func counterOf(name string) counter {
	for _, ending := range ownEndingsOf(name) {
		switch {
		case ending == "error":
			// This is the size of an error more often than a count.
			return noCounter
		case allName().MatchString(ending):
			return allRequests
		case goodName().MatchString(ending):
			return goodRequests
		case badName().MatchString(ending):
			return badRequests
		case badResponseName().MatchString(ending):
			return badResponses
		case sentName().MatchString(ending):
			return sentMessages
		case receivedName().MatchString(ending):
			return receivedMessages
		}
	}
	return noCounter
}

// holdsCounts reports whether a row counts its requests, so that "failed: 1" is one of many.
func (c *Converter) holdsCounts(row []Cell) bool {
	for i := range row {
		if row[i].IsNumber && row[i].Number > 1 && c.fieldAt(i, row[i].Key).counter.standsAlone() {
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

// A tally holds what the fields of one row count.
type tally struct {
	counts [counters]int
	found  [counters]bool
}

func (t *tally) add(kind counter, n int) {
	t.counts[kind] = max(t.counts[kind], n)
	t.found[kind] = true
}

func (c *Converter) tallyOf(row []Cell) tally {
	var t tally
	for i := range row {
		f := c.fieldAt(i, row[i].Key)
		n := row[i].Number
		isCount := row[i].IsNumber && n >= 0 && n < maxExactInteger && !isFraction(n)
		if isCount && f.counter != noCounter && f.heldMetric {
			t.add(f.counter, int(n))
		}
		if f.outcome == listStyle && strings.HasPrefix(row[i].Text, "[") && !isSampleList(row[i].Text) {
			t.add(badRequests, countErrors(row[i].Text))
		}
	}
	return t
}

// totals returns the requests and the errors. One field's failures may include another's, so they are not added up.
func (t *tally) totals() (requests, errors int) {
	all := t.counts[allRequests]
	good := t.counts[goodRequests]
	bad := t.counts[badRequests]
	worst := max(bad, t.counts[badResponses])
	lost := t.counts[sentMessages] - t.counts[receivedMessages]

	switch {
	case t.found[allRequests] && t.found[goodRequests] && !t.found[badRequests]:
		return all, max(worst, all-good)
	case t.found[allRequests]:
		return all, worst
	case t.found[goodRequests] && (t.found[badRequests] || t.found[badResponses]):
		return good + worst, worst
	case t.found[sentMessages] && t.found[receivedMessages] && lost >= 0:
		return t.counts[sentMessages], max(worst, lost)
	}
	return 0, bad
}

// addCounts sets a run's requests and errors. The fields that give them remain metrics.
func (c *Converter) addCounts(run *record.Run, row []Cell) {
	t := c.tallyOf(row)
	run.Requests, run.Errors = t.totals()

	// A count of the failures is more exact than their share.
	if run.Requests == 0 || !t.found[badRequests] {
		c.addShares(run, row)
	}

	if run.Requests > 0 && run.Errors == run.Requests {
		fail(run, fmt.Sprintf("%d of %d requests failed", run.Errors, run.Requests))
	}
}
