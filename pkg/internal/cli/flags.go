package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	urfave "github.com/urfave/cli/v2"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/unit"
	"bx/pkg/record"
)

// A Flag is a command-line option. The functions that make one take its names
// as "long" or "long,s", and a usage in which backquotes mark the value's name.
type Flag = urfave.Flag

// Bool is a flag without a value.
func Bool(into *bool, names, usage string) Flag {
	all := strings.Split(names, ",")
	return &urfave.BoolFlag{Name: all[0], Aliases: all[1:], Usage: usage, Destination: into}
}

// A setter parses a flag's value each time that it is given.
type setter struct {
	set func(string) error
	// last stops a second call for one use: the parser repeats a value for each alias.
	last string
}

func (s *setter) String() string { return s.last }

func (s *setter) Set(text string) error {
	if text == s.last && text != "" {
		return nil
	}
	s.last = text
	return s.set(text)
}

// Func is a flag whose value set parses. shown is the default for the help, if any.
func Func(names, usage, shown string, set func(string) error) Flag {
	all := strings.Split(names, ",")
	return &urfave.GenericFlag{Name: all[0], Aliases: all[1:], Usage: usage, DefaultText: shown, Value: &setter{set: set}}
}

// String is a flag that takes any text but the empty one.
func String(into *string, names, usage string) Flag {
	return Func(names, usage, *into, func(text string) error {
		if *into = text; text == "" {
			return errors.New("it is empty")
		}
		return nil
	})
}

// Choice is a flag that takes one of the given words.
func Choice(into *string, names, usage string, choices ...string) Flag {
	return Func(names, usage, *into, func(text string) error {
		if *into = text; !slices.Contains(choices, text) {
			return fmt.Errorf("want one of %s%s", strings.Join(choices, ", "), phrase.Suggest(text, choices))
		}
		return nil
	})
}

// List is a flag that takes names with commas between them, and may be repeated.
func List(into *[]string, names, usage string) Flag {
	return Func(names, usage, "", func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			if item = strings.TrimSpace(item); item == "" {
				return errors.New("a name is empty")
			}
			*into = append(*into, item)
		}
		return nil
	})
}

// Each is a flag that may be repeated, and whose values may hold commas.
func Each(into *[]string, names, usage string) Flag {
	return Func(names, usage, "", func(text string) error {
		*into = append(*into, text)
		return nil
	})
}

// Settings is a flag that takes key=value, and may be repeated.
func Settings(into *record.Fields, names, usage string) Flag {
	return Func(names, usage, "", func(text string) error {
		key, value, _ := strings.Cut(text, "=")
		if key == "" || record.Infer(value).Absent() {
			return errors.New("want KEY=VALUE")
		}
		into.Set(key, record.Infer(value))
		return nil
	})
}

// Int is a flag that takes a whole number from low to high.
func Int(into *int, names, usage string, low, high int) Flag {
	shown := ""
	if *into > 0 {
		shown = strconv.Itoa(*into)
	}
	return Func(names, usage, shown, func(text string) (err error) {
		if *into, err = strconv.Atoi(text); err != nil || *into < low || *into > high {
			return fmt.Errorf("want a whole number %s", Span(float64(low), float64(high)))
		}
		return nil
	})
}

// Float is a flag that takes a number from low to high.
func Float(into *float64, names, usage string, low, high float64) Flag {
	return number(into, names, usage, "", low, high)
}

// Percent is a flag that takes a number from low to high, with or without a percent sign.
func Percent(into *float64, names, usage string, low, high float64) Flag {
	return number(into, names, usage, "%", low, high)
}

// number is a flag whose value may be followed by the suffix.
func number(into *float64, names, usage, suffix string, low, high float64) Flag {
	shown := ""
	if *into != 0 && !math.IsNaN(*into) {
		shown = record.Number(*into).String()
	}
	return Func(names, usage, shown, func(text string) error {
		text = strings.TrimSuffix(text, suffix)
		if *into, _ = parse.Number(text); !(*into >= low && *into <= high) {
			return fmt.Errorf("want a number %s", Span(low, high))
		}
		return nil
	})
}

// Duration is a flag that takes a length of time, or a number of seconds.
func Duration(into *time.Duration, names, usage string) Flag {
	return Func(names, usage, "", func(text string) (err error) {
		if _, isNumber := parse.Number(text); isNumber {
			text += "s"
		}
		if *into, err = parse.Duration(text); err == nil && *into < 0 {
			return errors.New("it is negative")
		}
		return err
	})
}

// NoLimit is the high end of a range that has none.
const NoLimit = math.MaxInt32

// Span words a range of numbers.
func Span(low, high float64) string {
	if low <= -NoLimit {
		return "of ordinary size"
	}
	if high >= NoLimit {
		return fmt.Sprintf("of at least %g", low)
	}
	return fmt.Sprintf("from %g to %g", low, high)
}

// Size is a flag that takes a number of bytes, such as 512MiB.
func Size(into *int64, names, usage string) Flag {
	shown := fmt.Sprintf("%dMiB", *into>>20)
	if *into >= 1<<30 {
		shown = fmt.Sprintf("%dGiB", *into>>30)
	}
	return Func(names, usage, shown, func(text string) error {
		digits := strings.TrimRight(text, "BGKMTik")
		suffix := text[len(digits):]
		if !strings.HasSuffix(suffix, "B") {
			suffix = strings.TrimPrefix(strings.ToUpper(suffix)+"iB", "i")
		}
		x, _ := parse.Number(digits)
		size, ok := unit.Convert(x, suffix, "B")
		if *into = int64(size); !ok || !(size >= 1024 && size < 1<<60) {
			return errors.New("want a size of at least 1KiB, such as 512MiB or 2GiB")
		}
		return nil
	})
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

func flagNames(flags []Flag) []string {
	var names []string
	for _, flag := range flags {
		for _, name := range flag.Names() {
			names = append(names, dashed(name))
		}
	}
	return names
}
