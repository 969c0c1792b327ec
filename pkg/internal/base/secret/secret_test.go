package secret

import "testing"

func TestScrub(t *testing.T) {
	for text, want := range map[string]string{
		"https://me:pw@host/v1?api_key=abc&n=2":       "https://host/v1?api_key=REDACTED&n=2",
		"curl -H 'Authorization: Bearer abc' x":       "curl -H 'Authorization: REDACTED REDACTED' x",
		"HF_TOKEN=abc ./serve --api-key abc --port 1": "HF_TOKEN=REDACTED ./serve --api-key REDACTED --port 1",
		"prompt_tokens=512,max_token=3":               "prompt_tokens=512,max_token=3",
	} {
		if got := Scrub(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
