// Package launch writes the sbatch script that runs a NIXL EP plan.
package launch

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/BurntSushi/toml"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/format/nixl/plan"
)

// A Job is all that the script depends on.
type Job struct {
	Plan           plan.Plan
	Waves          []plan.Wave
	Nodes, PerNode int
	// Name is the case. Each submission makes the next numbered folder in Results/Name.
	Name, Results string
	// Times are in seconds.
	TimeLimit, PhaseTimeout, StartupTimeout int
	StorePort                               int

	Python, Script, Image, MPI string
	Mounts, Env, SrunArgs      []string
	// Args go to the benchmark.
	Args []string

	Partition, Account, NodeList string
	GPUs                         int
	Directives                   []string
}

// Defaults returns the settings of NIXL's own container.
func Defaults() Job {
	return Job{Name: "nixl-ep", Results: "results", StartupTimeout: 60, StorePort: 9999,
		Python: "python3", Script: "/workspace/nixl/examples/device/ep/tests/elastic/elastic.py"}
}

// rankServerPort must never be probed: each connection there consumes a rank.
const rankServerPort = 10000

var (
	variable = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	// sbatch parses directives by rules of its own, so they are kept to what needs no quotes.
	directive    = regexp.MustCompile(`^--[a-z-]+(?:=[\w.,:=+@%/&|*\[\]-]+)?$`)
	notInJobName = regexp.MustCompile(`[^\w.-]+`)
)

//go:embed launch.sh.tmpl
var script string

func (j *Job) directives() []string {
	all := []string{"--job-name=" + notInJobName.ReplaceAllString(j.Name, "_"), fmt.Sprintf("--nodes=%d", j.Nodes), "--ntasks-per-node=1"}
	add := func(name, value string) {
		if value != "" {
			all = append(all, name+"="+value)
		}
	}
	add("--partition", j.Partition)
	add("--account", j.Account)
	add("--nodelist", j.NodeList)
	if j.GPUs > 0 {
		add("--gpus-per-node", strconv.Itoa(j.GPUs))
	}
	if j.TimeLimit > 0 {
		add("--time", formatTimeLimit(j.TimeLimit))
	}
	return append(all, j.Directives...)
}

func (j *Job) check() error {
	for _, d := range j.directives() {
		if !directive.MatchString(d) {
			return fmt.Errorf("%q cannot stand in an #SBATCH line; give it to sbatch itself", d)
		}
	}
	for _, setting := range j.Env {
		if !variable.MatchString(setting) {
			return fmt.Errorf("--env %q is not NAME=VALUE", setting)
		}
	}
	for _, own := range []string{"plan", "num_processes", "tcp_server"} {
		if _, given := j.Settings()[own]; given {
			return fmt.Errorf("the script sets the benchmark's --%s itself", strings.ReplaceAll(own, "_", "-"))
		}
	}
	switch {
	case j.StorePort == rankServerPort:
		return fmt.Errorf("--store-port %d is the rank server's, where each probe would consume a rank", rankServerPort)
	case strings.Contains(j.Name, "/") || strings.Trim(j.Name, ".") == "":
		return fmt.Errorf("--name %q cannot name a folder", j.Name)
	case len(j.Mounts) > 0 && j.Image == "":
		return fmt.Errorf("--mount needs --image")
	}
	return nil
}

// Settings returns the benchmark's arguments by name, as test-run.toml holds them.
func (j *Job) Settings() map[string]string {
	settings, last := map[string]string{}, ""
	for _, arg := range j.Args {
		if flag, isFlag := strings.CutPrefix(arg, "--"); isFlag {
			name, value, hasValue := strings.Cut(flag, "=")
			if last = strings.ReplaceAll(name, "-", "_"); !hasValue {
				value = "true"
			}
			settings[last] = value
		} else if last != "" {
			settings[last], last = arg, ""
		}
	}
	return settings
}

// description is test-run.toml, but for the iteration, which only the script knows.
func (j *Job) description(planText string) (string, error) {
	type definition struct {
		Template string            `toml:"test_template_name"`
		Args     map[string]string `toml:"cmd_args"`
		Env      map[string]string `toml:"extra_env_vars"`
	}
	d := definition{"NixlEP", j.Settings(), map[string]string{}}
	d.Args["plan"], d.Args["num_processes_per_node"], d.Args["docker_image_url"] = planText, strconv.Itoa(j.PerNode), secret.Scrub(j.Image)
	for _, setting := range j.Env {
		if name, value, _ := strings.Cut(setting, "="); !secret.Is(name, value) {
			d.Env[name] = value
		}
	}
	var text strings.Builder
	err := toml.NewEncoder(&text).Encode(struct {
		Name       string     `toml:"name"`
		Nodes      int        `toml:"nnodes"`
		Definition definition `toml:"test_definition"`
	}{j.Name, j.Nodes, d})
	return text.String(), err
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return strings.Join(quoted, " ")
}

// Write writes the script.
func (j *Job) Write(w io.Writer) error {
	if err := j.check(); err != nil {
		return err
	}
	planJSON, err := json.Marshal(j.Plan)
	if err != nil {
		return err
	}
	description, err := j.description(string(planJSON))
	if err != nil {
		return err
	}
	srun := slices.Clone(j.SrunArgs)
	if j.MPI != "" {
		srun = append(srun, "--mpi="+j.MPI)
	}
	var names []string
	for _, setting := range j.Env {
		names = append(names, setting[:strings.IndexByte(setting, '=')])
	}
	if j.Image != "" {
		if srun = append(srun, "--container-image="+j.Image, "--no-container-mount-home"); len(names) > 0 {
			srun = append(srun, "--container-env="+strings.Join(names, ","))
		}
	}
	t, err := template.New("script").Funcs(template.FuncMap{"quote": quote, "words": quoteAll, "before": func(n int) int { return n - 1 }}).Parse(script)
	if err != nil {
		return err
	}
	return t.Execute(w, struct {
		*Job
		AllDirectives, Srun             []string
		PlanJSON, Description, MountsAt string
		Followers                       bool
	}{j, j.directives(), srun, string(planJSON), description, strings.Join(append([]string{""}, j.Mounts...), ","), len(j.Waves) > 1 || len(j.Waves[0].Launches) > 1})
}
