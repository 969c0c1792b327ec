package nixl

import (
	"fmt"
	"strings"
	"testing"

	"bx/pkg/internal/input/source"
)

// twoNodes is a sound run, with every kind of file.
var twoNodes = files{
	descriptionName: `name = "NIXL.EP.Expand"
nnodes = 1
current_iteration = 3
[test_definition.cmd_args]
num_tokens = 128
ratio = nan
[test_definition.extra_env_vars]
HF_TOKEN = "hunter2"
UCX_TLS = "rc"
`,
	planName:   "[[0, 1]]",
	jobName:    "job_id = 77\nstate = \"COMPLETED\"\nexit_code = \"0:0\"\nstart_time = \"2026-03-01T10:00:00\"\n",
	node0:      soundPhase(0, 0),
	node1:      soundPhase(1, 0),
	stdoutName: sampleLine(0, "40"),
}

func TestAFolderIsReadOnceAsOneRun(t *testing.T) {
	t.Chdir(t.TempDir())
	twoNodes.write(t, "run")

	found := read(t, "run", "")
	wantRuns(t, found, 2)
	wantText(t, "configs", found.configs(),
		"case=Expand nodes=2 node=0 phase=0 rank=0\ncase=Expand nodes=2 node=1 phase=0 rank=1")

	run := found.runs[1]
	wantText(t, "source", run.Source, "run/"+node1)
	wantText(t, "folder", run.Folder, "run")
	wantText(t, "time", run.Time, "2026-03-01T10:00:00Z")
	wantText(t, "meta", spell(run.Meta.Without("dir", "file")),
		"num_tokens=128 ratio=NaN UCX_TLS=rc iteration=3 slurm_job=77")
	wantText(t, "roles", spell(run.Roles), "case=case node=placement phase=phase rank=peer "+
		"num_tokens=workload ratio=setting UCX_TLS=setting slurm_job=per-run")
	if run.Failed() || run.Run != found.runs[0].Run {
		t.Errorf("the run is %s and %s, beside %s", run.Run, run.Status, found.runs[0].Run)
	}
}

func TestANamedLogGivesItsOwnRecordsWithItsFoldersSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	twoNodes.write(t, "run")
	wantText(t, "config", read(t, "run/"+node1, "").configs(), "case=Expand nodes=2 node=1 phase=0 rank=1")
}

func TestACopyOfAJobIsTheSameRun(t *testing.T) {
	t.Chdir(t.TempDir())
	twoNodes.write(t, "run")
	twoNodes.write(t, "copy")

	original := read(t, "run", "")
	wantRuns(t, original, 2)
	wantText(t, "the copy's name", read(t, "copy", "").runs[0].Run, original.runs[0].Run)
}

func TestFoldersOfBareLogsAreRepeatsOfTheCaseAboveThem(t *testing.T) {
	t.Chdir(t.TempDir())
	files{"0/" + node0: sampleLine(0, "40"), "1/" + node0: sampleLine(0, "40")}.write(t, "quick")

	found := read(t, "quick", "")
	wantRuns(t, found, 2)
	wantText(t, "configs", found.configs(), "case=quick nodes=1 node=0 rank=0\ncase=quick nodes=1 node=0 rank=0")
	if found.runs[0].Run == found.runs[1].Run {
		t.Error("two folders count as one run")
	}
}

// writeStep writes a step of a sweep, in the folder "sweep".
func writeStep(t *testing.T, step, tokens int) {
	const description = "name = 'S'\nstep = %d\n[test_definition.cmd_args]\nhidden = 7168\nnum_tokens = %d\n"
	stepFiles := files{descriptionName: fmt.Sprintf(description, step, tokens), node0: sampleLine(0, "40")}
	stepFiles.write(t, fmt.Sprintf("sweep/%d", step))
}

func TestWhatASweepVariesIsConfig(t *testing.T) {
	t.Chdir(t.TempDir())
	writeStep(t, 1, 100)
	writeStep(t, 2, 200)

	found := read(t, "sweep/2", "")
	wantRuns(t, found, 1)
	wantText(t, "config", found.configs(), "case=S nodes=1 num_tokens=200 node=0 rank=0")
	wantText(t, "meta", spell(found.runs[0].Meta.Without("dir", "file")), "hidden=7168 iteration=0")
}

func TestStepsThatLookAlikeAreToldApartByNumber(t *testing.T) {
	t.Chdir(t.TempDir())
	writeStep(t, 1, 100)
	writeStep(t, 2, 100)
	wantText(t, "config", read(t, "sweep/2", "").configs(), "case=S nodes=1 step=2 node=0 rank=0")
}

func TestTheRecordsOfAFailedRunAreMarked(t *testing.T) {
	t.Chdir(t.TempDir())
	files{node0: sampleLine(0, "40") + "[rank 1] Dispatch + comb\n"}.write(t, "run")

	found := read(t, "run", "")
	wantRuns(t, found, 1)
	const fault = node0 + ":2: a measurement is incomplete or malformed: [rank 1] Dispatch + comb"
	wantText(t, "status", found.runs[0].Status, "failed")
	wantText(t, "reason", found.runs[0].Reason, fault)
	wantText(t, "problems", strings.Join(found.problems, "\n"), "run/"+fault)
}

func TestARunThatMeasuredNothingStillGivesARecord(t *testing.T) {
	t.Chdir(t.TempDir())
	files{planName: "[[0], [0], [0]]"}.write(t, "run")

	found := read(t, "run", "")
	wantRuns(t, found, 1)
	wantText(t, "reason", found.runs[0].Reason, node0+": the log of node 0 is missing; "+
		planName+": phase 0 never ran; "+planName+": phase 1 never ran; and 2 more, which `bx-nixl check` lists")
}

func TestADescriptionAloneIsARunOnlyIfItNamesTheBenchmark(t *testing.T) {
	t.Chdir(t.TempDir())
	for template, want := range map[string]bool{"NixlEP": true, "NcclTest": false} {
		files{descriptionName: "[test_definition]\ntest_template_name = '" + template + "'\n"}.write(t, template)

		file := source.OnDisk(template+"/"+descriptionName, source.DefaultLimits())
		if InFolder(file) != want {
			t.Errorf("for %s, InFolder is not %v", template, want)
		}
	}
}
