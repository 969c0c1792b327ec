package launch

import (
	"os/exec"
	"strings"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/internal/format/nixl/plan"
)

// scriptOf returns the script of a small job, after a change to it.
func scriptOf(t *testing.T, change func(*Job)) (string, error) {
	t.Helper()
	job := Defaults()
	job.Plan = plan.Plan{{0, 1}}
	change(&job)
	if err := job.LayOut(); err != nil {
		t.Fatal(err)
	}

	var script strings.Builder
	err := job.WriteScript(&script)
	return script.String(), err
}

// wantInScript returns the script, which must hold each of the texts.
func wantInScript(t *testing.T, change func(*Job), texts ...string) string {
	t.Helper()
	script, err := scriptOf(t, change)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		if !strings.Contains(script, text) {
			t.Errorf("the script lacks %q:\n%s", text, script)
		}
	}
	return script
}

func TestSlurmOptionsBecomeDirectives(t *testing.T) {
	onCluster := func(job *Job) {
		job.Name = "my case"
		job.Partition = "gpu"
		job.Account = "lab"
		job.NodeList = "n[1-2]"
		job.GPUs = 4
		job.TimeLimit = 93784
		job.Directives = []string{"--exclusive"}
	}
	wantInScript(t, onCluster, `#!/usr/bin/env bash
#SBATCH --job-name=my_case
#SBATCH --nodes=1
#SBATCH --ntasks-per-node=1
#SBATCH --partition=gpu
#SBATCH --account=lab
#SBATCH --nodelist=n[1-2]
#SBATCH --gpus-per-node=4
#SBATCH --time=1-02:03:04
#SBATCH --exclusive
`)
}

func TestEachLaunchWaitsForWhatItNeeds(t *testing.T) {
	expanding := func(job *Job) {
		job.Plan = plan.Plan{{0, 1, 2}, {0, 1, 2, 3, 4}}
		job.PerNode = 2
	}
	wantInScript(t, expanding, "\nlaunch 0 2\nawait_store\nlaunch 1 1\nawait_phase 0\nlaunch 1 1\nlaunch 2 1\n")
}

func TestAContainerGetsItsMountsAndVariables(t *testing.T) {
	inContainer := func(job *Job) {
		job.Image = "registry.example#nixl:1"
		job.Mounts = []string{"/a b:/c"}
		job.Env = []string{"A=1", "B=2"}
		job.MPI = "pmix"
	}
	script := wantInScript(t, inContainer,
		`srun_args=('--mpi=pmix' '--container-image=registry.example#nixl:1' `,
		`'--container-env=A,B')`,
		`"--container-mounts=$dir:$dir"',/a b:/c'`)

	t.Run("shellcheck", func(t *testing.T) {
		shellcheck := exec.Command(fixture.Tool(t, "shellcheck"), "-")
		shellcheck.Stdin = strings.NewReader(script)
		if out, err := shellcheck.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	})
}

func TestArgumentsAreQuoted(t *testing.T) {
	withArgs := func(job *Job) { job.Args = []string{"--label", "it's $HOME"} }
	wantInScript(t, withArgs, `benchmark_args=('--label' 'it'\''s $HOME')`)
}

func TestACredentialIsExportedButNotDescribed(t *testing.T) {
	withEnv := func(job *Job) { job.Env = []string{"HF_TOKEN=hunter2", "UCX_TLS=rc"} }
	script := wantInScript(t, withEnv, "export 'HF_TOKEN=hunter2'", `UCX_TLS = "rc"`)
	if count := strings.Count(script, "hunter2"); count != 1 {
		t.Errorf("the credential stands %d times in the script", count)
	}
}

func TestChoicesThatTheScriptCannotHonourAreRefused(t *testing.T) {
	changes := map[string]func(*Job){
		"cannot stand in an #SBATCH line":      func(job *Job) { job.Partition = "a b" },
		"is not NAME=VALUE":                    func(job *Job) { job.Env = []string{"A"} },
		"sets the benchmark's --num-processes": func(job *Job) { job.Args = []string{"--num-processes", "2"} },
		"is the rank server's":                 func(job *Job) { job.StorePort = 10000 },
		`"a/b" cannot name a folder`:           func(job *Job) { job.Name = "a/b" },
		`".." cannot name a folder`:            func(job *Job) { job.Name = ".." },
		"--mount needs --image":                func(job *Job) { job.Mounts = []string{"/a:/b"} },
	}
	for want, change := range changes {
		script, err := scriptOf(t, change)
		if err == nil || !strings.Contains(err.Error(), want) || script != "" {
			t.Errorf("got %v and %d bytes of script, want %q", err, len(script), want)
		}
	}
}
