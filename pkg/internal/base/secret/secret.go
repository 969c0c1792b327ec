// Package secret keeps credentials in result files out of records.
//
// It takes a field or a piece of text, and gives it back without credentials.
// [Clean] does so for a field, by its name (names.go) and by its value's shape
// (shapes.go). [Scrub] does so within commands, URLs and messages (scrub.go).
package secret

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"bx/pkg/internal/base/parse"
	"bx/pkg/internal/base/words"
)

const (
	// redacted stands for a value that is surely a credential.
	redacted = "REDACTED"
	// digestSize is one byte, because any digest helps to test guesses. With one byte,
	// every 256th guess fits, so none is confirmed. The price is that one pair of
	// values in 256 gets the same stand-in.
	digestSize = 1
	// minPINLength is the number of digits from which a number may be a password.
	minPINLength = 4
)

// Withhold returns a stand-in for a value that may be a credential, such as
// "REDACTED-3f". It depends on the value alone, so unlike settings stay apart in every
// shard. All generated keys give "REDACTED", so that a rotating token splits no repeats.
func Withhold(value string) string {
	if value == "" || isStandIn(value) {
		return value
	}
	if isGenerated(value) {
		return redacted
	}

	sum := sha256.Sum256([]byte(value))
	return redacted + "-" + hex.EncodeToString(sum[:digestSize])
}

func isStandIn(value string) bool {
	digest, found := strings.CutPrefix(value, redacted)
	return found && (digest == "" || (digest[0] == '-' && len(digest) == 1+hex.EncodedLen(digestSize)))
}

// WasWithheld reports whether [Withhold] or [Scrub] seems to have left a mark in a field's value. The
// bare word under an innocent name, such as "node", is taken for the work of whoever published the file.
func WasWithheld(name, value string) bool {
	if value == redacted {
		return IsName(name)
	}
	return strings.Contains(value, redacted)
}

// Is reports whether a field that bx does not know may be a credential, by its name or its shape.
func Is(name, value string) bool { return isNamedSecret(name, value) || isKey(value) }

// Clean returns a field's value, or a stand-in for it, without credentials.
func Clean(name, value string) string {
	if Is(name, value) {
		return Withhold(value)
	}
	return Scrub(value)
}

// isNamedSecret reports whether a name suggests a credential, and the value could be one.
func isNamedSecret(name, value string) bool {
	verdict := judge(name)
	if verdict == innocent || isHarmless(value) {
		return false
	}

	if _, isNumber := parse.Number(value); isNumber {
		return verdict == certain && len(value) >= minPINLength && !strings.Contains(value, ".")
	}
	isWorkingFolder := name == "PWD" && strings.HasPrefix(value, "/")
	return !isWorkingFolder
}

// harmlessValues are what settings named "auth", "pass" or "token" hold when they choose a behaviour.
var harmlessValues = words.NewSet("true false yes no on off none null enabled disabled auto required optional " +
	"basic digest bearer jwt oauth oauth2 oidc tls mtls kerberos ldap anonymous " +
	"forward backward fwd bwd both first second warmup cold warm fail failed passed")

func isHarmless(value string) bool { return value == "" || harmlessValues[strings.ToLower(value)] }
