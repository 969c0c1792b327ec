package scan

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// A discardingSink takes records and keeps none. The tests look at the runs that they made.
type discardingSink struct{ Sink }

func (discardingSink) Record(record.Record) {}

func (discardingSink) Note(string) {}

// newInput returns an input for a file that is never opened.
func newInput(name string) *Input {
	return &Input{File: source.OnDisk(name, source.DefaultLimits()), Sink: discardingSink{}, Format: "test"}
}

// fieldsOf makes fields of pairs such as "key=value".
func fieldsOf(pairs ...string) record.Fields {
	var fields record.Fields
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		fields.Set(key, record.Infer(value))
	}
	return fields
}

func TestEmitSaysWhereARunCameFrom(t *testing.T) {
	in := newInput("out/r.json")
	in.Emit(&record.Run{})
	run := &record.Run{Axis: "rate", Meta: fieldsOf("file=other", "host=a")}
	in.Emit(run)

	check(t, "origin", []any{run.Format, run.Source, run.Seq, run.Status}, "[test out/r.json 2 ok]")
	check(t, "meta", run.Meta, "[{dir out} {file r.json} {host a}]")
	check(t, "an axis that the config lacks", run.Axis, "")
}

func TestUsersConfigLeadsAndWins(t *testing.T) {
	in := newInput("r.json")
	in.UserConfig = func(*source.File) record.Fields { return fieldsOf("size=9") }
	run := &record.Run{Config: fieldsOf("name=a", "size=1")}
	in.Emit(run)

	check(t, "config", run.Config, "[{size 9} {name a}]")
}

func TestEmitRemovesCredentials(t *testing.T) {
	const url = "https://me:hunter2@example.com"
	run := &record.Run{Config: fieldsOf("data=" + url), Meta: fieldsOf("server=" + url)}
	Fail(run, "no answer from %s", url)
	newInput("r.json").Emit(run)

	text := fmt.Sprint(run.Config, run.Meta, run.Reason)
	if strings.Contains(text, "hunter2") || strings.Count(text, "example.com") != 3 {
		t.Errorf("the run holds %s", text)
	}
}

func TestOnlyKeysThatARunHasGetRoles(t *testing.T) {
	run := &record.Run{
		Config: fieldsOf("sweep=a/b", "rank=0", "label=x"),
		Meta:   fieldsOf("tag=new", "case=y", "slurm_job=7"),
		Roles:  record.Roles{{Key: "node", Value: record.RolePlacement}, {Key: "rank", Value: record.RolePeer}},
	}
	newInput("r.json").Emit(run)

	check(t, "roles", run.Roles, "[{sweep path} {rank peer} {tag label} {slurm_job per-run}]")
}

// identityOf emits a run with one metric as a file's first, and returns its identity.
func identityOf(file, producerID string, value float64) string {
	in := newInput(file)
	draft := in.NewDraft()
	draft.ProducerID = producerID
	draft.AddMetric("time", value, "s")
	in.EmitDraft(draft)
	return draft.Run.Run
}

func TestOnlyAProducersIDMakesACopyTheSameRun(t *testing.T) {
	if identityOf("a", "id", 1) != identityOf("copy", "id", 1) {
		t.Error("a copy with the same id is another run")
	}
	if identityOf("a", "", 1) == identityOf("b", "", 1) {
		t.Error("equal values in two files are one run")
	}
	if identityOf("a", "id", 1) == identityOf("a", "id", 2) {
		t.Error("different values under one id are one run")
	}
}

func TestExtraMetricsComeLastAndLeaveTheIdentityAlone(t *testing.T) {
	for all, want := range map[bool]string{false: "[{time 1}]", true: "[{time 1} {peak 9} {waits 3}]"} {
		in := newInput("a")
		in.All = all
		draft := in.NewDraft()
		draft.AddExtra("peak", 9, "B")
		draft.AddExtraRepeats("waits", []float64{2, 4}, "")
		if draft.HasMetric("peak") != all || draft.HasAnyMetric() != all {
			t.Errorf("with all=%v, the draft is wrong about having its extra metric", all)
		}
		draft.AddMetric("time", 1, "s")
		in.EmitDraft(draft)

		check(t, "metrics", draft.Metrics, want)
		check(t, "identity", draft.Run.Run, identityOf("a", "", 1))
	}
}

func TestDiscardedMetricsStillIdentifyTheRun(t *testing.T) {
	in := newInput("a")
	draft := in.NewDraft()
	draft.DiscardMetrics()
	draft.Fail("nothing succeeded")
	draft.AddMetric("time", 0, "s")
	in.EmitDraft(draft)

	check(t, "metrics and status", []any{draft.Metrics, draft.Status}, "[[] failed]")
	check(t, "identity", draft.Run.Run, identityOf("a", "", 0))
}

func TestMeanOfRepeatsLeavesOutTheMissing(t *testing.T) {
	draft := newInput("a").NewDraft()
	draft.AddRepeats("several", []float64{1, math.NaN(), 5}, "")
	draft.AddRepeats("one", []float64{7}, "")
	draft.AddRepeats("none", []float64{math.NaN()}, "")

	check(t, "metrics", draft.Metrics, "[{several 3} {one 7}]")
	check(t, "repeats", draft.Repeats, "[{several [1 NaN 5]}]")
}

func TestIDIsTheStartOfASHA256(t *testing.T) {
	// printf 'a\0b\0' | sha256sum
	check(t, "id", ID("a", "b"), "8fb20ef63ced4145")
}
