package command

import (
	"math"
	"testing"

	"bx/pkg/internal/base/fixture"
	"bx/pkg/record"
)

func TestRealRegressionIsFound(t *testing.T) {
	runs := pipe(t, "", "bx-scan", fixture.Shared(t, "llm/guidellm-0.2/repeats"), "--path", "{setup}")
	diffs := only[*record.Diff](t, pipe(t, runs, "bx-diff", "--by", "setup", "--metric", "total_throughput"))

	d := diffs[0]
	if d.Base.String() != "baseline" || d.Case.String() != "baseline-earlier" || d.Verdict != record.Worse {
		t.Errorf("%s against %s is %s, want baseline-earlier against baseline to be worse", d.Case, d.Base, d.Verdict)
	}
}

// certifiedDigits is how many digits NIST certifies.
const certifiedDigits = 15

// digits returns the log relative error, by which NIST counts correct digits.
func digits(got, want float64) float64 {
	relativeError := math.Abs(got - want)
	if want != 0 {
		relativeError /= math.Abs(want)
	}
	return min(certifiedDigits, -math.Log10(relativeError))
}

func TestNISTUnivariate(t *testing.T) {
	type certifiedValues struct {
		Univariate map[string]struct{ Mean, SD string }
	}
	type numpyDigits struct {
		Univariate map[string]map[string]float64
	}
	certified := fixture.JSON[certifiedValues](t, fixture.Shared(t, "stats/nist/certified.json"))
	numpy := fixture.JSON[numpyDigits](t, fixture.Shared(t, "stats/nist/lre.json"))
	if len(certified.Univariate) == 0 {
		t.Fatal("there are no certified sets")
	}

	// NumPy's digits are given to one decimal.
	const rounding = 0.05
	for name, want := range certified.Univariate {
		runs := pipe(t, "", "bx-scan", fixture.Shared(t, "stats/nist/"+name+".csv"))
		s := only[*record.Stat](t, pipe(t, runs, "bx-cv"))[0]

		ours := map[string]float64{
			"np_mean":      digits(*s.Mean, number(t, want.Mean)),
			"np_std_ddof1": digits(*s.Std, number(t, want.SD)),
		}
		for statistic, got := range ours {
			theirs, known := numpy.Univariate[name][statistic]
			if !known || got < theirs-rounding {
				t.Errorf("%s has %.1f correct digits, and %s has %v", name, got, statistic, theirs)
			}
		}
	}
}
