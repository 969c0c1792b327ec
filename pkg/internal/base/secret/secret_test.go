package secret

import "testing"

func TestScrubRemovesCredentials(t *testing.T) {
	for text, want := range map[string]string{
		"https://me:pw@host/v1?api_key=abc&n=2":       "https://host/v1?api_key=REDACTED&n=2",
		"https://host/a?X-Amz-Signature=abc&n=2":      "https://host/a?X-Amz-Signature=REDACTED&n=2",
		"curl -H 'Authorization: Bearer abc' x":       "curl -H 'Authorization: REDACTED REDACTED' x",
		"HF_TOKEN=abc ./serve --api-key abc --port 1": "HF_TOKEN=REDACTED ./serve --api-key REDACTED --port 1",
		`{"password": "abc", "n": 2}`:                 `{"password": "REDACTED", "n": 2}`,
		"serve --token\u00a0abc":                      "serve --token REDACTED",
	} {
		if got := Scrub(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestScrubLeavesOtherTextAlone(t *testing.T) {
	for _, text := range []string{
		"", "llama-3-8b", "prompt_tokens=512,max_token=3", "serve --no-password --port 1", "10\u00a0ms", "me@host: ok",
	} {
		if got := Scrub(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestNamesOfCredentials(t *testing.T) {
	for name, want := range map[string]bool{
		"api_key": true, "OpenAI-ApiKey": true, "db.password": true, "hf_token": true, "auth": true,
		"extra_headers": true, "WANDB_KEY": true, "TOKEN_FILE": true,

		"model": false, "author": false, "path": false, "sort_key": false, "tokenizer": false,
		"output_tokens": false, "time_to_first_token": false,
	} {
		// The second answer comes from the cache.
		for range 2 {
			if got := IsName(name); got != want {
				t.Errorf("IsName(%q) = %v", name, got)
			}
		}
	}
}

func TestValuesWithTheShapeOfAKey(t *testing.T) {
	for value, want := range map[string]bool{"sk-madeup1234": true, "hf_madeup1234": true, "sk-1": false, "v1": false} {
		if got := Is("note", value); got != want {
			t.Errorf("Is(note, %q) = %v", value, got)
		}
	}
}
