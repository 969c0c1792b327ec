package nixl

import (
	"strings"
	"testing"
)

func TestALogIsKnownByAMeasurementWithARank(t *testing.T) {
	wants := map[string]bool{
		sampleLine(0, "40"): true,
		strings.ReplaceAll(sampleLine(0, "40"), " ", "\u00a0"): true,
		"Dispatch bandwidth: 40 GB/s":                          false,
		"[rank 0] connected":                                   false,
	}
	for text, want := range wants {
		if IsLog([]byte(text)) != want {
			t.Errorf("IsLog(%q) is not %v", text, want)
		}
	}
}

func TestASampleTakesThePhaseOfItsOwnRank(t *testing.T) {
	log := startLine(0, 0) + startLine(1, 0) + startLine(0, 1) +
		sampleLine(1, "40") + sampleLine(0, "41") + sampleLine(2, "42")

	found := read(t, "-", log)
	wantText(t, "configs", found.configs(), "phase=0 rank=1\nphase=1 rank=0\nrank=2")
	wantText(t, "roles", spell(found.runs[0].Roles), "phase=phase rank=peer")
	if found.runs[0].Run != found.runs[2].Run {
		t.Error("the samples of one log count as different runs")
	}
}

func TestMessagesThatShareALineAreAllFound(t *testing.T) {
	log := strings.ReplaceAll(startLine(0, 3)+sampleLine(0, "40")+sampleLine(1, "41"), "\n", "")
	wantText(t, "configs", read(t, "-", log).configs(), "phase=3 rank=0\nrank=1")
}

func TestColoursAndMarkdownAreIgnored(t *testing.T) {
	log := "`[rank  7]` Dispatch + combine bandwidth: **\x1b[1;32m40.5\x1b[0m GB/s**, avg_t=500 us\n"

	found := read(t, "-", log)
	wantRuns(t, found, 1)
	wantText(t, "config", found.configs(), "rank=7")
	wantText(t, "metrics", spell(found.runs[0].Metrics), "bandwidth=40.5 avg_time=500")
}

func TestAMeasurementThatIsNotFiniteFailsItsRun(t *testing.T) {
	found := read(t, "-", sampleLine(0, "nan"))
	wantRuns(t, found, 1)

	run := found.runs[0]
	wantText(t, "metrics", spell(run.Metrics), "avg_time=500")
	if !run.Failed() || len(found.problems) != 1 {
		t.Errorf("the status is %s, and the problems are %q", run.Status, found.problems)
	}
}

func TestBrokenMeasurementsAreProblemsAndGiveNoRun(t *testing.T) {
	log := `[rank 0] Dispatch + combine bandwidth: 40 GB/s, avg_t=5
nk 1] Dispatch bandwidth: 40 GB/s
Average Dispatch bandwidth: 40 GB/s
    print(f'[rank {rank}] Dispatch bandwidth: {bandwidth} GB/s')
`
	found := read(t, "-", log)
	wantRuns(t, found, 0)

	want := "(stdin):1: a measurement is incomplete or malformed: " +
		"[rank 0] Dispatch + combine bandwidth: 40 GB/s, avg_t=5\n" +
		"(stdin):2: a measurement has no rank: nk 1] Dispatch bandwidth: 40 GB/s"
	wantText(t, "problems", strings.Join(found.problems, "\n"), want)
}

func TestTheFirstFatalLineThatIsNoKillIsAProblem(t *testing.T) {
	found := read(t, "-", sampleLine(0, "40")+terminatedLine+"CUDA error 700\nWorker processes failed\n")
	wantRuns(t, found, 1)

	want := "(stdin):3: the run may be incomplete, as CUDA failed: CUDA error 700"
	wantText(t, "problems", strings.Join(found.problems, "\n"), want)
}

func TestOnlyAPipeIsReleasedAsItArrives(t *testing.T) {
	t.Chdir(t.TempDir())
	files{"a.log": sampleLine(0, "40")}.write(t, ".")

	if read(t, "-", sampleLine(0, "40")).releases == 0 {
		t.Error("the records of a pipe were held back")
	}
	if read(t, "a.log", "").releases > 0 {
		t.Error("the records of a file left before it proved whole")
	}
}

func TestALoneLogThatWasNamedTellsItsNode(t *testing.T) {
	t.Chdir(t.TempDir())
	files{node1: sampleLine(4, "40")}.write(t, "run")
	wantText(t, "config", read(t, "run/"+node1, "").configs(), "node=1 rank=4")
}

func TestFilesWithoutMeasurementsAreSkipped(t *testing.T) {
	t.Chdir(t.TempDir())
	files{"core": strings.Repeat("\x00", 10000) + sampleLine(0, "40"), "notes.txt": "Killed\n"}.write(t, ".")

	found := read(t, ".", "")
	if len(found.skips) != 2 {
		t.Fatalf("skipped %v", found.skips)
	}
	wantText(t, "core", found.skips[0].Why, "it is not text")
	wantText(t, "notes.txt", found.skips[1].Why, "it holds no NIXL EP measurement")
}
