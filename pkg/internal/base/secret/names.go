package secret

import (
	"slices"
	"strings"

	"bx/pkg/internal/base/memo"
	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/words"
)

// A verdict is what a name says about its value.
type verdict int

const (
	innocent verdict = iota
	// doubtful is a name such as "pass", which holds a credential or a setting.
	doubtful
	// certain is a name such as "api_key".
	certain
)

// IsName reports whether a field or variable of this name may hold a credential.
func IsName(name string) bool { return judge(name) != innocent }

var judge = memo.ByName(judgePath)

// containers are the objects whose members may be credentials under any name.
var containers = words.NewSet("headers credentials secrets cookies auth")

// judgePath judges a name that may be nested, as "headers.X-Tenant" is.
func judgePath(name string) verdict {
	parts := wordsOf(name)
	if len(parts) == 0 || describingWords[parts[len(parts)-1]] {
		return innocent
	}

	isVariable := name == strings.ToUpper(name) && len(parts) > 1
	if v := judgeWords(parts, isVariable); v != innocent {
		return v
	}

	parents := strings.Split(strings.ToLower(name), ".")
	for _, parent := range parents[:len(parents)-1] {
		if containers[parent[strings.LastIndexAny(parent, "_-")+1:]] {
			return doubtful
		}
	}
	return innocent
}

var (
	// wordStart finds where a word starts in "apiKey" and in "APIKey".
	wordStart = parse.NewPattern(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)
	letters   = parse.NewPattern(`[a-z]+`)
)

func wordsOf(name string) []string {
	spaced := wordStart().ReplaceAllString(name, "$1$3 $2$4")
	return letters().FindAllString(strings.ToLower(spaced), -1)
}

var (
	// credentialWord also matches the end of a word that is run together, as PGPASSWORD is.
	credentialWord = parse.NewPattern(`(?:passw(?:or)?ds?|passphrase|secrets?|credentials?|authorization|` +
		`(?:api|access|secret|private)keys?|(?:auth|access|api)token|(?:ssh|require|store|key)pass|masterauth)$`)

	// describingWords end the names of what measures or describes a credential, and is none.
	describingWords = words.NewSet(
		"ns us ms s sec secs seconds time latency duration timeout ttl rate ratio pct percent " +
			"count total bytes bits size len length cost rounds iterations p mean avg median min max errors " +
			"type method mode scheme algo algorithm policy backend provider enabled required " +
			"file path dir name env stdin")

	// credentialKinds make a credential of the "key" or "token" that follows them.
	credentialKinds = words.NewSet("api access private secret license auth ssh signing encryption master account app " +
		"subscription client session refresh bearer security hf hub github gitlab slack openai anthropic wandb")
	// dataKinds make plain data of the "key" that follows them, even in a variable's name.
	dataKinds = words.NewSet(
		"cache sort partition primary foreign shard hash group row routing lookup index join public")
	// modelKinds make a language model's token of the "token" that follows them.
	modelKinds = words.NewSet("first last per inter next output input max min num total new prompt completion to " +
		"stop start end eos bos pad unk sep cls mask special image")
	// stageKinds make a stage of the work of the "pass" that follows them.
	stageKinds = words.NewSet(
		"first second last single one two multi forward backward render compiler opt per tests test")
)

// judgeWords goes mostly by a name's last word, which says what the value is.
func judgeWords(parts []string, isVariable bool) verdict {
	if slices.ContainsFunc(parts, credentialWord().MatchString) {
		return certain
	}
	for i := 1; i < len(parts); i++ {
		if (parts[i] == "key" || parts[i] == "token") && credentialKinds[parts[i-1]] {
			return certain
		}
	}

	last := parts[len(parts)-1]
	before := ""
	if len(parts) > 1 {
		before = parts[len(parts)-2]
	}

	switch {
	case last == "key" && isVariable && !dataKinds[before]:
		return certain
	case last == "keys" && credentialKinds[before]:
		return certain
	case last == "token" && modelKinds[before], last == "pass" && stageKinds[before]:
		return innocent
	case isVariable && slices.Contains(parts, "token") && !modelKinds[parts[0]]:
		return certain
	case last == "pwd":
		return certain
	case doubtfulWords[last]:
		return doubtful
	}
	return innocent
}

var doubtfulWords = words.NewSet("token auth bearer jwt pat pass pw cookie cookies header headers")
