package format_test

import (
	"testing"

	"bx/pkg/internal/format"
	ft "bx/pkg/internal/format/formattest"
	"bx/pkg/internal/format/generic"
)

func TestNamingAFieldKeepsThePlainReading(t *testing.T) {
	files := ft.Files{
		"llama.csv": "build_commit,model_type,n_threads,n_prompt,n_gen,avg_ns,avg_ts,stddev_ts\n" +
			"ab12,toy,4,0,16,2000000,8000,1\n",
		"ci.json": `[{"name": "sort", "unit": "ms", "value": 5, "range": 1}]`,
	}
	byFields := format.Options{Generic: generic.Options{Configs: []string{"n_threads"}}}

	for name, formats := range map[string][2]string{
		"llama.csv": {"llama-bench", "csv"},
		"ci.json":   {"action-benchmark", "json"},
	} {
		ft.Want(t, name, ft.Scan(t, format.Options{}, files, name).Runs[0].Format, formats[0])
		ft.Want(t, name+" with --config", ft.Scan(t, byFields, files, name).Runs[0].Format, formats[1])
	}
}
