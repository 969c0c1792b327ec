package repeat

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"bx/pkg/record"
)

// A model gives the time of a command, numbered from 1, in a round. It stands in for running the command.
type model func(command, round int) float64

// listed is the model of commands whose times are given, in a list for each.
func listed(times ...[]float64) model {
	return func(command, round int) float64 { return times[command-1][round-1] }
}

func quietOptions(commands ...string) Options {
	options := Defaults()
	options.Commands = commands
	options.Emit = func([]record.Record) error { return nil }
	options.Say = func(string, ...any) {}
	return options
}

func gateOptions(mostRounds int) Options {
	options := quietOptions("old", "new")
	options.Judging.Gate = true
	options.MaxRuns = mostRounds
	return options
}

// simulate is [Run] with a model in place of the processes.
func simulate(t *testing.T, options Options, times model) Outcome {
	t.Helper()
	s, err := newSession(&options)
	if err != nil {
		t.Fatal(err)
	}
	if s.Dir != "" {
		s.folder, err = openFolder(s.Dir, purposeOf(s.Options, s.commands))
		if err != nil {
			t.Fatal(err)
		}
		defer s.folder.close()
	}

	s.execute = func(_ context.Context, c *command, round int) ([]record.Record, error) {
		x := &execution{executor: &executor{Options: &options}, command: c, round: round}
		run := x.newRun()
		run.AddMetric(timeMetric, times(c.number, round), "s")

		records := []record.Record{run}
		x.stamp(records)
		return records, nil
	}

	outcome, err := s.run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// ordersOf returns the order of three commands in each of many rounds, such as "213".
func ordersOf(t *testing.T, seed int) []string {
	options := quietOptions("a", "b", "c")
	options.Runs = 600
	options.Seed = seed

	orders := make([]string, options.Runs)
	simulate(t, options, func(command, round int) float64 {
		orders[round-1] += fmt.Sprint(command)
		return 1
	})
	return orders
}

func TestEveryOrderIsAsLikelyAndTheSeedFixesThem(t *testing.T) {
	orders := ordersOf(t, 1)

	// Each count is binomial, with a mean of 100 and a deviation of 9.
	all := strings.Join(orders, " ")
	for _, order := range []string{"123", "132", "213", "231", "312", "321"} {
		if count := strings.Count(all, order); count < 70 || count > 130 {
			t.Errorf("the order %s came %d times in 600", order, count)
		}
	}

	if !slices.Equal(orders, ordersOf(t, 1)) || slices.Equal(orders, ordersOf(t, 2)) {
		t.Error("the orders do not follow the seed")
	}
}

func TestTheStatusHasTheRoundAndTheInterval(t *testing.T) {
	// The mean of 100, 102 and 101 is 101 ± 4.303/√3. That of 101, 103 and 100 is 101.33 ± 4.303 × 1.528/√3.
	// On logarithms they differ by 0.003252 ± 2.956 × 0.010396.
	times := [][]float64{{100, 102, 101}, {101, 103, 100}}

	for want, options := range map[string]Options{
		"round 4 of 10; time is 101 s ± 3.74%":          quietOptions("old", "new"),
		"round 4 of 30; time +0.33% (-2.71% to +3.46%)": gateOptions(30),
	} {
		var status string
		options.Progress = func(text string) { status = text }
		s, err := newSession(&options)
		if err != nil {
			t.Fatal(err)
		}

		s.rule = s.newRule()
		for round := range 3 {
			s.evidence.add([]record.Record{runOf("old", round, times[0][round]), runOf("new", round, times[1][round])})
		}
		s.showProgress()
		if status != want {
			t.Errorf("got %q, want %q", status, want)
		}
	}
}

func runOf(command string, round int, seconds float64) *record.Run {
	run := &record.Run{Run: fmt.Sprint(command, round)}
	run.Config.Set(commandKey, record.Text(command))
	run.AddMetric(timeMetric, seconds, "s")
	return run
}
