package nixl

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"bx/pkg/internal/base/secret"
	"bx/pkg/internal/input/source"
	"bx/pkg/record"
)

// templateName is CloudAI's name for this benchmark.
const templateName = "NixlEP"

// A description is what test-run.toml says of a run.
type description struct {
	Name      string
	Nodes     int `toml:"nnodes"`
	Iteration int `toml:"current_iteration"`
	// Step is the run's place in a sweep, from 1. It is 0 outside a sweep.
	Step       int
	Definition struct {
		Template string               `toml:"test_template_name"`
		Args     map[string]tomlValue `toml:"cmd_args"`
		Env      map[string]tomlValue `toml:"extra_env_vars"`
	} `toml:"test_definition"`
}

// A slurmJob is what slurm-job.toml says of the job that made a run.
type slurmJob struct {
	ID       tomlValue `toml:"job_id"`
	State    string
	ExitCode string    `toml:"exit_code"`
	Start    tomlValue `toml:"start_time"`
}

func (j *slurmJob) hasBadState() bool { return j.State != "" && j.State != "COMPLETED" }

func (j *slurmJob) hasBadExitCode() bool { return j.ExitCode != "" && j.ExitCode != "0:0" }

// A tomlValue is any TOML value as a setting. A list or a table becomes its JSON text.
type tomlValue struct{ record.Value }

// UnmarshalTOML implements [toml.Unmarshaler].
func (v *tomlValue) UnmarshalTOML(value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		// TOML has nan and inf, which JSON lacks.
		v.Value = record.Text(fmt.Sprint(value))
		return nil
	}
	return v.UnmarshalJSON(text)
}

// readTOML decodes a file. It returns the text too, for finding the line of a key.
func readTOML(file *source.File, into any) (string, error) {
	data, err := file.ReadAll()
	if err != nil {
		return "", err
	}

	text := string(data)
	_, err = toml.Decode(text, into)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return "", &record.Problem{
			Source:  file.Name,
			Line:    syntax.Position.Line,
			Message: "invalid TOML: " + syntax.Message,
		}
	}
	return text, err
}

// lineOfKey returns the number of the first line that starts with the key, or 0.
func lineOfKey(text, key string) int {
	for i, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(strings.TrimSpace(line), key) {
			return i + 1
		}
	}
	return 0
}

// templateOf returns the benchmark that a description is of. It is "" if there is none, or it cannot be read.
func templateOf(file *source.File) string {
	if file == nil {
		return ""
	}

	var d description
	if _, err := readTOML(file, &d); err != nil {
		return ""
	}
	return d.Definition.Template
}

// settings returns the arguments and environment variables, other than credentials.
func (d *description) settings() record.Fields {
	var fields record.Fields
	for _, table := range []map[string]tomlValue{d.Definition.Args, d.Definition.Env} {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			value := table[key].Value
			if !isCredential(key, value) {
				fields.Set(key, value)
			}
		}
	}
	return fields
}

func isCredential(key string, value record.Value) bool {
	// A number under a name with "token" in it counts a model's tokens.
	_, isNumber := value.Float()
	if isNumber && strings.Contains(strings.ToLower(key), "token") {
		return false
	}
	return secret.Is(key, value.String())
}

// sweptKeys returns the settings that differ between the steps of a sweep,
// given any file of one step. The steps are folders side by side.
func sweptKeys(file *source.File) []string {
	steps := settingsOfSteps(file)

	var keys []string
	for _, step := range steps {
		for _, field := range step {
			differs := func(other record.Fields) bool {
				return other.Get(field.Key).String() != field.Value.String()
			}
			if !slices.Contains(keys, field.Key) && slices.ContainsFunc(steps, differs) {
				keys = append(keys, field.Key)
			}
		}
	}
	return keys
}

func settingsOfSteps(file *source.File) []record.Fields {
	var steps []record.Fields
	for _, name := range file.List("..") {
		stepFile := file.Sibling("../" + name + "/" + descriptionName)
		if stepFile == nil {
			continue
		}

		var d description
		if _, err := readTOML(stepFile, &d); err != nil {
			continue // it is reported when the scan comes to that step
		}
		steps = append(steps, d.settings())
	}
	return steps
}
