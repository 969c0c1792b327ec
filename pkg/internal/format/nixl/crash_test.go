package nixl

import (
	"strings"
	"testing"
)

func TestEveryFatalTextIsFoundInALog(t *testing.T) {
	for _, fatal := range fatalTexts {
		if fatal.shape == nil && len(read(t, "-", soundPhase(0, 0)+fatal.text+"\n").problems) != 1 {
			t.Errorf("%q is not found", fatal.text)
		}
	}
}

func TestSignsOfACrashFailARunThatIsOtherwiseSound(t *testing.T) {
	isFatal := map[string]bool{
		"Killed":  true,
		"Aborted": true,
		"run.sh: line 4:  812 Killed                  python3 elastic.py": true,
		"run.sh: line 4:  812 Bus error               python3 elastic.py": true,
		"[n1:812  :0:812] Caught signal 11 (address not mapped)":          true,
		"RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:1970":          true,
		"[1.5] [n1:812 :0] ep.c:9 UCX  FATAL no route":                    true,
		"torch.OutOfMemoryError: CUDA out of memory.":                     true,
		strings.TrimSpace(terminatedLine):                                 true,

		"Killed 0 stale workers":                   false,
		"Aborted transfers: 0":                     false,
		"Caught signal 15":                         false,
		"NCCL WARN NET/IB: no device":              false,
		"Warning: NIXL-EP timeout for barrier, 3s": false,
	}
	for line, want := range isFatal {
		t.Run(line, func(t *testing.T) {
			log := soundPhase(0, 0) + line + "\n"
			if verdictOnFolder(t, files{node0: log}).Failed() != want {
				t.Errorf("in a folder, failure is not %v", want)
			}

			problems := strings.Join(read(t, "-", log).problems, "\n")
			if strings.HasPrefix(problems, "(stdin):4: ") != want {
				t.Errorf("a loose log has the problems %q", problems)
			}
		})
	}
}

func TestAPhaseMustEndUnlessItsRankSaysThatItLeaves(t *testing.T) {
	const removal = "global_rank=0, local_rank=0 -> this rank is being removed in this phase, exiting\n"
	fails := map[string]bool{
		startLine(0, 1):                                true,
		startLine(0, 1) + sampleLine(0, "41"):          true,
		startLine(0, 0):                                true,
		startLine(0, 1) + removal:                      false,
		startLine(0, 1) + killLine(0) + terminatedLine: false,
	}
	for ending, want := range fails {
		t.Run("", func(t *testing.T) {
			log := soundPhase(0, 0) + ending
			inFolder := verdictOnFolder(t, files{node0: log}).Failed()
			loose := len(read(t, "-", log).problems) > 0
			if inFolder != want || loose != want {
				t.Errorf("%q fails in a folder: %v, and loose: %v", ending, inFolder, loose)
			}
		})
	}
}

func TestAJobThatLeftNoLogIsAFailedRun(t *testing.T) {
	for name, folder := range map[string]files{
		"a failed job":     {jobName: `state = "NODE_FAIL"`},
		"a launcher alone": {launchScriptName: "#!/bin/bash"},
		"an iteration":     {stderrName: "srun: error: no nodes", "../0/" + node0: soundPhase(0, 0)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			folder.write(t, "case/1")

			found := read(t, "case/1", "")
			wantRuns(t, found, 1)
			if !found.runs[0].Failed() || !verdictsOn(t, "case/1")[0].Failed() {
				t.Error("the run passes")
			}
		})
	}
}

func TestOtherJobsAreNoRuns(t *testing.T) {
	t.Chdir(t.TempDir())
	files{jobName: `state = "COMPLETED"`, stdoutName: "hello"}.write(t, "a/0")
	files{jobName: `state = "FAILED"`, descriptionName: `test_definition.test_template_name = "Sleep"`}.write(t, "b/0")

	if verdicts := verdictsOn(t, "."); len(verdicts) > 0 {
		t.Errorf("got %v", verdicts)
	}
}

func TestARanksSecondMeasurementBelongsToASecondRun(t *testing.T) {
	found := read(t, "-", sampleLine(0, "40")+sampleLine(1, "41")+sampleLine(1, "41")+
		sampleLine(1, "20")+sampleLine(0, "21"))
	wantRuns(t, found, 5)

	inFirst := ""
	for _, run := range found.runs {
		if run.Run == found.runs[0].Run {
			inFirst += "y"
		} else {
			inFirst += "n"
		}
	}
	wantText(t, "in the first run", inFirst, "yyynn")
	wantText(t, "the second run", found.runs[4].Run, found.runs[3].Run)
}

func TestResultsThatAreNotReadAreToldOncePerKind(t *testing.T) {
	const (
		tuning   = "[tuning] Best combine: SMs 8, NVL chunk 2: 30 GB/s (NVL)\n"
		version2 = "   @ EP: 0/2 | combine: 9 GB/s (SO), 30 GB/s (SU), 10 us\n"
	)
	found := read(t, "-", tuning+tuning+version2+sampleLine(0, "40"))
	wantRuns(t, found, 1)

	if len(found.problems) != 2 || !IsLog([]byte(tuning)) || !IsLog([]byte(version2)) {
		t.Errorf("the problems are %q", found.problems)
	}
}
