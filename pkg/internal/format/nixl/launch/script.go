package launch

import (
	_ "embed" // for the script's template
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"text/template"

	"github.com/BurntSushi/toml"

	"bx/pkg/internal/base/lists"
	"bx/pkg/internal/base/secret"
)

//go:embed launch.sh.tmpl
var scriptTemplate string

// scriptValues are what the template sees.
type scriptValues struct {
	*Job
	SbatchOptions []string
	SrunOptions   []string
	// PlanJSON and Description are the texts of two files that the script leaves in the run's folder.
	PlanJSON    string
	Description string
	// MoreMounts goes on from the mount of the run's folder, and so starts with a comma unless it is empty.
	MoreMounts string
	// ManyLaunches says that some launch must find the first one's servers.
	ManyLaunches bool
}

// WriteScript writes the script of a job that has been laid out.
func (j *Job) WriteScript(w io.Writer) error {
	if err := j.check(); err != nil {
		return err
	}
	values, err := j.scriptValues()
	if err != nil {
		return err
	}

	functions := template.FuncMap{
		"quote":  quote,
		"words":  quoteWords,
		"before": func(n int) int { return n - 1 },
	}
	script, err := template.New("script").Funcs(functions).Parse(scriptTemplate)
	if err != nil {
		return err
	}
	return script.Execute(w, values)
}

func (j *Job) scriptValues() (*scriptValues, error) {
	planJSON, err := json.Marshal(j.Plan)
	if err != nil {
		return nil, err
	}
	description, err := j.describe(string(planJSON))
	if err != nil {
		return nil, err
	}

	values := &scriptValues{
		Job:           j,
		SbatchOptions: j.directives(),
		SrunOptions:   j.srunOptions(),
		PlanJSON:      string(planJSON),
		Description:   description,
		ManyLaunches:  len(j.Waves) > 1 || len(j.Waves[0].Launches) > 1,
	}
	if len(j.Mounts) > 0 {
		values.MoreMounts = "," + strings.Join(j.Mounts, ",")
	}
	return values, nil
}

// A description is test-run.toml, as CloudAI writes it, but for the iteration, which only the script knows.
type description struct {
	Name       string     `toml:"name"`
	Nodes      int        `toml:"nnodes"`
	Definition definition `toml:"test_definition"`
}

// A definition is the table of a description that says how the benchmark was called.
type definition struct {
	Template string            `toml:"test_template_name"`
	Args     map[string]string `toml:"cmd_args"`
	Env      map[string]string `toml:"extra_env_vars"`
}

// describe returns the text of the job's description. Result folders get
// passed around, so credentials in the environment and the image's URL stay out.
func (j *Job) describe(planJSON string) (string, error) {
	args := j.settings()
	args["plan"] = planJSON
	args["num_processes_per_node"] = strconv.Itoa(j.PerNode)
	args["docker_image_url"] = secret.Scrub(j.Image)

	env := map[string]string{}
	for _, variable := range j.Env {
		name, value, _ := strings.Cut(variable, "=")
		if !secret.Is(name, value) {
			env[name] = value
		}
	}

	var text strings.Builder
	err := toml.NewEncoder(&text).Encode(description{
		Name:       j.Name,
		Nodes:      j.Nodes,
		Definition: definition{Template: "NixlEP", Args: args, Env: env},
	})
	return text.String(), err
}

// quote makes text one word for the shell. It quotes plain text too, so that every value in the script looks alike.
func quote(text string) string {
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func quoteWords(words []string) string {
	return strings.Join(lists.Map(words, quote), " ")
}
