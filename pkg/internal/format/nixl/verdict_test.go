package nixl

import (
	"encoding/json"
	"strings"
	"testing"

	"bx/pkg/internal/input/source"
)

func verdictsOn(t *testing.T, operands ...string) []Verdict {
	t.Helper()
	var verdicts []Verdict
	for verdict, err := range Verdicts(source.Walk(operands, nil, source.DefaultLimits())) {
		if err != nil {
			t.Fatal(err)
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

// verdictOnFolder judges the files, as the folder "run".
func verdictOnFolder(t *testing.T, folder files) Verdict {
	t.Helper()
	t.Chdir(t.TempDir())
	folder.write(t, "run")

	verdicts := verdictsOn(t, "run")
	if len(verdicts) != 1 {
		t.Fatalf("got %d verdicts", len(verdicts))
	}
	return verdicts[0]
}

const killPlan = "[[0, 1], [0, -1]]"

// beforeKill is nine lines, in which all of killPlan happens except what rank 1 does in phase 1.
var beforeKill = soundPhase(0, 0) + soundPhase(1, 0) + soundPhase(0, 1)

func lossLine(lost string) string {
	return "global_rank=0, local_rank=0 -> detected rank failures: {" + lost + "}\n"
}

func TestSoundRunsPass(t *testing.T) {
	folders := map[string]files{
		"with every file": twoNodes,
		"with a planned kill": {
			planName: killPlan,
			node0:    beforeKill + startLine(1, 1) + killLine(1) + lossLine("1") + terminatedLine,
		},
		"with a kill and no plan": {
			node0: startLine(1, 0) + sampleLine(1, "40") + killLine(1) + lossLine("1"),
		},
	}
	for name, folder := range folders {
		t.Run(name, func(t *testing.T) {
			wantText(t, "verdict", verdictOnFolder(t, folder).Text(), "PASS  run\n")
		})
	}
}

func TestEachFaultFailsARunWithItsPlace(t *testing.T) {
	const sendReceiveLine = "[rank 0] Dispatch send/recv time: 30 us | Combine send/recv time: 41 us\n"

	tests := []struct {
		folder files
		want   string
	}{
		{
			folder: files{node0: startLine(0, 0) + sampleLine(0, "40")},
			want:   node0 + ":1: rank 0 started phase 0, but has no end",
		},
		{
			folder: files{planName: "[[0]]", node0: startLine(0, 0) + sendReceiveLine + endLine(0, 0)},
			want:   node0 + ":1: rank 0 started phase 0, but has no finite measurement",
		},
		{
			folder: files{planName: "[[0, 1, 2]]", node0: soundPhase(0, 0)},
			want:   planName + ": ranks 1 and 2 did not report in phase 0",
		},
		{
			folder: files{descriptionName: "[test_definition.cmd_args]\nplan = '[[0], [0]]'", node0: soundPhase(0, 0)},
			want:   descriptionName + ": phase 1 never ran",
		},
		{
			folder: files{planName: killPlan, node0: beforeKill + soundPhase(1, 1)},
			want:   node0 + ":10: rank 1 outlived its planned kill in phase 1",
		},
		{
			folder: files{planName: killPlan, node0: beforeKill + killLine(1)},
			want:   node0 + ":10: rank 1 killed itself in phase 0, which the plan does not ask for",
		},
		{
			folder: files{planName: killPlan, node0: beforeKill + lossLine("1, 2") + lossLine("2")},
			want:   node0 + ":10: rank 2 was lost in phase 1, which the plan does not ask for",
		},
		{
			folder: files{planName: "[[0]]", node0: soundPhase(0, 0), stderrName: terminatedLine},
			want:   stderrName + ":1: srun failed: srun: error: node1: task 0: Terminated",
		},
		{
			folder: files{jobName: "job_id = 1\nstate = 'TIMEOUT'", node0: soundPhase(0, 0)},
			want:   jobName + ":2: Slurm's state is TIMEOUT",
		},
		{
			folder: files{jobName: "exit_code = '9:0'", node0: soundPhase(0, 0)},
			want:   jobName + ":1: the job's exit code is 9:0",
		},
		{
			folder: files{
				descriptionName: "[test_definition.cmd_args]\nnum_processes_per_node = 1",
				planName:        "[[0, 1]]",
				node0:           soundPhase(0, 0) + soundPhase(1, 0),
			},
			want: node1 + ": the log of node 1 is missing",
		},
		{
			folder: files{descriptionName: "step = 1\nname = \n", node0: soundPhase(0, 0)},
			want:   descriptionName + ":2: invalid TOML",
		},
		{
			folder: files{node0: soundPhase(0, 0), node1: "version https://git-lfs.github.com/spec/v1\n"},
			want:   node1 + ": this is a Git LFS pointer",
		},
	}
	for _, test := range tests {
		t.Run(test.want, func(t *testing.T) {
			verdict := verdictOnFolder(t, test.folder)
			want := "FAIL  run\n      run/" + test.want
			if len(verdict.Reasons) != 1 || !strings.HasPrefix(verdict.Text(), want) {
				t.Errorf("got:\n%swant:\n%s", verdict.Text(), want)
			}
		})
	}
}

func TestAVerdictAsJSON(t *testing.T) {
	got, err := json.Marshal(verdictOnFolder(t, twoNodes))
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, "JSON", string(got), `{"run":"run","case":"Expand","verdict":"pass","reasons":[]}`)
}

func TestAFolderIsJudgedOnceHoweverManyOfItsLogsAreNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	twoNodes.write(t, "run")

	verdicts := verdictsOn(t, "run/"+node0, "run/"+node1)
	if len(verdicts) != 1 || verdicts[0].Run != "run" {
		t.Errorf("got %v", verdicts)
	}
}

func TestALooseLogIsJudgedOnlyIfItIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	files{"empty.log": "nothing\n"}.write(t, "logs")

	if verdicts := verdictsOn(t, "logs"); len(verdicts) > 0 {
		t.Errorf("the folder gives %v", verdicts)
	}
	verdicts := verdictsOn(t, "logs/empty.log")
	if len(verdicts) != 1 {
		t.Fatalf("the log gives %v", verdicts)
	}
	wantText(t, "verdict", verdicts[0].Text(), "FAIL  logs/empty.log\n      logs: no log holds a measurement\n")
}
