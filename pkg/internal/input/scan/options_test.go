package scan

import "testing"

func TestCommandLineLosesTheOptionsThatNameARun(t *testing.T) {
	for text, want := range map[string]string{
		"--tp 2 --port 8001":                         "--tp 2",
		"--seed=3 --tp=2":                            "--tp=2",
		"--tp,2,--port,8001":                         "--tp,2",
		"RANDOM_STATE=1 fit -o /r/1.json -j 4 > log": "fit -j 4",
		"--log-dir /tmp/a --model /m/a":              "--model /m/a",
		"--url http://localhost:8001/v1 -c 2":        "-c 2",
	} {
		if got := WithoutRunOptions(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}

	for _, text := range []string{
		"--output-len  128", "--gpu-ids 0,1", "--num-hosts 2", "--url http://a/search", "a well-known port 80",
	} {
		if got := WithoutRunOptions(text); got != text {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
