package launch

import (
	"errors"
	"fmt"
	"strings"

	"bx/pkg/internal/base/parse"
)

// rankServerPort must never be probed: each connection there consumes a rank.
const rankServerPort = 10000

var (
	// sbatch parses directives by rules of its own, so they are kept to what needs no quotes.
	plainDirective = parse.NewPattern(`^--[a-z-]+(?:=[\w.,:=+@%/&|*\[\]-]+)?$`)
	assignment     = parse.NewPattern(`^[A-Za-z_]\w*=`)
)

// scriptSettings are the benchmark's arguments that differ from launch to launch, or that only the script knows.
var scriptSettings = []string{"plan", "num_processes", "tcp_server"}

// check returns the first of the user's choices that the script could not honour.
func (j *Job) check() error {
	for _, directive := range j.directives() {
		if !plainDirective().MatchString(directive) {
			return fmt.Errorf("%q cannot stand in an #SBATCH line; give it to sbatch itself", directive)
		}
	}

	for _, variable := range j.Env {
		if !assignment().MatchString(variable) {
			return fmt.Errorf("--env %q is not NAME=VALUE", variable)
		}
	}

	settings := j.settings()
	for _, name := range scriptSettings {
		if _, given := settings[name]; given {
			return fmt.Errorf("the script sets the benchmark's --%s itself", strings.ReplaceAll(name, "_", "-"))
		}
	}

	switch {
	case j.StorePort == rankServerPort:
		return fmt.Errorf("--store-port %d is the rank server's, where each probe would consume a rank", rankServerPort)
	case strings.Contains(j.Name, "/") || strings.Trim(j.Name, ".") == "":
		return fmt.Errorf("--name %q cannot name a folder", j.Name)
	case len(j.Mounts) > 0 && j.Image == "":
		return errors.New("--mount needs --image")
	}
	return nil
}
