package parse

import (
	"math"
	"time"
)

var timeLayouts = [...]string{
	time.RFC3339Nano, "2006-01-02T15:04:05.999999999", "2006-01-02T15:04:05.999999999Z0700", "2006-01-02T15:04:05.999999999Z07",
	"2006-01-02T15:04:05.999999999 Z07:00", "2006-01-02T15:04:05.999999999 -0700", "2006-01-02T15:04:05.999999999 MST",
	"2006-01-02T15:04", "2006-01-02", "2006/01/02T15:04:05.999999999", "2006/01/02",
	"20060102-150405", "20060102T150405Z", "2006-01-02_15-04-05",
}

// Time reads a time stamp that has its year first. Without a zone it is taken as UTC.
func Time(text string) (time.Time, bool) {
	if len(text) < 10 || text[0] < '1' || text[0] > '2' || text[4] != '-' && text[4] != '/' && text[8] != '-' && text[8] != 'T' {
		return time.Time{}, false
	}
	if len(text) > 10 && text[10] == ' ' {
		text = text[:10] + "T" + text[11:]
	}
	for _, layout := range timeLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// Epoch reads seconds, or thousandths, millionths or billionths of one, since
// 1970, if that gives a time between 2001 and 2100.
func Epoch(x float64) (time.Time, bool) {
	for _, perSecond := range [...]float64{1, 1e3, 1e6, 1e9} {
		if seconds := x / perSecond; seconds >= 1e9 && seconds < 4.1e9 {
			return time.UnixMicro(int64(math.Round(x * (1e6 / perSecond)))), true
		}
	}
	return time.Time{}, false
}

// Stamp gives a time as records hold it.
func Stamp(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }
