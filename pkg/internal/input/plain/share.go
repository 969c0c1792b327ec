package plain

import (
	"fmt"
	"math"

	"bx/pkg/internal/base/parse"
	"bx/pkg/record"
)

// This file reads the share of a run's requests that failed, from fields such as "error_rate" and "Success %".

// A share describes a field that holds such a share.
type share struct {
	ofSuccesses bool
	// isPercent is set by the field's name or unit, or by a value above 1.
	isPercent bool
	// hasGivenFraction says that a value has been read as a fraction, which as a percent would have meant otherwise.
	hasGivenFraction bool
	// namesRequests says that the name alone shows it to be no model's score.
	namesRequests bool
}

const shareWords = `(?:rate|ratio|fraction|share|pct|percent|percentage|%)`

var (
	badShareName  = shareOf(`(?:` + badWords + `|err|fail|timeouts?|` + badResponseWords + `)`)
	goodShareName = shareOf(goodWords)
	percentWord   = parse.NewPattern(`pct|percent|%`)
	requestWord   = anyWord(`requests?|reqs?|http`)

	// loadWord matches the names that only a load test has, and scoreWord those of a model's evaluation.
	loadWord  = anyWord(`requests?|reqs?|http|[rqt]ps|concurrency|vus|users|connections|url|endpoint|ttft`)
	speedWord = anyWord(`latency|throughput|response_time|p(?:50|9\d+)|9\d%`)
	scoreWord = anyWord(`accuracy|acc|loss|f1|precision|recall|auc|epochs?|reward|episodes?|model|dataset|` +
		`classifier|[wc]er|top_?[15]|tolerance`)
)

// shareOf matches names such as "error_rate", "failed_requests_pct" and "% errors".
func shareOf(words string) parse.Pattern {
	counted := `(?:http_)?(?:(?:req|` + requestWords + `)_)?` + words + `(?:_` + requestWords + `)?`
	return wholeName(counted + `(?:_?` + shareWords + `)+|` + shareWords + `_?` + counted)
}

// IsShareOfFailures reports whether a name, such as "error_rate", is that of the share of requests that failed.
func IsShareOfFailures(name string) bool {
	s := undeclaredField(name).share
	return s != nil && !s.ofSuccesses
}

// shareByName returns nil for a field that holds no share of requests.
func (f *field) shareByName() *share {
	if !f.mayMeasure() || (f.unit != "" && f.unit != "%") {
		return nil
	}

	for _, ending := range ownEndingsOf(f.name) {
		name := ending + f.unit
		isGood := goodShareName().MatchString(name)
		if isGood || badShareName().MatchString(name) {
			return &share{
				ofSuccesses:   isGood,
				isPercent:     percentWord().MatchString(name),
				namesRequests: requestWord().MatchString(name),
			}
		}
	}
	return nil
}

// note learns from a value whether the field holds percents.
func (s *share) note(x float64) { s.isPercent = s.isPercent || x > 1 }

// failed returns the fraction that failed, and false for a value that is no share.
func (s *share) failed(x float64) (float64, bool) {
	s.note(x)
	if s.isPercent {
		x /= 100
	} else if x > 0 {
		s.hasGivenFraction = true
	}
	if s.ofSuccesses {
		x = 1 - x
	}
	return x, x >= 0 && x <= 1
}

// A topic is what a field's name suggests that its record is about.
type topic int

const (
	noTopic topic = iota
	speedTopic
	scoreTopic
	loadTopic
)

func topicOf(name string) topic {
	words := snakeCase(name)
	switch {
	case loadWord().MatchString(words):
		return loadTopic
	case scoreWord().MatchString(words):
		return scoreTopic
	case speedWord().MatchString(words):
		return speedTopic
	}
	return noTopic
}

// isLoadTest tells a row whose "error_rate" is about requests from one in which it scores a model.
func (c *Converter) isLoadTest(row []Cell) bool {
	strongest := noTopic
	for i := range row {
		strongest = max(strongest, c.fieldAt(i, row[i].Key).topic)
	}
	return strongest == loadTopic || strongest == speedTopic
}

// largePercent is the share of failures beyond which the other requests' figures are no evidence.
const largePercent = 10

// addShares gives a run its errors from a share. If its requests are not counted, a large share is flagged.
func (c *Converter) addShares(run *record.Run, row []Cell) {
	for i := range row {
		f := c.fieldAt(i, row[i].Key)
		if f.share == nil || !row[i].IsNumber {
			continue
		}

		failed, isShare := f.share.failed(row[i].Number)
		isAboutRequests := f.share.namesRequests || c.isLoadTest(row)
		if isAboutRequests && f.share.isPercent && f.share.hasGivenFraction {
			c.LatePercent = f.name
		}

		switch {
		case !isShare || !isAboutRequests:
			continue
		case run.Requests > 0:
			run.Errors = max(run.Errors, int(math.Round(failed*float64(run.Requests))))
		case 100*failed > largePercent:
			const message = "%s says that over %d%% of the requests failed, and the metrics cover only the rest"
			flag := record.Flag{Type: record.FlagIncomplete, Message: fmt.Sprintf(message, f.name, largePercent)}
			run.Flags = append(run.Flags, flag)
		}
	}
}
