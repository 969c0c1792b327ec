// Package parse reads lengths of time as Go spells them, and as Python's pytimeparse does.
package parse

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
)

func term(name, units string) string {
	return `(?:(?P<` + name + `>[\d.]+)\s*(?:` + units + `)\s*[,/]?\s*)?`
}

var (
	weeksAndDays = term("w", "weeks?|wks?|w") + term("d", "days?|dys?|d")
	seconds      = `:(?P<s>\d{2}(?:\.\d+)?)`
	spellings    = []*regexp.Regexp{
		regexp.MustCompile(`^` + weeksAndDays + term("h", "hours?|hrs?|h") + term("m", "minutes?|mins?|m") + term("s", "seconds?|secs?|s") + `$`),
		regexp.MustCompile(`^(?P<m>\d{1,2})?` + seconds + `$`),
		regexp.MustCompile(`^` + weeksAndDays + `(?P<h>\d+):(?P<m>\d{2})` + seconds + `$`),
		regexp.MustCompile(`^(?P<d>\d+):(?P<h>\d{2}):(?P<m>\d{2})` + seconds + `$`),
	}
	secondsIn = map[string]float64{"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
)

// Duration reads a duration such as "1m30s", "90 seconds", "1:30" or "500ms".
// Where both spellings fit, it gives what pytimeparse does.
func Duration(text string) (time.Duration, error) {
	body, sign := strings.ToLower(strings.TrimSpace(text)), 1.0
	if rest, negative := strings.CutPrefix(body, "-"); negative {
		body, sign = rest, -1
	}
	body = strings.TrimSpace(strings.TrimPrefix(body, "+"))
	for _, spelling := range spellings {
		if parts := spelling.FindStringSubmatch(body); parts != nil && body != "" {
			if total := sum(spelling, parts); math.Abs(total) < 9e9 {
				return time.Duration(math.Round(sign*total*1e6)) * time.Microsecond, nil
			}
		}
	}
	if d, err := time.ParseDuration(strings.TrimSpace(text)); err == nil {
		return d, nil
	}
	return 0, fmt.Errorf("%q is not a duration such as 30s, 1m30s, 500ms or 1:30", text)
}

func sum(spelling *regexp.Regexp, parts []string) float64 {
	var larger, secs float64
	fractional := false
	for i, name := range spelling.SubexpNames() {
		if x, _ := Number(parts[i]); name == "s" && parts[i] != "" {
			secs, fractional = x, strings.Contains(parts[i], ".")
		} else if name != "" && parts[i] != "" {
			larger += x * secondsIn[name]
		}
	}
	// pytimeparse cuts the larger units to whole seconds unless the seconds have a point.
	if !fractional {
		larger = math.Trunc(larger)
	}
	return larger + secs
}
