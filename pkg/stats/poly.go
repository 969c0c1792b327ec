package stats

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"sync"
)

// A Regression is a curve fitted by least squares.
type Regression struct {
	Coefficients, StdErr []float64
	// R2 is NaN if y is constant. ResidualStd and StdErr are NaN if no point is to spare.
	R2, ResidualStd float64

	df int
	// at returns the curve's value, and its variance in units of ResidualStd squared.
	at func(x float64) (y, leverage float64)
}

// At returns the curve's value at x, and the half-width of its 95% confidence band there.
func (r *Regression) At(x float64) (y, halfWidth float64) {
	y, leverage := r.at(x)
	if r.df < 1 {
		return y, math.NaN()
	}
	return y, wholeTQuantile(0.975, r.df) * r.ResidualStd * math.Sqrt(max(0, leverage))
}

// ErrTooFewPoints is returned when x has fewer different values than the curve has coefficients.
var ErrTooFewPoints = errors.New("too few different values of x")

// distinctUpTo counts the different values, but no further than limit.
func distinctUpTo(values []float64, limit int) int {
	var seen []float64
	for _, x := range values {
		if len(seen) < limit && !slices.Contains(seen, x) {
			seen = append(seen, x)
		}
	}
	return len(seen)
}

// PolyFit fits a polynomial, whose coefficients start with the constant term.
//
// The normal equations square the problem's condition number, so they are formed
// and solved in math/big. The result is as exact as the float64 inputs allow.
func PolyFit(x, y []float64, degree int) (*Regression, error) {
	size := degree + 1
	if degree < 0 || len(x) != len(y) || distinctUpTo(x, size) < size {
		return nil, ErrTooFewPoints
	}
	low, high := slices.Min(x), slices.Max(x)
	_, exponent := math.Frexp(high/2 - low/2)
	b := basis{precision: uint(192 + 32*degree), centre: low/2 + high/2, exponent: exponent}
	sums := b.sum(x, y, degree)
	inverse := b.invert(sums.powers, size)
	if inverse == nil {
		return nil, ErrTooFewPoints
	}
	scaled := make([]*big.Float, size)
	for i := range scaled {
		scaled[i] = b.dot(inverse[i], sums.products)
	}
	r := &Regression{df: len(x) - size, R2: math.NaN(), ResidualStd: math.NaN(), at: b.evaluator(scaled, inverse)}
	residual := b.zero().Sub(sums.squares, b.dot(scaled, sums.products))
	total := b.zero().Sub(sums.squares, b.zero().Quo(b.zero().Mul(sums.products[0], sums.products[0]), sums.powers[0]))
	// What is left of an exact fit is the rounding of this arithmetic.
	if residual.Cmp(b.zero().SetMantExp(sums.squares, -160)) <= 0 {
		residual = b.zero()
	}
	if slices.Min(y) < slices.Max(y) && total.Sign() > 0 {
		r.R2 = 1 - float(b.zero().Quo(residual, total))
	}
	variance := b.zero().Quo(residual, b.of(float64(max(1, r.df))))
	if r.df > 0 {
		r.ResidualStd = float(b.zero().Sqrt(variance))
	}
	for _, row := range b.toPowersOfX(size) {
		r.Coefficients = append(r.Coefficients, float(b.dot(row, scaled)))
		weights := make([]*big.Float, size)
		for i := range weights {
			weights[i] = b.dot(inverse[i], row)
		}
		stdErr := math.NaN()
		if square := b.zero().Mul(variance, b.dot(row, weights)); r.df > 0 {
			stdErr = float(square.Sqrt(square.Abs(square)))
		}
		r.StdErr = append(r.StdErr, stdErr)
	}
	return r, nil
}

// A basis is the powers of t = (x - centre) / 2^exponent, which lies between -1 and 1.
type basis struct {
	precision uint
	centre    float64
	exponent  int
}

func (b basis) zero() *big.Float        { return new(big.Float).SetPrec(b.precision) }
func (b basis) of(x float64) *big.Float { return b.zero().SetFloat64(x) }

func (b basis) zeros(n int) []*big.Float {
	out := make([]*big.Float, n)
	for i := range out {
		out[i] = b.zero()
	}
	return out
}

func float(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

func (b basis) dot(u, v []*big.Float) *big.Float {
	sum := b.zero()
	for i := range u {
		sum.Add(sum, b.zero().Mul(u[i], v[i]))
	}
	return sum
}

// moments are the sums of t^k, of y t^k, and of y^2.
type moments struct {
	powers, products []*big.Float
	squares          *big.Float
}

// sumParts is fixed, so that the result does not depend on the number of cores.
const sumParts = 8

func (b basis) sum(x, y []float64, degree int) moments {
	var parts [sumParts]moments
	var wg sync.WaitGroup
	for i := range parts {
		from, to := i*len(x)/sumParts, (i+1)*len(x)/sumParts
		wg.Go(func() { parts[i] = b.sumPart(x[from:to], y[from:to], degree) })
	}
	wg.Wait()
	all := func(m moments) []*big.Float { return slices.Concat(m.powers, m.products, []*big.Float{m.squares}) }
	total := all(parts[0])
	for _, part := range parts[1:] {
		for k, sum := range all(part) {
			total[k].Add(total[k], sum)
		}
	}
	return parts[0]
}

func (b basis) sumPart(x, y []float64, degree int) moments {
	m := moments{b.zeros(2*degree + 1), b.zeros(degree + 1), b.zero()}
	// math/big allocates when a result is also an operand, so results go to a spare, which is swapped in.
	spare, term, power, t, centre := b.zero(), b.zero(), b.zero(), b.zero(), b.of(b.centre)
	var raw, value big.Float
	add := func(sum **big.Float, term *big.Float) { *sum, spare = spare.Add(*sum, term), *sum }
	for i := range x {
		t.SetMantExp(t.Sub(raw.SetFloat64(x[i]), centre), -b.exponent)
		value.SetFloat64(y[i])
		add(&m.squares, term.Mul(&value, &value))
		power.SetInt64(1)
		for k := range m.powers {
			if k > 0 {
				power, spare = spare.Mul(power, t), power
			}
			if add(&m.powers[k], power); k <= degree {
				add(&m.products[k], term.Mul(power, &value))
			}
		}
	}
	return m
}

// invert inverts the matrix of power sums, which is positive definite and so needs no pivoting.
func (b basis) invert(powers []*big.Float, size int) [][]*big.Float {
	rows := make([][]*big.Float, size)
	for i := range rows {
		rows[i] = b.zeros(2 * size)
		for j := range size {
			rows[i][j].Set(powers[i+j])
		}
		rows[i][size+i].SetInt64(1)
	}
	for i, row := range rows {
		pivot := b.zero().Set(row[i])
		if pivot.Sign() <= 0 {
			return nil
		}
		for _, cell := range row {
			cell.Quo(cell, pivot)
		}
		for k, other := range rows {
			factor := b.zero().Set(other[i])
			for j := 0; j < len(other) && k != i; j++ {
				other[j].Sub(other[j], b.zero().Mul(factor, row[j]))
			}
		}
	}
	for i := range rows {
		rows[i] = rows[i][size:]
	}
	return rows
}

// toPowersOfX returns, at [j][k], the coefficient of x^j in t^k.
func (b basis) toPowersOfX(size int) [][]*big.Float {
	rows := make([][]*big.Float, size)
	for j := range rows {
		rows[j] = b.zeros(size)
	}
	rows[0][0].SetInt64(1)
	for k := 1; k < size; k++ {
		for j := 0; j <= k; j++ {
			cell := rows[j][k].Mul(rows[j][k-1], b.of(-b.centre))
			if j > 0 {
				cell.Add(cell, rows[j-1][k-1])
			}
			cell.SetMantExp(cell, -b.exponent)
		}
	}
	return rows
}

// evaluator works in t, where float64 is enough.
func (b basis) evaluator(coefficients []*big.Float, inverse [][]*big.Float) func(float64) (float64, float64) {
	c, covariance := make([]float64, len(coefficients)), make([]float64, 2*len(coefficients)-1)
	for i := range c {
		c[i] = float(coefficients[i])
		for j := range c {
			covariance[i+j] += float(inverse[i][j])
		}
	}
	horner := func(terms []float64, t float64) (sum float64) {
		for _, term := range slices.Backward(terms) {
			sum = sum*t + term
		}
		return sum
	}
	return func(x float64) (float64, float64) {
		t := math.Ldexp(x-b.centre, -b.exponent)
		return horner(c, t), horner(covariance, t)
	}
}
