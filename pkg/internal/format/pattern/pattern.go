// Package pattern reads any log by the user's regular expressions.
//
// It takes patterns with named groups, and gives a function that reads a file as
// one run for each combination of the settings that the patterns find in it. [New]
// compiles the patterns, and log.go reads a file with them.
package pattern

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/input/plain"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
)

// Options are the user's choices about reading by patterns.
type Options struct {
	// Patterns are regular expressions. The name of a group may end in a unit, as in "time (ms)".
	Patterns []string
	// Skip is how many of each metric's first values are left out, as a warm-up.
	Skip int
	// Settings name the groups that are settings although they hold numbers.
	Settings []string
	// Metrics hold "NAME (UNIT)=GROUP", or "GROUP (UNIT)", to rename a group or give it a unit.
	Metrics []string
}

// A group is one named group of a pattern.
type group struct {
	// index is its number in the expression.
	index int
	// written is its name in the pattern, and name that of its metric or setting.
	written, name string
	unit          string
	isSetting     bool
}

// A pattern is one compiled expression.
type pattern struct {
	expression *regexp.Regexp
	groups     []group
	// literal is a text that every match holds. Looking for it first spares most lines the expression.
	literal string
}

// A reader holds all that the files of a scan share. Nothing in it changes once it is made.
type reader struct {
	patterns []pattern
	skip     int
	// needles finds the lines that hold the patterns' literals. It is nil if some literal is too short for that.
	needles *source.Needles
}

// New returns the function that reads a file by the patterns.
func New(options Options) (scan.Func, error) {
	r := &reader{skip: options.Skip}
	for _, text := range options.Patterns {
		p, err := compile(text)
		if err != nil {
			return nil, fmt.Errorf("--match %s: %w", phrase.ShellWord(text), err)
		}
		r.patterns = append(r.patterns, p)
	}

	if err := r.describeGroups(options); err != nil {
		return nil, err
	}
	literals := lists.Map(r.patterns, func(p pattern) string { return p.literal })
	if source.CanBeNeedles(literals) {
		r.needles = source.NewNeedles(literals...)
	}
	return r.read, nil
}

// groupStart matches the opening of a named group, or an escaped character, which opens none.
var groupStart = regexp.MustCompile(`\\.|\(\?P?<([^=!>][^>]*)>`)

func compile(text string) (pattern, error) {
	// Go allows only letters and digits in a group's name, so each gets a stand-in.
	var names []string
	rewritten := groupStart.ReplaceAllStringFunc(text, func(opening string) string {
		name := groupStart.FindStringSubmatch(opening)[1]
		if name == "" {
			return opening
		}
		names = append(names, name)
		return fmt.Sprintf("(?P<g%d>", len(names))
	})

	expression, err := regexp.Compile(rewritten)
	if err != nil {
		return pattern{}, err
	}

	p := pattern{expression: expression, literal: longestLiteral(rewritten)}
	for i, name := range names {
		if index := expression.SubexpIndex(fmt.Sprint("g", i+1)); index > 0 {
			g := group{index: index}
			g.name, g.unit = splitUnit(name)
			g.written = g.name
			p.groups = append(p.groups, g)
		}
	}
	if len(p.groups) == 0 {
		return pattern{}, errors.New("it has no named group, such as (?P<time>[0-9.]+)")
	}
	return p, nil
}

var bracketedUnit = regexp.MustCompile(`^(.*\S)\s*[(\[](.+)[)\]]$`)

// splitUnit parts "speed (img/s)" into a name and a unit. The user chose the unit, so it need not be a known one.
func splitUnit(text string) (name, unitName string) {
	if parts := bracketedUnit.FindStringSubmatch(text); parts != nil {
		return parts[1], parts[2]
	}
	return plain.SplitUnit(text)
}

// longestLiteral returns the longest text that stands in every match of a valid expression, or "".
func longestLiteral(expression string) string {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return ""
	}
	return requiredText(tree)
}

func requiredText(node *syntax.Regexp) string {
	switch node.Op {
	case syntax.OpLiteral:
		if node.Flags&syntax.FoldCase == 0 {
			return string(node.Rune)
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return slices.MaxFunc(lists.Map(node.Sub, requiredText), func(a, b string) int { return len(a) - len(b) })
	}
	return ""
}

// describeGroups applies --config and --metric to the groups that they name.
func (r *reader) describeGroups(options Options) error {
	for _, name := range options.Settings {
		if err := r.changeGroups(name, func(g *group) { g.isSetting = true }); err != nil {
			return err
		}
	}

	for _, entry := range options.Metrics {
		heading, written, renames := strings.Cut(entry, "=")
		name, unitName := splitUnit(heading)
		if !renames {
			written = name
		}

		err := r.changeGroups(written, func(g *group) {
			g.name = name
			if unitName != "" {
				g.unit = unitName
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// changeGroups calls change with each group of a name. It is an error if there is none.
func (r *reader) changeGroups(written string, change func(*group)) error {
	var known []string
	for _, p := range r.patterns {
		for i := range p.groups {
			known = append(known, p.groups[i].written)
			if p.groups[i].written == written {
				change(&p.groups[i])
			}
		}
	}

	if !slices.Contains(known, written) {
		return phrase.Unknown("group", written, known)
	}
	return nil
}
