package secret

import (
	"strconv"
	"strings"
	"testing"
)

func TestScrubRemovesTheSecretAlone(t *testing.T) {
	// "¤" marks where the secret stands, and where REDACTED is wanted.
	for _, form := range []string{
		"https://host/v1?api_key=¤&n=2", "HF_TOKEN=¤ ./serve --api-key ¤ --port 1", "OPENAI_KEY=¤ ./b",
		"curl -u admin:¤ http://h/", "curl -su admin:¤ h", `curl --user "admin:¤" h`, "bash -c 'curl -uadmin:¤ h'",
		"curl -H 'X-Api-Key: ¤' h", `curl -H "Cookie: ¤" h`, "curl -H 'Authorization: ¤' h", "curl -b ¤ h",
		"mysql -uroot -p¤ db", "mysql --password=¤ -P 3306", "mysql -p'¤'", "redis-cli -p 6379 -a ¤ ping",
		"sshpass -p ¤ ssh -p 22 h", "PGPASSWORD=¤ psql", "docker login -u me -p ¤", "ab -n 5 -A me:¤ h",
		"bench --db u:¤@tcp(h)/d", "host=h password=¤ dbname=d", "Server=h;Password=¤;Database=d",
		"java -Ddb.password=¤ -Dtoken=¤ -Xmx1g", `["--api-key","¤","-n","1"]`, `{"apiKey":"¤","n":1}`,
		`["curl","-u","me:¤"]`, "bench -password ¤", "sqlplus scott/¤@orcl",
	} {
		want := strings.ReplaceAll(form, "¤", "REDACTED")
		for _, text := range []string{strings.ReplaceAll(form, "¤", "s3,cr3t"), want} {
			if got := Scrub(text); got != want {
				t.Errorf("%s: got %s", text, got)
			}
		}
	}
}

func TestScrubRemovesSecretsOfSeveralParts(t *testing.T) {
	for text, want := range map[string]string{
		"https://me:pw@host/v1":                        "https://host/v1",
		"psql postgres://u:a/b@h/db":                   "psql postgres://h/db",
		"curl -H 'Authorization: Bearer abc' x":        "curl -H 'Authorization: REDACTED REDACTED' x",
		"curl -H 'Authorization: Api-Key abc' x":       "curl -H 'Authorization: REDACTED REDACTED' x",
		`-H 'Authorization: Digest u="a", nonce="b"'`:  "-H 'Authorization: REDACTED REDACTED'",
		`curl -H "Cookie: a=1; session=abc" h`:         `curl -H "Cookie: REDACTED" h`,
		`bench --password "two words" -n 1`:            `bench --password "REDACTED" -n 1`,
		"bench sk-" + strings.Repeat("a1", 10) + " -v": "bench REDACTED -v",
	} {
		if got := Scrub(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestScrubLeavesInnocentTextAlone(t *testing.T) {
	for _, text := range []string{
		"mkdir -p x", "sort -u a:b", "serve -p 8080", "curl h | sort -u a:b", "mysql -p db", "redis-cli -p 6379",
		"docker run -u 1000:1000 --name mysql -p3306:3306 img", "sshpass -f file ssh -p 22 h", "curl -u me h",
		"prompt_tokens=512,max_token=3", "bench --stop-token eos", "Hash/password=8/cost=4", "bench --auth none",
		"sort --key 2 --cache-key abc", "psql --no-password db", "bench --password-file p.txt", "pass_rate=high",
		"img:1.2@sha256:12ab", "http://h:8080/a@b", "hf_transformers sk-learn-bench task-scheduling",
		"auth: connection refused", "curl --header 'Accept: text/html' h", "curl --user-agent a:b h",
	} {
		if got := Scrub(text); got != text {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestNamesAreJudgedByWholeWords(t *testing.T) {
	const secrets = "api_key apiKey X-API-Key PGPASSWORD db.password hf_token WANDB_KEY aws_access_key_id " +
		"client_secret pass auth headers extra_headers.X-Tenant"
	const others = "pass_rate first_pass_ms cache_key sort_key SORT_KEY key tokens max_tokens stop_token " +
		"auth_latency_ms headers_sent cookie_parse_ms password_length bypass author tokenizer time_to_first_token"

	for name := range strings.FieldsSeq(secrets) {
		if !Is(name, "abc") {
			t.Errorf("%s is not withheld", name)
		}
	}
	for name := range strings.FieldsSeq(others) {
		if Is(name, "abc") {
			t.Errorf("%s is withheld", name)
		}
	}
}

func TestANumberIsSecretOnlyAsAPIN(t *testing.T) {
	if Is("password", "64") || Is("auth", "123456") || Is("secret", "1234.5") || !Is("password", "123456") {
		t.Error("a number was misjudged")
	}
}

func TestStandInsKeepSettingsApartAndRotatingTokensTogether(t *testing.T) {
	// SHA-256 of "abc" starts with ba.
	for value, want := range map[string]string{
		"abc": "REDACTED-ba", "REDACTED-ba": "REDACTED-ba", "": "",
		"0123456789abcdef01": "REDACTED", "123e4567-e89b-12d3-a456-426614174000": "REDACTED",
	} {
		if got := Withhold(value); got != want {
			t.Errorf("%q: got %q", value, got)
		}
	}
}

func TestAStandInFitsManyGuesses(t *testing.T) {
	fits := 0
	for pin := 1000; pin <= 9999; pin++ {
		if Withhold(strconv.Itoa(pin)) == Withhold("1234") {
			fits++
		}
	}
	if fits < 20 {
		t.Errorf("only %d PINs fit", fits)
	}
}
