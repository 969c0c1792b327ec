// Package launch writes the sbatch script that runs a NIXL EP plan.
//
// It takes a [Job], which is a plan with the user's choices of cluster and
// benchmark, and gives one self-contained shell script. Start reading at
// [Job.LayOut], which settles what the user left open, and go on to
// [Job.WriteScript]. The script's own logic is in launch.sh.tmpl.
package launch

import (
	"cmp"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"bx/pkg/internal/format/nixl/plan"
)

// A Job is all that the script depends on.
type Job struct {
	Plan plan.Plan
	// Nodes is the number of nodes, and PerNode that of the workers which each may start over the whole run.
	Nodes, PerNode int
	// Waves and Warnings are set by [Job.LayOut].
	Waves    []plan.Wave
	Warnings []string

	// Name is the case. Each submission makes the next numbered folder in Results/Name.
	Name    string
	Results string

	// These are in seconds. A TimeLimit of 0 leaves it to the cluster, unless the job is Unlimited.
	TimeLimit      int
	PhaseTimeout   int
	StartupTimeout int
	Unlimited      bool
	// StorePort is where the script probes whether the benchmark's store is up.
	StorePort int

	// The benchmark is run as Python Script Args, with Env as NAME=VALUE.
	Python string
	Script string
	Args   []string
	Env    []string

	// These go to each srun. Mounts are FROM:TO, and need an Image.
	Image    string
	Mounts   []string
	MPI      string
	SrunArgs []string

	// These become #SBATCH lines. GPUs are per node.
	Partition  string
	Account    string
	NodeList   string
	GPUs       int
	Directives []string
}

// Defaults returns the settings of NIXL's own container.
func Defaults() Job {
	return Job{
		Name:           "nixl-ep",
		Results:        "results",
		StartupTimeout: 60,
		StorePort:      9999,
		Python:         "python3",
		Script:         "/workspace/nixl/examples/device/ep/tests/elastic/elastic.py",
	}
}

// These are the times that the phases share in a job that names no time limit, and in one that asks for none.
const (
	defaultRunSeconds   = 600
	unlimitedRunSeconds = 365 * 24 * 60 * 60
)

func (j *Job) runSeconds() int {
	if j.Unlimited {
		return unlimitedRunSeconds
	}
	return cmp.Or(j.TimeLimit, defaultRunSeconds)
}

// LayOut checks the plan, chooses Nodes, PerNode and PhaseTimeout where they
// are 0, and places the plan on the nodes. It may leave Warnings even when it fails.
func (j *Job) LayOut() error {
	warnings, err := j.Plan.Check(j.experts())
	if err != nil {
		return err
	}
	j.Warnings = warnings

	if j.Nodes == 0 {
		j.Nodes = j.Plan.NodesNeeded(cmp.Or(j.PerNode, plan.GPUsPerNode))
	}
	if j.PerNode == 0 {
		j.PerNode = j.Plan.SlotsNeeded(j.Nodes)
	}
	if j.PhaseTimeout == 0 {
		j.PhaseTimeout = max(1, j.runSeconds()/len(j.Plan))
	}

	j.Waves, warnings, err = j.Plan.Waves(j.Nodes, j.PerNode)
	j.Warnings = append(j.Warnings, warnings...)
	return err
}

// WriteLayout writes what [Job.LayOut] settled, as a line of JSON.
func (j *Job) WriteLayout(w io.Writer) error {
	type layout struct {
		Nodes        int         `json:"nodes"`
		PerNode      int         `json:"processes_per_node"`
		Waves        []plan.Wave `json:"waves"`
		PhaseTimeout int         `json:"phase_timeout_s"`
		Warnings     []string    `json:"warnings"`
	}
	return json.NewEncoder(w).Encode(layout{
		Nodes:        j.Nodes,
		PerNode:      j.PerNode,
		Waves:        j.Waves,
		PhaseTimeout: j.PhaseTimeout,
		Warnings:     append([]string{}, j.Warnings...), // [] rather than null
	})
}

// experts returns the benchmark's defaults, with what its arguments change.
func (j *Job) experts() plan.Experts {
	settings := j.settings()

	// An argument that is missing, or is no number, gives 0.
	perRank, _ := strconv.Atoi(settings["num_experts_per_rank"])
	topK, _ := strconv.Atoi(settings["num_topk"])

	defaults := plan.DefaultExperts()
	return plan.Experts{PerRank: cmp.Or(perRank, defaults.PerRank), TopK: cmp.Or(topK, defaults.TopK)}
}

// settings returns the benchmark's arguments by name, as test-run.toml holds
// them: "--num-tokens 64 --kineto" gives num_tokens "64" and kineto "true".
func (j *Job) settings() map[string]string {
	settings := map[string]string{}
	lastName := "" // the flag that a following word is the value of
	for _, arg := range j.Args {
		flag, isFlag := strings.CutPrefix(arg, "--")
		if !isFlag {
			if lastName != "" {
				settings[lastName] = arg
			}
			lastName = ""
			continue
		}

		name, value, hasValue := strings.Cut(flag, "=")
		if !hasValue {
			value = "true"
		}
		lastName = strings.ReplaceAll(name, "-", "_")
		settings[lastName] = value
	}
	return settings
}
