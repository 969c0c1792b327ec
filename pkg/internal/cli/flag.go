package cli

import (
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"
)

// A Flag is a command-line option. The functions that make one take its names as "long" or "long,s", and a usage in
// which backquotes mark the name that the help gives to the value. Most store the value in a variable, and show what
// that variable holds beforehand as the default.
type Flag = urfave.Flag

// Bool is a flag without a value.
func Bool(into *bool, names, usage string) Flag {
	all := strings.Split(names, ",")
	return &urfave.BoolFlag{Name: all[0], Aliases: all[1:], Usage: usage, Destination: into}
}

// Func is a flag whose value set parses. shownDefault is the default for the help, or "" for none.
// Every flag that takes a value is made by Func.
func Func(names, usage, shownDefault string, set func(string) error) Flag {
	all := strings.Split(names, ",")
	return &urfave.GenericFlag{
		Name:        all[0],
		Aliases:     all[1:],
		Usage:       usage,
		DefaultText: shownDefault,
		Value:       &flagValue{set: set, hasAliases: len(all) > 1},
	}
}

// A flagValue parses a flag's value each time that it is given.
type flagValue struct {
	set        func(string) error
	hasAliases bool
	// last is the latest text that was given, and err is what set made of it.
	last string
	err  error
}

// String returns the latest text that was given.
func (v *flagValue) String() string { return v.last }

// Set parses one value.
func (v *flagValue) Set(text string) error {
	// The parser gives the last value again for each of the flag's other names.
	if v.hasAliases && text == v.last && text != "" {
		return nil
	}

	v.last = text
	v.err = v.set(text)
	return v.err
}

// refusal returns the error with which a flag refused the text, or nil if it did not.
func refusal(flag Flag, text string) error {
	generic, ok := flag.(*urfave.GenericFlag)
	if !ok {
		return nil
	}

	value := generic.Value.(*flagValue)
	if value.last != text {
		return nil
	}
	return value.err
}

func needsValue(flag Flag) bool { return flag.(urfave.DocGenerationFlag).TakesValue() }

// findFlag returns the flag that has the name, or nil.
func findFlag(flags []Flag, name string) Flag {
	for _, flag := range flags {
		if slices.Contains(flag.Names(), name) {
			return flag
		}
	}
	return nil
}

// dashed spells a flag's name as it is typed: -o or --output.
func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// flagNames returns every name of the flags, with its dashes.
func flagNames(flags []Flag) []string {
	var names []string
	for _, flag := range flags {
		for _, name := range flag.Names() {
			names = append(names, dashed(name))
		}
	}
	return names
}

// describe gives a flag's spelling, such as "-o, --output FILE", and what it does.
func describe(flag Flag) (spelling, usage string) {
	names := flag.Names()
	spelling = dashed(names[0])
	for _, alias := range names[1:] {
		spelling = dashed(alias) + ", " + spelling
	}

	usage = flag.(urfave.DocGenerationFlag).GetUsage()
	before, rest, _ := strings.Cut(usage, "`")
	if valueName, after, ok := strings.Cut(rest, "`"); ok {
		spelling += " " + valueName
		usage = before + valueName + after
	}

	if generic, ok := flag.(*urfave.GenericFlag); ok && generic.DefaultText != "" {
		usage += " (default " + generic.DefaultText + ")"
	}
	return spelling, usage
}
