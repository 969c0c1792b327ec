package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bx/pkg/internal/base/phrase"
	"bx/pkg/record"
)

// String is a flag that takes any text but the empty one, which is most often a shell variable that was not set.
func String(into *string, names, usage string) Flag {
	return Func(names, usage, *into, func(text string) error {
		if text == "" {
			return errors.New("it is empty")
		}
		*into = text
		return nil
	})
}

// Choice is a flag that takes one of the given words.
func Choice(into *string, names, usage string, choices ...string) Flag {
	return Func(names, usage, *into, func(text string) error {
		if !slices.Contains(choices, text) {
			return fmt.Errorf("want one of %s%s", strings.Join(choices, ", "), phrase.Suggest(text, choices))
		}
		*into = text
		return nil
	})
}

// List is a flag that takes names with commas between them, and may be repeated.
func List(into *[]string, names, usage string) Flag {
	return Func(names, usage, "", func(text string) error {
		for item := range strings.SplitSeq(text, ",") {
			item = strings.TrimSpace(item)
			if item == "" {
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

// Settings is a flag that takes KEY=VALUE, and may be repeated.
func Settings(into *record.Fields, names, usage string) Flag {
	return Func(names, usage, "", func(text string) error {
		key, valueText, _ := strings.Cut(text, "=")
		value := record.Infer(valueText)
		if key == "" || value.Absent() {
			return errors.New("want KEY=VALUE")
		}
		into.Set(key, value)
		return nil
	})
}
