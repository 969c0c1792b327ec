package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// NoLimit is the high end of a range that has none. Its negative is the low end of one.
const NoLimit = math.MaxInt32

// Span words a range of numbers, to follow "want a number".
func Span(low, high float64) string {
	switch {
	case low <= -NoLimit:
		return "of ordinary size"
	case high >= NoLimit:
		return fmt.Sprintf("of at least %g", low)
	}
	return fmt.Sprintf("from %g to %g", low, high)
}

// Int is a flag that takes a whole number from low to high.
func Int(into *int, names, usage string, low, high int) Flag {
	shownDefault := ""
	if *into > 0 {
		shownDefault = strconv.Itoa(*into)
	}

	return Func(names, usage, shownDefault, func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < low || n > high {
			return fmt.Errorf("want a whole number %s", Span(float64(low), float64(high)))
		}
		*into = n
		return nil
	})
}

// Float is a flag that takes a number from low to high.
func Float(into *float64, names, usage string, low, high float64) Flag {
	return floatWithSuffix(into, names, usage, "", low, high)
}

// Percent is a flag that takes a number from low to high, with or without a percent sign.
func Percent(into *float64, names, usage string, low, high float64) Flag {
	return floatWithSuffix(into, names, usage, "%", low, high)
}

// floatWithSuffix is a flag whose number may be followed by the suffix.
func floatWithSuffix(into *float64, names, usage, suffix string, low, high float64) Flag {
	shownDefault := ""
	if *into != 0 && !math.IsNaN(*into) {
		shownDefault = record.Number(*into).String()
	}

	return Func(names, usage, shownDefault, func(text string) error {
		x, isNumber := parse.Number(strings.TrimSuffix(text, suffix))
		inRange := x >= low && x <= high
		if !isNumber || !inRange {
			return fmt.Errorf("want a number %s", Span(low, high))
		}
		*into = x
		return nil
	})
}

// Duration is a flag that takes a length of time, or a number of seconds.
func Duration(into *time.Duration, names, usage string) Flag {
	return Func(names, usage, "", func(text string) error {
		if _, isNumber := parse.Number(text); isNumber {
			text += "s"
		}

		duration, err := parse.Duration(text)
		if err != nil {
			return err
		}
		if duration < 0 {
			return errors.New("it is negative")
		}
		*into = duration
		return nil
	})
}

// Sizes in bytes.
const (
	kibibyte = 1 << 10
	mebibyte = 1 << 20
	gibibyte = 1 << 30

	// tooManyBytes leaves room to add to a size without overflow.
	tooManyBytes = 1 << 60
)

// Size is a flag that takes a number of bytes, such as 512MiB.
func Size(into *int64, names, usage string) Flag {
	shownDefault := fmt.Sprintf("%dMiB", *into/mebibyte)
	if *into >= gibibyte {
		shownDefault = fmt.Sprintf("%dGiB", *into/gibibyte)
	}

	return Func(names, usage, shownDefault, func(text string) error {
		size, ok := parseSize(text)
		inRange := size >= kibibyte && size < tooManyBytes
		if !ok || !inRange {
			return errors.New("want a size of at least 1KiB, such as 512MiB or 2GiB")
		}
		*into = int64(size)
		return nil
	})
}

// parseSize returns the bytes in a size such as 4096, 2MB or 2MiB. A lone letter, as in 2M, is the binary unit.
func parseSize(text string) (size float64, ok bool) {
	digits := strings.TrimRight(text, "BGKMTik")
	x, ok := parse.Number(digits)
	if !ok {
		return 0, false
	}

	unitName := text[len(digits):]
	switch {
	case unitName == "":
		unitName = "B"
	case !strings.HasSuffix(unitName, "B"):
		unitName = strings.ToUpper(unitName) + "iB"
	}
	return unit.Convert(x, unitName, "B")
}
