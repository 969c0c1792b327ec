package secret

import (
	"regexp"
	"strings"
)

// redacted takes the place of a credential.
const redacted = "REDACTED"

// In these patterns, the first group is what comes before the credential and stays.
var (
	// urlUser matches https://user:password@.
	urlUser = regexp.MustCompile(`(\b[a-zA-Z][a-zA-Z0-9+.-]*://)[^/\s]*@`)

	// urlSignature matches the parameters of a signed URL, such as ?sig=VALUE.
	urlSignature = regexp.MustCompile(`(?i)([?&](?:key|sig|signature|x-amz-[a-z-]+|x-goog-[a-z-]+)=)[^&\s"']+`)

	// authorization matches Bearer VALUE and Authorization: Basic VALUE.
	authorization = regexp.MustCompile(`(?i)(\bbearer\s+|authorization:\s*basic\s+)[\w.~+/=-]+`)
)

// In these patterns, the groups are a name and what parts it from its value.
var (
	// assignment matches api_key=VALUE and "api_key": "VALUE".
	assignment = regexp.MustCompile(`(?i)([\w-]*(?:` + secretWords + `|token))(["']?\s*[=:]\s*["']?)[^\s,&"']+`)

	// longOption matches --api-key VALUE.
	longOption = regexp.MustCompile(`(?i)(--[\w-]*(?:` + secretWords + `|token))(\s+["']?)[^\s"'-][^\s"']*`)
)

// Scrub removes credentials from the URLs, headers and options in text.
func Scrub(text string) string {
	// The patterns do not take a no-break space for a space. It is replaced only
	// if that brings a credential to light, so that other text stays as it is.
	spaced := strings.ReplaceAll(text, "\u00a0", " ")
	if spaced != text {
		if clean := redact(spaced); clean != spaced {
			return clean
		}
	}
	return redact(text)
}

func redact(text string) string {
	if !mayHoldCredential(text) {
		return text
	}

	text = urlUser.ReplaceAllString(text, "${1}")
	text = urlSignature.ReplaceAllString(text, "${1}"+redacted)
	text = authorization.ReplaceAllString(text, "${1}"+redacted)
	text = redactNamedValues(text, assignment)
	return redactNamedValues(text, longOption)
}

// redactNamedValues replaces the value in each match, unless it is about a language model's tokens.
func redactNamedValues(text string, pattern *regexp.Regexp) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		groups := pattern.FindStringSubmatch(match)
		name, separator := groups[1], groups[2]
		if modelToken.MatchString(name) {
			return match
		}
		return name + separator + redacted
	})
}

// clues are the pieces of text of which the patterns need at least one.
var clues = [...]string{"@", "?", "key", "token", "pass", "secret", "credential", "auth", "cookie", "bearer"}

// mayHoldCredential is a cheap test that spares nearly all text the slow patterns.
func mayHoldCredential(text string) bool {
	if !hasSeparator(text) {
		return false
	}

	// The plural is common in settings such as prompt_tokens=512, and never a credential.
	lower := strings.ReplaceAll(strings.ToLower(text), "tokens", "")
	for _, clue := range clues {
		if strings.Contains(lower, clue) {
			return true
		}
	}
	return false
}

// hasSeparator reports whether text has a character that can part a name from a value.
// On short text this loop is quicker than strings.ContainsAny.
func hasSeparator(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case '=', ':', ' ':
			return true
		}
	}
	return false
}
