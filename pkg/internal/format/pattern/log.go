package pattern

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/phrase"
	"bx/pkg/internal/base/settings"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// formatName is the format of the runs.
const formatName = "match"

// A log is what the patterns have found in one file so far.
type log struct {
	*reader
	in *scan.Input

	// current holds the latest value of each setting. It holds for the matches that follow.
	current record.Fields
	// seen holds the different values of each setting, up to two.
	seen record.Map[[]string]
	// isMetric remembers what each group's first value showed it to be.
	isMetric map[string]bool
	units    map[string]string

	// series are in the order in which their settings first came, and byConfig finds them.
	series   []*series
	byConfig map[string]*series
}

// A series is the values of each metric under one combination of settings.
type series struct {
	config record.Fields
	values record.Map[[]float64]
}

// read reads one file.
func (r *reader) read(in *scan.Input) error {
	in.Format = formatName
	if in.Head().IsBinary() {
		return scan.NotResult("it is not text")
	}

	l := &log{
		reader:   r,
		in:       in,
		isMetric: map[string]bool{},
		units:    map[string]string{},
		byConfig: map[string]*series{},
	}
	if err := source.Blocks(in.Content, in.File.Limits, l.readBlock); err != nil {
		return err
	}
	if len(l.series) == 0 {
		return scan.NotResult("no line of it gives --match a number")
	}

	for _, s := range l.completedSeries() {
		l.emit(s)
	}
	return nil
}

func (l *log) readBlock(block []byte, firstLine int) error {
	// A colour code may stand inside a literal, and hide it from the quick search.
	var options source.LineOptions
	if bytes.IndexByte(block, '\x1b') < 0 {
		options.Holding = l.needles
	}

	return source.ReadLines(bytes.NewReader(block), l.in.File.Limits, options, func(line source.Line) error {
		line.Number += firstLine - 1
		l.readLine(line)
		return nil
	})
}

func (l *log) readLine(line source.Line) {
	for _, p := range l.patterns {
		if !strings.Contains(line.Text, p.literal) {
			continue
		}
		for _, bounds := range p.expression.FindAllStringSubmatchIndex(line.Text, -1) {
			l.addMatch(p.groups, match{line: line, bounds: bounds})
		}
	}
}

// A match is one place in a line that a pattern fits.
type match struct {
	line source.Line
	// bounds holds the start and the end of the whole match, and then of each group.
	bounds []int
}

// text is "" for a group that took no part in the match.
func (m match) text(g group) string {
	start := m.bounds[2*g.index]
	if start < 0 {
		return ""
	}
	return strings.TrimSpace(m.line.Text[start:m.bounds[2*g.index+1]])
}

// These match what may follow the digits of a number as a part of it.
var (
	restOfDecimal = regexp.MustCompile(`^[eE][-+]?\d+`)
	restOfInteger = regexp.MustCompile(`^(?:(?:[.,]\d+)+(?:[eE][-+]?\d+)?|[eE][-+]?\d+)`)
)

// restOfNumber returns the end of a number within which the pattern stops, as [0-9.]+ does in 1.5e-3, or "".
func (m match) restOfNumber(g group) string {
	end := m.bounds[2*g.index+1]
	if end != m.bounds[1] || !unicode.IsDigit(rune(m.line.Text[end-1])) {
		return ""
	}

	if strings.Contains(m.text(g), ".") {
		return restOfDecimal.FindString(m.line.Text[end:])
	}
	return restOfInteger.FindString(m.line.Text[end:])
}

// addMatch takes the settings of a match first, since they hold for its own metrics too.
func (l *log) addMatch(groups []group, m match) {
	var metrics []group
	for _, g := range groups {
		text := m.text(g)
		switch {
		case text == "":
		case l.holdsMetric(g, text):
			metrics = append(metrics, g)
		default:
			l.set(g.name, strings.Clone(text))
		}
	}

	for _, g := range metrics {
		text := m.text(g)
		if rest := m.restOfNumber(g); rest != "" {
			const message = "the pattern takes only %.60q of %.60q for %s; make it match the whole number"
			l.in.Problem(m.line.Number, message, text, text+rest, g.name)
			continue
		}

		value, isNumber := readNumber(text)
		if !isNumber {
			const message = "%s is %.60q, not a finite number; if it is a setting, give --config %s"
			l.in.Problem(m.line.Number, message, g.name, text, phrase.ShellWord(g.written))
			continue
		}

		values := &l.currentSeries().values
		values.Set(g.name, append(values.Get(g.name), value))
		l.units[g.name] = g.unit
	}
}

var (
	// numberLike matches what is meant as a number, whether or not it can be read as one.
	numberLike    = regexp.MustCompile(`(?i)^[-+]?(?:nan|inf(?:inity)?|[\d.,]*\d[\d.,]*(?:e[-+]?\d+)?)$`)
	withThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$`)
)

// holdsMetric reports whether a group is a metric. Its first value decides, unless the user has.
func (l *log) holdsMetric(g group, text string) bool {
	isMetric, known := l.isMetric[g.name]
	if !known {
		isVersion := strings.Count(strings.TrimRight(text, "."), ".") > 1
		isMetric = !g.isSetting && numberLike.MatchString(text) && !isVersion
		l.isMetric[g.name] = isMetric
	}
	return isMetric
}

// readNumber allows commas between thousands, and the punctuation that a pattern such as [\d.,]+ takes in after it.
func readNumber(text string) (float64, bool) {
	text = strings.TrimRight(text, ".,")
	if strings.Contains(text, ",") && withThousands.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	return parse.Number(text)
}

func (l *log) set(key, text string) {
	l.current.Set(key, record.Infer(text))
	if seen := l.seen.Get(key); len(seen) < 2 && !slices.Contains(seen, text) {
		l.seen.Set(key, append(seen, text))
	}
}

func (l *log) currentSeries() *series {
	key := settings.Key(l.current)
	s := l.byConfig[key]
	if s == nil {
		s = &series{config: slices.Clone(l.current)}
		l.byConfig[key] = s
		l.series = append(l.series, s)
	}
	return s
}

// completedSeries gives a setting that has one value in the file to the matches before it too,
// and joins the series that are then alike.
func (l *log) completedSeries() []*series {
	for _, s := range l.series {
		for _, setting := range l.seen {
			if len(setting.Value) == 1 {
				s.config.Set(setting.Key, l.current.Get(setting.Key))
			}
		}
	}

	alike := lists.Partition(l.series, func(s *series) string { return settings.Key(s.config) })
	return lists.Map(alike, func(parts []*series) *series {
		joined := parts[0]
		for _, part := range parts[1:] {
			for _, metric := range part.values {
				joined.values.Set(metric.Key, append(joined.values.Get(metric.Key), metric.Value...))
			}
		}
		return joined
	})
}

func (l *log) emit(s *series) {
	run := l.in.NewDraft()
	run.Config = s.config
	run.InOrder = true

	for _, metric := range s.values {
		if len(metric.Value) <= l.skip {
			l.in.Problem(0, "--skip %d leaves no value of %s, which has %d", l.skip, metric.Key, len(metric.Value))
			continue
		}
		run.AddRepeats(metric.Key, metric.Value[l.skip:], l.units[metric.Key])
	}
	if run.HasAnyMetric() {
		l.in.EmitDraft(run)
	}
}
