package jsonscalar

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// rests may follow a number. Before a long one, its digits are read eight at a time.
var rests = []string{"", ",1", ",1.2345678901234567", ":0000000000000000", "/0000000000000000", "é0000000000000000"}

func TestNumbersAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		decimals := random.IntN(12)
		text := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(12)), 'f', decimals, 64)
		want, err := strconv.ParseFloat(text, 64)
		if err != nil {
			t.Fatal(err)
		}

		for _, rest := range rests {
			x, length := LeadingNumber(text + rest)
			if x != want || length != len(text) {
				t.Fatalf("%s is read as %v, of length %d", text+rest, x, length)
			}
		}

		shortest := strconv.FormatFloat(want, 'f', -1, 64)
		if got := string(AppendNumber(nil, want)); got != shortest {
			t.Fatalf("%s is written as %s", shortest, got)
		}
	}
}

func TestAppendNumberAtItsLimits(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 1e-6: "0.000001", 1e-7: "1e-07", 1e20: "100000000000000000000", -1e21: "-1e+21",
		0.001: "0.001", 99_999_999.999999: "99999999.999999", 1e8: "100000000", -10_000_000.0001: "-10000000.0001",
		math.NaN(): "null", math.Inf(-1): "null",
	} {
		if got := string(AppendNumber(nil, x)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLeadingNumberRefusesWhatJSONDoes(t *testing.T) {
	texts := []string{"", "-", "+1", ".5", "1.", "1.e3", "01", "01.5", "-01", "1e", "1.5e", "1e+-2", "1.5E999", "NaN"}
	for _, text := range texts {
		for _, rest := range rests {
			if x, length := LeadingNumber(text + rest); length != 0 {
				t.Errorf("%q is read as %v", text+rest, x)
			}
		}
	}
}

func TestNumbersReadsArraysWithNulls(t *testing.T) {
	for array, want := range map[string]string{
		"[]":                   "[]",
		"[ ]":                  "[]",
		"[1,null,-2.5E1]":      "[1 NaN -25]",
		"[ 1 ,\n\t0.5, null ]": "[1 0.5 NaN]",
	} {
		numbers, ok := Numbers(array)
		if got := fmt.Sprint(numbers); !ok || got != want {
			t.Errorf("%q: got %s, %v; want %s", array, got, ok, want)
		}
	}

	invalid := []string{"", "1", "[1", "[1,]", "[1, ]", "[,1]", "[1 2]", "[1,,2]", `["1"]`, "[[1]]", "[1.2.3]"}
	for _, array := range invalid {
		if numbers, ok := Numbers(array); ok {
			t.Errorf("%q is read as %v", array, numbers)
		}
	}
}

func TestAppendStringAgreesWithEncodingJSON(t *testing.T) {
	characters := []string{"é", "\u2028", "\u2029", "\ufffd", "😀", "\xe2\x80"}
	for c := range 256 {
		characters = append(characters, string([]byte{byte(c)}))
	}

	// Each character is tried at every place in a group of eight bytes, and in the remainder.
	const padding = "abcdefghij"
	for _, character := range characters {
		for place := range len(padding) + 1 {
			text := padding[:place] + character + padding[place:]

			var want strings.Builder
			encoder := json.NewEncoder(&want)
			encoder.SetEscapeHTML(false)
			if err := encoder.Encode(text); err != nil {
				t.Fatal(err)
			}

			if got := string(AppendString(nil, text)); got+"\n" != want.String() {
				t.Errorf("got %s, want %s", got, want.String())
			}
		}
	}
}
