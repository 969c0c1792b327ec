package parse

import (
	"math"
	"time"
)

// timeLayouts are tried in this order. A space after the date has become a T by then.
var timeLayouts = [...]string{
	time.RFC3339Nano,
	"2006-01-02T15:04:05.999999999",
	"2006-01-02T15:04:05.999999999Z0700",
	"2006-01-02T15:04:05.999999999Z07",
	"2006-01-02T15:04:05.999999999 Z07:00",
	"2006-01-02T15:04:05.999999999 -0700",
	"2006-01-02T15:04:05.999999999 MST",
	"2006-01-02T15:04",
	"2006-01-02",
	"2006/01/02T15:04:05.999999999",
	"2006/01/02",
	"20060102-150405",
	"20060102T150405Z",
	"2006-01-02_15-04-05",
}

// dateLength is the length of a date such as 2026-03-01, the shortest of the layouts.
const dateLength = len(time.DateOnly)

// Time reads a time stamp that has its year first. Without a zone it is taken as UTC.
func Time(text string) (time.Time, bool) {
	if !startsLikeDate(text) {
		return time.Time{}, false
	}

	if len(text) > dateLength && text[dateLength] == ' ' {
		text = text[:dateLength] + "T" + text[dateLength+1:]
	}
	for _, layout := range timeLayouts {
		// A failed try is slow, and only a bare date has its layout's very length.
		if len(text) == dateLength && len(layout) != dateLength {
			continue
		}
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// spokenLayouts are those of git, of the date command and of people, in which the day cannot be taken for the month.
var spokenLayouts = [...]string{
	"Mon Jan _2 15:04:05 2006 -0700",
	time.UnixDate,
	time.ANSIC,
	time.RFC1123Z,
	time.RFC1123,
	"Mon, _2 Jan 2006 15:04:05 -0700",
	"Jan _2 2006",
	"Jan _2, 2006",
	"January _2, 2006",
	"_2 Jan 2006",
	"_2 Jan 2006 15:04:05",
	"_2 January 2006",
	"_2-Jan-2006",
	"2.1.2006",
	"2.1.2006 15:04",
	"2.1.2006 15:04:05",
}

// SpokenTime reads a time stamp that names its month, or has dots between its day, month and year.
// It is slow, and a version could pass for such a date, so it is for text that is known to be a time.
func SpokenTime(text string) (time.Time, bool) {
	for _, layout := range spokenLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// HasNoWords reports whether text has only the characters of numbers and of time stamps such as 2026-03-01T10:00:00Z.
func HasNoWords(text string) bool {
	for i := range len(text) {
		// The signs and the digits stand together in ASCII, from the plus to the colon.
		c := text[i]
		if (c < '+' || c > ':') && c != 'T' && c != 'Z' {
			return false
		}
	}
	return true
}

// startsLikeDate is a cheap test that spares most text a try of every layout.
func startsLikeDate(text string) bool {
	if len(text) < dateLength || (text[0] != '1' && text[0] != '2') {
		return false
	}

	afterYear := text[len("2006")]
	afterCompactDate := text[len("20060102")]
	return afterYear == '-' || afterYear == '/' || afterCompactDate == '-' || afterCompactDate == 'T'
}

// Between these counts of seconds since 1970, which fall in 2001 and 2099, a number
// is taken for a time. The range is narrow enough to fit only one unit.
const (
	earliestEpoch = 1e9
	latestEpoch   = 4.1e9
)

// Epoch reads seconds, or thousandths, millionths or billionths of one, since
// 1970, if that gives a time between 2001 and 2100. It keeps microseconds.
func Epoch(x float64) (time.Time, bool) {
	for _, perSecond := range [...]float64{1, 1e3, 1e6, 1e9} {
		seconds := x / perSecond
		if seconds >= earliestEpoch && seconds < latestEpoch {
			microseconds := math.Round(x * (1e6 / perSecond))
			return time.UnixMicro(int64(microseconds)), true
		}
	}
	return time.Time{}, false
}

// Stamp gives a time as records hold it: RFC 3339, in UTC.
func Stamp(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }
