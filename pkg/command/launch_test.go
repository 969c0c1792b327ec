package command

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// A launchedJob is a script of bx-nixl launch that has run to its end.
type launchedJob struct {
	results  string
	exitCode int
}

// awkwardFolder holds what a careless script would split or expand.
const awkwardFolder = "it's \"a\" $HOME %j `x`"

// launchJob writes a script, and runs it against the stand-ins in testdata/slurm.
// The behaviour, unless it is "", makes one rank of the stand-in benchmark misbehave.
func launchJob(t *testing.T, behaviour string, args ...string) launchedJob {
	t.Helper()
	bash := fixture.Tool(t, "bash")
	fixture.Tool(t, "timeout")
	standIns := fixture.Root("testdata", "slurm")
	dir := t.TempDir()
	results := filepath.Join(dir, awkwardFolder)

	command := []string{
		"bx-nixl", "launch",
		"--out", results,
		"--name", "my case",
		"--python", bash,
		"--script", filepath.Join(standIns, "elastic"),
		"--env", "BEHAVIOUR=" + behaviour,
		"--env", "HF_TOKEN=hunter2",
		"--store-port", startStore(t),
	}
	text := pipe(t, "", append(command, args...)...)
	script := fixture.Write(t, filepath.Join(dir, "job.sbatch"), text)

	t.Run("shellcheck", func(t *testing.T) {
		shellcheck := exec.Command(fixture.Tool(t, "shellcheck"), script)
		if out, err := shellcheck.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	})

	job := exec.Command(bash, script)
	job.Env = append(os.Environ(), "PATH="+standIns+":"+os.Getenv("PATH"), "SLURM_JOB_NODELIST=a b c", "SLURM_JOB_ID=7")
	out, err := job.CombinedOutput()
	if !strings.HasPrefix(string(out), "Results: "+results) {
		t.Fatalf("the script said %s (%v)", out, err)
	}
	return launchedJob{results: results, exitCode: job.ProcessState.ExitCode()}
}

// startStore stands in for the benchmark's store, which the script only probes. It returns the port.
func startStore(t *testing.T) string {
	t.Helper()
	store, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	return strconv.Itoa(store.Addr().(*net.TCPAddr).Port)
}

// wantEnd checks the script's exit code, and what bx-nixl check says of its results.
func (j launchedJob) wantEnd(t *testing.T, exitCode int, verdictText string) {
	t.Helper()
	verdict, _, _ := call("", "bx-nixl", "check", j.results)
	if j.exitCode != exitCode || !strings.Contains(verdict, verdictText) {
		t.Errorf("exit %d, want %d and %q in:\n%s", j.exitCode, exitCode, verdictText, verdict)
	}
}

func TestLauncherExpands(t *testing.T) {
	t.Parallel()
	job := launchJob(t, "", "[[0,1,2],[0,1,2,3,4]]", "--nodes", "3", "--processes-per-node", "2",
		"--", "--label", "a 'b' $c", "--num-tokens", "64")
	job.wantEnd(t, 0, "PASS")

	runs := pipe(t, "", "bx-nixl", "--strict", job.results)
	for _, want := range []string{`"case":"my case"`, `"num_tokens":"64"`} {
		if !strings.Contains(runs, want) {
			t.Errorf("the runs lack %s:\n%s", want, runs)
		}
	}
	if strings.Contains(runs, "hunter2") {
		t.Errorf("the runs hold a credential:\n%s", runs)
	}

	nodesByPhase := map[string][]string{}
	groups := pipe(t, runs, "bx-group", "--by", "case,phase,rank,node")
	for _, group := range only[*record.Group](t, groups) {
		phase := group.Config.Get("phase").String()
		nodesByPhase[phase] = append(nodesByPhase[phase], group.Config.Get("node").String())
	}
	for phase, want := range map[string][]string{"0": {"0", "0", "1"}, "1": {"0", "0", "1", "1", "2"}} {
		if !slices.Equal(nodesByPhase[phase], want) {
			t.Errorf("the ranks of phase %s ran on the nodes %v, want %v", phase, nodesByPhase[phase], want)
		}
	}

	log := fixture.Read(t, filepath.Join(job.results, "my case", "0", "nixl-ep-node-2.log"))
	if !strings.Contains(log, "server 127.0.0.1, label a 'b' $c") {
		t.Errorf("the arguments arrived as %s", log)
	}
}

func TestLauncherExcusesAPlannedKill(t *testing.T) {
	t.Parallel()
	job := launchJob(t, "", "[[0,1,2],[0,-1,2]]", "--nodes", "3", "--processes-per-node", "1")
	job.wantEnd(t, 0, "PASS")
}

func TestLauncherExcusesNoOtherTermination(t *testing.T) {
	t.Parallel()
	job := launchJob(t, "rank 2 is terminated", "[[0,1,2],[0,-1,2]]", "--nodes", "3", "--processes-per-node", "1")
	job.wantEnd(t, 143, "launch failed with status 143")
}

func TestLauncherNoticesADeadPrimary(t *testing.T) {
	t.Parallel()
	job := launchJob(t, "rank 0 dies", "[[0],[0,1]]")
	job.wantEnd(t, 9, "Primary NIXL EP launch exited before phase 0 completed")
}

func TestLauncherTimesOut(t *testing.T) {
	t.Parallel()
	job := launchJob(t, "rank 0 hangs", "[[0],[0,1]]", "--time", "0:02")
	job.wantEnd(t, 1, "Timed out waiting for phase 0 to complete")
}
