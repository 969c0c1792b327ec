package parse

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Duration reads a length of time as Go spells it, or as Python's pytimeparse does:
// "1m30s", "90 seconds", "1:30" or "500ms". Where both spellings fit, it gives what
// pytimeparse does, so that a load test's settings mean what they meant to that test.
func Duration(text string) (time.Duration, error) {
	trimmed := strings.TrimSpace(text)
	if d, ok := pythonDuration(trimmed); ok {
		return d, nil
	}
	if d, err := time.ParseDuration(trimmed); err == nil {
		return d, nil
	}
	return 0, fmt.Errorf("%q is not a duration such as 30s, 1m30s, 500ms or 1:30", text)
}

// In the patterns of pytimeparse's spellings, each number is a group named for its unit.
var secondsPerUnit = map[string]float64{"w": 7 * 24 * 3600, "d": 24 * 3600, "h": 3600, "m": 60, "s": 1}

// These are the parts of the patterns.
var (
	weeksTerm   = optionalTerm("w", "weeks?|wks?|w")
	daysTerm    = optionalTerm("d", "days?|dys?|d")
	hoursTerm   = optionalTerm("h", "hours?|hrs?|h")
	minutesTerm = optionalTerm("m", "minutes?|mins?|m")
	secondsTerm = optionalTerm("s", "seconds?|secs?|s")
)

const clockSecondsTerm = `:(?P<s>\d{2}(?:\.\d+)?)`

var pythonSpellings = []Pattern{
	// 1 hour, 30 mins
	NewPattern(`^` + weeksTerm + daysTerm + hoursTerm + minutesTerm + secondsTerm + `$`),
	// 1:30, which is minutes and seconds
	NewPattern(`^(?P<m>\d{1,2})?` + clockSecondsTerm + `$`),
	// 2 days, 1:30:00
	NewPattern(`^` + weeksTerm + daysTerm + `(?P<h>\d+):(?P<m>\d{2})` + clockSecondsTerm + `$`),
	// 2:01:30:00, which starts with days
	NewPattern(`^(?P<d>\d+):(?P<h>\d{2}):(?P<m>\d{2})` + clockSecondsTerm + `$`),
}

// optionalTerm returns the pattern of a number with one of its unit's names, such as "2 days,".
func optionalTerm(unit, names string) string {
	return `(?:(?P<` + unit + `>[\d.]+)\s*(?:` + names + `)\s*[,/]?\s*)?`
}

// maxDurationSeconds is a little less than a time.Duration can hold.
const maxDurationSeconds = 9e9

// pythonDuration reads pytimeparse's spellings, to the nearest microsecond.
func pythonDuration(text string) (time.Duration, bool) {
	body, isNegative := strings.CutPrefix(strings.ToLower(text), "-")
	body = strings.TrimSpace(strings.TrimPrefix(body, "+"))
	if body == "" {
		return 0, false
	}

	for _, spelling := range pythonSpellings {
		seconds, ok := matchSeconds(spelling, body)
		if !ok {
			continue
		}

		if isNegative {
			seconds = -seconds
		}
		return time.Duration(math.Round(seconds*1e6)) * time.Microsecond, true
	}
	return 0, false
}

// matchSeconds returns the seconds that text stands for, if it has this spelling and is in range.
func matchSeconds(spelling Pattern, text string) (float64, bool) {
	groups := spelling().FindStringSubmatch(text)
	if groups == nil {
		return 0, false
	}

	var seconds, inLargerUnits float64
	secondsHavePoint := false
	for i, unit := range spelling().SubexpNames() {
		if unit == "" || groups[i] == "" {
			continue
		}

		count, ok := Number(groups[i])
		if !ok {
			return 0, false
		}
		if unit == "s" {
			seconds = count
			secondsHavePoint = strings.Contains(groups[i], ".")
		} else {
			inLargerUnits += count * secondsPerUnit[unit]
		}
	}

	// pytimeparse cuts the larger units to whole seconds unless the seconds have a point.
	if !secondsHavePoint {
		inLargerUnits = math.Trunc(inLargerUnits)
	}

	total := inLargerUnits + seconds
	return total, total < maxDurationSeconds
}
