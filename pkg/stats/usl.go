package stats

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// These are the places of the law's coefficients in a uslVector.
const (
	// gammaIndex is for the throughput at a load of 1.
	gammaIndex = iota
	// alphaIndex is for contention, which makes the throughput level off.
	alphaIndex
	// betaIndex is for the cost of coherence, which makes the throughput fall.
	betaIndex

	uslTerms
)

// A uslVector has one number for each coefficient: its value, or a derivative by it.
type uslVector [uslTerms]float64

// USLFit fits Gunther's Universal Scalability Law by least squares:
//
//	X(N) = gamma N / (1 + alpha (N-1) + beta N (N-1))
//
// The coefficients are gamma, alpha and beta, of which the last two are not negative.
func USLFit(load, throughput []float64) (*Regression, error) {
	if len(load) != len(throughput) || !hasDistinct(load, uslTerms) {
		return nil, ErrTooFewPoints
	}
	if slices.Min(load) <= 0 || slices.Min(throughput) < 0 || slices.Max(throughput) == 0 {
		return nil, errors.New("the USL needs positive loads, and throughputs that are not negative nor all zero")
	}

	data := uslData{load: load, throughput: throughput}
	law, squares := data.bestLaw()
	if math.IsInf(squares, 0) {
		return nil, errors.New("the USL does not fit these values")
	}
	return data.regression(law, squares), nil
}

// USLPeak returns the load at which the law's throughput is highest, and false if it never turns down.
func USLPeak(alpha, beta float64) (load float64, ok bool) {
	if beta <= 0 {
		return math.NaN(), false
	}
	return math.Sqrt(max(0, 1-alpha) / beta), true
}

// uslAt returns a law's throughput at load n, and its derivative by each coefficient.
// The throughput is NaN where the law's denominator is not positive.
func uslAt(law uslVector, n float64) (throughput float64, gradient uslVector) {
	denominator := 1 + law[alphaIndex]*(n-1) + law[betaIndex]*n*(n-1)
	if denominator <= 0 {
		return math.NaN(), gradient
	}

	throughput = law[gammaIndex] * n / denominator
	return throughput, uslVector{
		gammaIndex: n / denominator,
		alphaIndex: -throughput * (n - 1) / denominator,
		betaIndex:  -throughput * n * (n - 1) / denominator,
	}
}

// uslData are the points to which the law is fitted.
type uslData struct{ load, throughput []float64 }

// regression describes a fitted law, whose residual sum of squares is given.
func (d uslData) regression(law uslVector, squares float64) *Regression {
	r := newRegression(len(d.load), uslTerms)
	r.Coefficients = law[:]

	if std := Std(d.throughput, 0); std > 0 {
		totalSquares := std * std * float64(len(d.load))
		r.R2 = 1 - squares/totalSquares
	}
	if r.df > 0 {
		r.ResidualStd = math.Sqrt(squares / float64(r.df))
	}

	covariance := d.covariance(law)
	for i := range law {
		var onlyThis uslVector
		onlyThis[i] = 1
		r.StdErr = append(r.StdErr, r.ResidualStd*math.Sqrt(covariance.leverage(onlyThis)))
	}

	r.at = func(n float64) (y, leverage float64) {
		y, gradient := uslAt(law, n)
		return y, covariance.leverage(gradient)
	}
	return r
}

// A uslCovariance is the covariance of the coefficients, in units of the residual variance.
type uslCovariance struct {
	// inverse is that of the scaled normal matrix, or nil if that is singular.
	inverse *mat.Dense
	scale   []float64
}

func (d uslData) covariance(law uslVector) uslCovariance {
	equations := d.normalEquations(law, []int{gammaIndex, alphaIndex, betaIndex})
	if !equations.isDefined() {
		return uslCovariance{}
	}

	var inverse mat.Dense
	if err := inverse.Inverse(equations.matrix); err != nil {
		return uslCovariance{}
	}
	return uslCovariance{inverse: &inverse, scale: equations.scale}
}

// leverage returns the variance of a quantity with the given derivatives, in units
// of the residual variance. It is NaN if the points do not determine the coefficients.
func (c uslCovariance) leverage(gradient uslVector) float64 {
	if c.inverse == nil {
		return math.NaN()
	}

	sum := 0.0
	for i := range gradient {
		for j := range gradient {
			sum += gradient[i] / c.scale[i] * c.inverse.At(i, j) * gradient[j] / c.scale[j]
		}
	}
	return sum
}
