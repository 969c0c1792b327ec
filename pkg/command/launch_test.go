package command

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

// launched runs a generated script against the stand-ins in testdata/slurm, and returns its results folder.
func launched(t *testing.T, behaviour string, args ...string) (results string, code int) {
	t.Parallel()
	bash := fixture.Tool(t, "bash")
	fixture.Tool(t, "timeout")
	// This stands in for the benchmark's store, which the script only probes.
	store, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = store.Close() }()
	dir := t.TempDir()
	results = filepath.Join(dir, `it's "a" $HOME %j `+"`x`")
	script := fixture.Write(t, filepath.Join(dir, "job.sbatch"), pipe(t, "", append([]string{"bx-nixl", "launch", "--out", results, "--name", "my case",
		"--python", bash, "--script", fixture.Root("testdata", "slurm", "elastic"), "--env", "BEHAVIOUR=" + behaviour, "--env", "HF_TOKEN=hunter2",
		"--store-port", strconv.Itoa(store.Addr().(*net.TCPAddr).Port)}, args...)...))
	t.Run("shellcheck", func(t *testing.T) {
		if out, err := exec.Command(fixture.Tool(t, "shellcheck"), script).CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	})
	job := exec.Command(bash, script)
	job.Env = append(os.Environ(), "PATH="+fixture.Root("testdata", "slurm")+":"+os.Getenv("PATH"), "SLURM_JOB_NODELIST=a b c", "SLURM_JOB_ID=7")
	out, _ := job.CombinedOutput()
	if !strings.HasPrefix(string(out), "Results: "+results) {
		t.Fatalf("the script said %s", out)
	}
	return results, job.ProcessState.ExitCode()
}

func wantVerdict(t *testing.T, results string, code, wantCode int, want string) {
	t.Helper()
	if out, _, _ := call("", "bx-nixl", "check", results); code != wantCode || !strings.Contains(out, want) {
		t.Errorf("exit %d, want %d and %q in:\n%s", code, wantCode, want, out)
	}
}

func TestLauncherExpands(t *testing.T) {
	results, code := launched(t, "", "[[0,1,2],[0,1,2,3,4]]", "--nodes", "3", "--processes-per-node", "2", "--", "--label", "a 'b' $c", "--num-tokens", "64")
	wantVerdict(t, results, code, 0, "PASS")
	out := pipe(t, "", "bx-nixl", "--strict", results)
	var places []string
	for _, g := range only[*record.Group](t, pipe(t, out, "bx-group", "--by", "case,phase,rank,node")) {
		places = append(places, g.Config.Get("phase").String()+g.Config.Get("node").String())
	}
	if got := strings.Join(places, " "); got != "00 00 01 10 10 11 11 12" || !strings.Contains(out, `"case":"my case"`) || !strings.Contains(out, `"num_tokens":"64"`) || strings.Contains(out, "hunter2") {
		t.Errorf("phases and nodes are %s in %s", got, out)
	}
	if log := fixture.Read(t, filepath.Join(results, "my case", "0", "nixl-ep-node-2.log")); !strings.Contains(log, "server 127.0.0.1, label a 'b' $c") {
		t.Errorf("the arguments arrived as %s", log)
	}
}

func TestLauncherExcusesAPlannedKill(t *testing.T) {
	results, code := launched(t, "", "[[0,1,2],[0,-1,2]]", "--nodes", "3", "--processes-per-node", "1")
	wantVerdict(t, results, code, 0, "PASS")
}

func TestLauncherDoesNotExcuseAnyTermination(t *testing.T) {
	results, code := launched(t, "rank 2 is terminated", "[[0,1,2],[0,-1,2]]", "--nodes", "3", "--processes-per-node", "1")
	wantVerdict(t, results, code, 143, "launch failed with status 143")
}

func TestLauncherNoticesADeadPrimary(t *testing.T) {
	results, code := launched(t, "rank 0 dies", "[[0],[0,1]]")
	wantVerdict(t, results, code, 9, "Primary NIXL EP launch exited before phase 0 completed")
}

func TestLauncherTimesOut(t *testing.T) {
	results, code := launched(t, "rank 0 hangs", "[[0],[0,1]]", "--time", "0:02")
	wantVerdict(t, results, code, 1, "Timed out waiting for phase 0 to complete")
}

func TestContainerLauncherPassesShellcheck(t *testing.T) {
	script := pipe(t, "", "bx-nixl", "launch", "[[0,1]]", "--image", "registry.example#nixl:1", "--mount", "/a b:/c", "--env", "A=1", "--time", "30:00", "--mpi", "pmix")
	if !strings.Contains(script, "#SBATCH --time=0-00:30:00\n") || !strings.Contains(script, `"--container-mounts=$dir:$dir"',/a b:/c'`) {
		t.Error(script)
	}
	check := exec.Command(fixture.Tool(t, "shellcheck"), "-")
	check.Stdin = strings.NewReader(script)
	if out, err := check.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}
