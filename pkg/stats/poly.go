package stats

import (
	"math"
	"math/big"
	"slices"
)

const (
	// A fit works with baseBits of precision, and with bitsPerDegree more for each
	// degree, since each makes the normal equations worse conditioned.
	baseBits      = 192
	bitsPerDegree = 32
	// roundingExponent marks an exact fit. A residual sum of squares under 2 to this
	// power, relative to the sum of y squared, is only the rounding of the arithmetic.
	roundingExponent = -160
)

// PolyFit fits a polynomial, whose coefficients start with the constant term.
//
// The normal equations square the problem's condition number, so they are formed
// and solved in math/big. The result is as exact as the float64 inputs allow.
func PolyFit(x, y []float64, degree int) (*Regression, error) {
	terms := degree + 1
	if degree < 0 || len(x) != len(y) || !hasDistinct(x, terms) {
		return nil, ErrTooFewPoints
	}

	fit := polyFit{basis: newBasis(x, degree)}
	fit.sums = fit.sum(x, y)
	fit.inverse = fit.invert(fit.sums.normalMatrix())
	if fit.inverse == nil {
		return nil, ErrTooFewPoints
	}
	fit.coefficients = fit.apply(fit.inverse, fit.sums.products)

	return fit.regression(y), nil
}

// A basis is the powers of t = (x - centre) / 2^exponent, from 0 to degree. Since t
// lies between -1 and 1, a fit in t is far better conditioned than one in x.
type basis struct {
	precision
	degree   int
	centre   float64
	exponent int
}

func newBasis(x []float64, degree int) basis {
	// Halving first keeps the sum and the difference from overflowing.
	halfLow := slices.Min(x) / 2
	halfHigh := slices.Max(x) / 2
	_, exponent := math.Frexp(halfHigh - halfLow)

	return basis{
		precision: precision(baseBits + bitsPerDegree*degree),
		degree:    degree,
		centre:    halfLow + halfHigh,
		exponent:  exponent,
	}
}

// toPowersOfX returns the matrix that turns a polynomial in t into the same one in x.
// At [j][k] it holds the coefficient of x^j in t^k.
func (b basis) toPowersOfX() [][]*big.Float {
	terms := b.degree + 1
	rows := make([][]*big.Float, terms)
	for j := range rows {
		rows[j] = b.zeros(terms)
	}
	rows[0][0].SetInt64(1)

	// Each power is the one before it, times (x - centre) / 2^exponent.
	for k := 1; k < terms; k++ {
		for j := 0; j <= k; j++ {
			cell := rows[j][k]
			cell.Mul(rows[j][k-1], b.from(-b.centre))
			if j > 0 {
				cell.Add(cell, rows[j-1][k-1])
			}
			cell.SetMantExp(cell, -b.exponent)
		}
	}
	return rows
}

// A polyFit is a polynomial that was fitted in the powers of t.
type polyFit struct {
	basis
	sums powerSums
	// inverse is the inverse of the normal matrix. Times the residual variance, it
	// is the covariance of the coefficients.
	inverse      [][]*big.Float
	coefficients []*big.Float
}

// regression describes the fit in the powers of x. y is what was fitted.
func (f polyFit) regression(y []float64) *Regression {
	r := newRegression(len(y), len(f.coefficients))
	r.at = f.evaluator()

	residual := f.residualSquares()
	total := f.totalSquares()
	isConstant := slices.Min(y) == slices.Max(y)
	if !isConstant && total.Sign() > 0 {
		r.R2 = 1 - toFloat(f.quo(residual, total))
	}

	conversion := f.toPowersOfX()
	for _, row := range conversion {
		r.Coefficients = append(r.Coefficients, toFloat(f.dot(row, f.coefficients)))
	}

	if r.df == 0 {
		r.StdErr = slices.Repeat([]float64{math.NaN()}, len(r.Coefficients))
		return r
	}

	variance := f.quo(residual, f.from(float64(r.df)))
	r.ResidualStd = toFloat(f.sqrt(variance))
	for _, row := range conversion {
		r.StdErr = append(r.StdErr, f.stdErrOf(row, variance))
	}
	return r
}

// residualSquares returns the sum of the squared distances of y from the curve.
func (f polyFit) residualSquares() *big.Float {
	residual := f.sub(f.sums.squares, f.dot(f.coefficients, f.sums.products))

	rounding := f.zero().SetMantExp(f.sums.squares, roundingExponent)
	if residual.Cmp(rounding) <= 0 {
		return f.zero()
	}
	return residual
}

// totalSquares returns the sum of the squared distances of y from its mean.
func (f polyFit) totalSquares() *big.Float {
	count := f.sums.powers[0]
	sumOfY := f.sums.products[0]
	return f.sub(f.sums.squares, f.quo(f.mul(sumOfY, sumOfY), count))
}

// stdErrOf returns the standard error of a weighted sum of the coefficients.
func (f polyFit) stdErrOf(weights []*big.Float, residualVariance *big.Float) float64 {
	leverage := f.dot(weights, f.apply(f.inverse, weights))
	variance := f.mul(residualVariance, leverage)

	// Rounding can take a variance of zero just below it, and Sqrt would panic.
	variance.Abs(variance)
	return toFloat(f.sqrt(variance))
}

// evaluator returns the function that gives the curve's value and leverage at x.
// Both are polynomials in t, where float64 is precise enough.
func (f polyFit) evaluator() func(x float64) (y, leverage float64) {
	valueTerms := make([]float64, f.degree+1)
	leverageTerms := make([]float64, 2*f.degree+1)
	for i, row := range f.inverse {
		valueTerms[i] = toFloat(f.coefficients[i])
		for j, cell := range row {
			leverageTerms[i+j] += toFloat(cell)
		}
	}

	b := f.basis
	return func(x float64) (y, leverage float64) {
		t := math.Ldexp(x-b.centre, -b.exponent)
		return horner(valueTerms, t), horner(leverageTerms, t)
	}
}

// horner evaluates a polynomial, whose terms start with the constant one.
func horner(terms []float64, t float64) float64 {
	sum := 0.0
	for _, term := range slices.Backward(terms) {
		sum = sum*t + term
	}
	return sum
}
