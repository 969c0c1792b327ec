// Package secret keeps credentials in result files out of records.
package secret

import (
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
)

const words = `api[_-]?key|(?:access|private|secret|license|auth|ssh)[_-]?key(?:[_-]?id)?|passw(?:or)?d|passphrase|secret|credentials?|authorization|cookie`

var (
	secretName = regexp.MustCompile(`(?i)` + words + `|(?:^|[^a-z])(?:auth|bearer|jwt|pat|pass|pwd|headers?)(?:$|[^a-z])|token$`)
	// Environment variables such as WANDB_KEY have no better clue than their ending.
	secretVariable = regexp.MustCompile(`_KEY$|(?:^|_)TOKEN_`)
	// Language models count tokens, too.
	modelToken = regexp.MustCompile(`(?i)(?:^|[^a-z])(?:first|last|per|inter|next|output|input|max|num)[^a-z]?token$`)

	userInfo   = regexp.MustCompile(`(\b[a-zA-Z][a-zA-Z0-9+.-]*://)[^/\s]*@`)
	query      = regexp.MustCompile(`(?i)([?&](?:key|sig|signature|x-amz-[a-z-]+|x-goog-[a-z-]+)=)[^&\s"']+`)
	scheme     = regexp.MustCompile(`(?i)(\bbearer\s+|authorization:\s*basic\s+)[\w.~+/=-]+`)
	assignment = regexp.MustCompile(`(?i)([\w-]*(?:` + words + `|token))(["']?\s*[=:]\s*["']?)[^\s,&"']+`)
	option     = regexp.MustCompile(`(?i)(--[\w-]*(?:` + words + `|token))(\s+["']?)[^\s"'-][^\s"']*`)
)

// Every file of a tree has the same few names, and the patterns are slow.
var (
	answers  sync.Map
	answered atomic.Int64
)

const maxAnswers = 4096

// IsName reports whether a field or variable of this name may hold a credential.
func IsName(name string) bool {
	if answer, known := answers.Load(name); known {
		return answer.(bool)
	}
	answer := (secretName.MatchString(name) || secretVariable.MatchString(name)) && !modelToken.MatchString(name)
	if answered.Add(1) <= maxAnswers {
		answers.Store(strings.Clone(name), answer)
	}
	return answer
}

// Scrub removes credentials from the URLs, headers and options in text.
func Scrub(text string) string {
	if spaced := strings.ReplaceAll(text, "\u00a0", " "); spaced != text {
		if clean := Scrub(spaced); clean != spaced {
			return clean
		}
	}
	if !suspect(text) {
		return text
	}
	text = userInfo.ReplaceAllString(text, "$1")
	text = query.ReplaceAllString(text, "${1}REDACTED")
	text = scheme.ReplaceAllString(text, "${1}REDACTED")
	for _, pattern := range []*regexp.Regexp{assignment, option} {
		text = pattern.ReplaceAllStringFunc(text, func(match string) string {
			parts := pattern.FindStringSubmatch(match)
			if modelToken.MatchString(parts[1]) {
				return match
			}
			return parts[1] + parts[2] + "REDACTED"
		})
	}
	return text
}

// suspect is a cheap test that spares nearly all text the regular expressions.
func suspect(text string) bool {
	i := 0
	for i < len(text) && text[i] != '=' && text[i] != ':' && text[i] != ' ' {
		i++
	}
	if i == len(text) {
		return false
	}
	lower := strings.ReplaceAll(strings.ToLower(text), "tokens", "")
	for _, clue := range [...]string{"@", "?", "key", "token", "pass", "secret", "credential", "auth", "cookie", "bearer"} {
		if strings.Contains(lower, clue) {
			return true
		}
	}
	return false
}

var keyShape = regexp.MustCompile(`^(?:sk-|hf_|gh[pousr]_|github_pat_|glpat-|xox[abp]-|nvapi-|AKIA|eyJ)[\w.-]{8,}$`)

// Is reports whether a field that bx does not know may be a credential, by its name or its shape.
func Is(name, value string) bool { return IsName(name) || keyShape.MatchString(value) }
