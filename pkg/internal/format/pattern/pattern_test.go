package pattern_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format/formattest"
	"bx/pkg/internal/format/pattern"
	"bx/pkg/internal/input/scan"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

type silence struct{}

func (silence) Problem(*record.Problem) {}
func (silence) Note(string)             {}
func (silence) Done(scan.FileOutcome)   {}

func recordsOf(t testing.TB, options pattern.Options, log io.Reader) (records []record.Record) {
	t.Helper()
	read, err := pattern.New(options)
	if err != nil {
		t.Fatal(err)
	}

	files := slices.Values([]*source.File{source.Pipe("log", log, source.DefaultLimits())})
	keep := func(rec record.Record) error {
		records = append(records, rec)
		return nil
	}
	if err := scan.Records(files, scan.Options{Read: read}, keep, silence{}); err != nil {
		t.Fatal(err)
	}
	return records
}

// describe gives each run as "config: metric=mean unit [repeats]", and each problem as its error.
func describe(records []record.Record) string {
	var lines []string
	for _, rec := range records {
		run, isRun := rec.(*record.Run)
		if !isRun {
			lines = append(lines, fmt.Sprint(rec))
			continue
		}

		line := formattest.Pairs(run.Config) + ":"
		for _, metric := range run.Metrics {
			line += fmt.Sprintf(" %s=%g%s", metric.Key, metric.Value, run.Units.Get(metric.Key))
			if repeats := run.Repeats.Get(metric.Key); repeats != nil {
				line += fmt.Sprint(repeats)
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func matching(patterns ...string) pattern.Options { return pattern.Options{Patterns: patterns} }

func TestLogsAreReadByPatterns(t *testing.T) {
	const took = `it took (?P<t>\S+)`
	for _, example := range []struct {
		about     string
		options   pattern.Options
		log, want string
	}{
		{"matches are repeats", matching(took), "it took 1\nnoise\nit took 2 it took 6", ": t=3[1 2 6]"},
		{"a unit stands in the name", matching(`(?<speed (img/s)>\d+)`), "7", ": speed=7img/s"},
		{"a suffix is a unit", matching(`(?P<t_ms>\d+)`), "7", ": t_ms=7ms"},
		{"text is a setting", matching(`(?P<f>\w+): (?P<x>\d+)`), "a: 1\nb: 2\na: 3", "f=a: x=2[1 3]\nf=b: x=2"},
		{"a version is a setting", matching(`v(?P<v>[\d.]+)`, took), "v1.2.3\nit took 4", "v=1.2.3: t=4"},
		{"a lone setting is for all", matching(`on (?P<h>\w+)`, took), "it took 1\non a\nit took 3", "h=a: t=2[1 3]"},
		{"colour codes are no obstacle", matching(took), "it \x1b[1mtook\x1b[0m 5\r\n", ": t=5"},
		{"thousands and a full stop", matching(took), "it took 1,234.5.", ": t=1234.5"},
		{"a literal that is optional", matching(`(?:warming up )?(?P<t>\d+)`), "5", ": t=5"},
		{"a literal in any case", matching(`(?i)it took (?P<t>\d+)`), "IT TOOK 5", ": t=5"},
		{"a comma in the pattern parts numbers", matching(`^(?P<t>\d+),`), "12,345", ": t=12"},
		{"a comma after decimals parts numbers", matching(`^(?P<t>[\d.]+)`), "1.5,345", ": t=1.5"},
		{
			"an exponent is not dropped",
			matching(`t=(?P<t>[0-9.]+)`),
			"t=1.5e-3\nt=2 each",
			": t=2\n" + `log:1: the pattern takes only "1.5" of "1.5e-3" for t; make it match the whole number`,
		},
		{
			"thousands are not dropped",
			matching(`t=(?P<t>[0-9.]+)`),
			"t=999\nt=1,002.5",
			": t=999\n" + `log:2: the pattern takes only "1" of "1,002.5" for t; make it match the whole number`,
		},
		{
			"a numeric setting holds until the next",
			pattern.Options{Patterns: []string{`jobs (?P<jobs>\d+)`, took}, Settings: []string{"jobs"}},
			"jobs 1\nit took 8\njobs 2\nit took 4",
			"jobs=1: t=8\njobs=2: t=4",
		},
		{
			"--metric renames a group and gives it a unit",
			pattern.Options{Patterns: []string{took}, Metrics: []string{"time (ms)=t"}},
			"it took 8",
			": time=8ms",
		},
		{
			"the warm-up is left out",
			pattern.Options{Patterns: []string{took}, Skip: 1},
			"it took 90\nit took 2\nit took 4",
			": t=3[2 4]",
		},
		{
			"a warm-up may leave nothing",
			pattern.Options{Patterns: []string{took}, Skip: 1},
			"it took 90",
			"log: --skip 1 leaves no value of t, which has 1",
		},
		{
			"what is no number is a problem at its line",
			matching(took),
			strings.Repeat("noise\n", 100_000) + "it took nan\nit took 2",
			": t=2\n" + `log:100001: t is "nan", not a finite number; if it is a setting, give --config t`,
		},
	} {
		if got := describe(recordsOf(t, example.options, strings.NewReader(example.log))); got != example.want {
			t.Errorf("%s\n got %s\nwant %s", example.about, got, example.want)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, options := range map[string]pattern.Options{
		"no named group":    matching(`(\d+)\(?P<x>`),
		"missing closing )": matching(`(?P<x>\d+`),
		`unknown group "y"`: {Patterns: []string{`(?P<x>\d+)`}, Settings: []string{"y"}},
	} {
		if _, err := pattern.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRealTrainingLogGivesItsReferenceMean(t *testing.T) {
	log := fixture.Read(t, fixture.Shared(t, "more/training-log/awd-lstm.log"))
	records := recordsOf(t, matching(`Batch .* throughput (?P<speed>[\d.]+)`), strings.NewReader(log))

	run := records[0].(*record.Run)
	fixture.Near(t, "the matches", float64(len(run.Repeats.Get("speed"))), 21, 0)
	fixture.Near(t, "the mean", run.Metrics.Get("speed"), 648.875714286, 1e-9)
}

func BenchmarkLogThatIsMostlyOtherOutput(b *testing.B) {
	noise := strings.Repeat("INFO worker 7 is loading a batch from the queue, and all is well\n", 200)
	log := strings.Repeat(noise+"step done, throughput=275.49 samples/s\n", 8000)

	b.SetBytes(int64(len(log)))
	for b.Loop() {
		recordsOf(b, matching(`throughput=(?P<speed>[\d.]+)`), strings.NewReader(log))
	}
}
