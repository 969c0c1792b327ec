// Package secret keeps credentials in result files out of records.
//
// Benchmark tools save their command lines and environments, and people share the
// reports. [Is] and [IsName] tell whether a whole field should be withheld. [Scrub]
// takes a text, and gives it back without the credentials inside it.
package secret

import (
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
)

// secretWords matches the words that mark a credential wherever they stand in a name.
const secretWords = `api[_-]?key` +
	`|(?:access|private|secret|license|auth|ssh)[_-]?key(?:[_-]?id)?` +
	`|passw(?:or)?d|passphrase|secret|credentials?|authorization|cookie`

// shortSecretWords matches the words that mark one only if no other letters adjoin them.
const shortSecretWords = `(?:^|[^a-z])(?:auth|bearer|jwt|pat|pass|pwd|headers?)(?:$|[^a-z])`

var (
	secretName = regexp.MustCompile(`(?i)` + secretWords + `|` + shortSecretWords + `|token$`)

	// secretVariable matches environment variables such as WANDB_KEY, by their upper case.
	secretVariable = regexp.MustCompile(`_KEY$|(?:^|_)TOKEN_`)

	// modelToken matches names such as time_to_first_token, where a token is a piece of text.
	modelToken = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:first|last|per|inter|next|output|input|max|num)[^a-z]?token$`)

	// keyShape matches the keys of well-known services, and JSON web tokens, by their prefixes.
	keyShape = regexp.MustCompile(`^(?:sk-|hf_|gh[pousr]_|github_pat_|glpat-|xox[abp]-|nvapi-|AKIA|eyJ)[\w.-]{8,}$`)
)

// Is reports whether a field that bx does not know may be a credential, by its
// name or by the shape of its value.
func Is(name, value string) bool { return IsName(name) || keyShape.MatchString(value) }

// The patterns are slow, and every file of a tree has the same few names. So IsName
// caches its answers for the first maxCachedNames names.
var (
	cachedAnswers sync.Map
	cacheMisses   atomic.Int64
)

const maxCachedNames = 4096

// IsName reports whether a field or variable of this name may hold a credential.
func IsName(name string) bool {
	if answer, known := cachedAnswers.Load(name); known {
		return answer.(bool)
	}

	looksSecret := secretName.MatchString(name) || secretVariable.MatchString(name)
	answer := looksSecret && !modelToken.MatchString(name)

	misses := cacheMisses.Add(1)
	if misses <= maxCachedNames {
		// The name may be part of a whole file's text, which the cache must not keep.
		cachedAnswers.Store(strings.Clone(name), answer)
	}
	return answer
}
