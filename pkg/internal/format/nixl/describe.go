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

// A description is what test-run.toml says of a run.
type description struct {
	Name       string
	Nodes      int `toml:"nnodes"`
	Iteration  int `toml:"current_iteration"`
	Step       int
	Definition struct {
		Template string                `toml:"test_template_name"`
		Args     map[string]tomlScalar `toml:"cmd_args"`
		Env      map[string]tomlScalar `toml:"extra_env_vars"`
	} `toml:"test_definition"`
}

// A slurmJob is what slurm-job.toml says.
type slurmJob struct {
	ID       tomlScalar `toml:"job_id"`
	State    string
	ExitCode string     `toml:"exit_code"`
	Start    tomlScalar `toml:"start_time"`
}

// A tomlScalar is any TOML value as a setting; a list or table is its JSON text.
type tomlScalar struct{ record.Value }

func (s *tomlScalar) UnmarshalTOML(value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		s.Value = record.Text(fmt.Sprint(value))
		return nil
	}
	return s.UnmarshalJSON(text)
}

// readTOML returns the file's text too, for finding the line of a key.
func readTOML(file *source.File, into any) (string, error) {
	data, err := file.ReadAll()
	if err != nil {
		return "", err
	}
	text := source.ToUTF8(string(data))
	_, err = toml.Decode(text, into)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return "", &record.Problem{Source: file.Name, Line: syntax.Position.Line, Message: "invalid TOML: " + syntax.Message}
	}
	return text, err
}

func lineOfKey(text, key string) int {
	return 1 + slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), key) })
}

// settings returns the arguments and environment variables, other than credentials.
func (d *description) settings() (fields record.Fields) {
	for _, table := range [...]map[string]tomlScalar{d.Definition.Args, d.Definition.Env} {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			value := table[key].Value
			if _, isNumber := value.Float(); isNumber && strings.Contains(strings.ToLower(key), "token") || !secret.Is(key, value.String()) {
				fields.Set(key, value)
			}
		}
	}
	return fields
}

// sweptKeys returns the settings that differ between the steps of the sweep that a run is a step of.
func sweptKeys(anchor *source.File) (keys []string) {
	var steps []record.Fields
	for _, name := range anchor.List("..") {
		var d description
		// A step that cannot be read is reported when its own turn comes.
		if file := anchor.Sibling("../" + name + "/" + descriptionName); file != nil {
			if _, err := readTOML(file, &d); err == nil {
				steps = append(steps, d.settings())
			}
		}
	}
	for _, step := range steps {
		for _, field := range step {
			differs := func(other record.Fields) bool { return other.Get(field.Key).String() != field.Value.String() }
			if !slices.Contains(keys, field.Key) && slices.ContainsFunc(steps, differs) {
				keys = append(keys, field.Key)
			}
		}
	}
	return keys
}
