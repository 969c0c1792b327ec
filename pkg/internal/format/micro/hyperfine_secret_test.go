package micro_test

import (
	"fmt"
	"strings"
	"testing"

	ft "bx/pkg/internal/format/formattest"
)

func exportOf(command, parameters string) string {
	return fmt.Sprintf(`{"results":[{"command":%q,"mean":1,"times":[1],"parameters":{%s}}]}`, command, parameters)
}

func TestACredentialGoesFromBothCommandAndParameter(t *testing.T) {
	for _, test := range []struct{ command, parameters, pattern string }{
		{command: "x 4 --api-key sesame12", parameters: `"n":"4","k":"sesame12"`, pattern: "x {n} --api-key REDACTED"},
		{command: "login sesame12", parameters: `"password":"sesame12"`, pattern: "login {password}"},
		{command: "encode --pass 2", parameters: `"n":"2"`, pattern: "encode --pass {n}"},
	} {
		run := ft.Read(t, "h.json", exportOf(test.command, test.parameters)).Clean(t, 1)[0]

		ft.Want(t, "pattern", run.NamePattern, test.pattern)
		if config := ft.Pairs(run.Config); strings.Contains(config, "sesame") {
			t.Errorf("the config is %s", config)
		}
	}
}

func TestAValueThatCameRedactedGetsNoNote(t *testing.T) {
	ft.Read(t, "h.json", exportOf("x", `"node":"REDACTED"`)).WantNotes(t)
}
