package stats

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// usl holds gamma, alpha and beta.
type usl [3]float64

func (p usl) at(n float64) (x float64, gradient [3]float64) {
	denominator := 1 + p[1]*(n-1) + p[2]*n*(n-1)
	if denominator <= 0 {
		return math.NaN(), gradient
	}
	x = p[0] * n / denominator
	return x, [3]float64{n / denominator, -x * (n - 1) / denominator, -x * n * (n - 1) / denominator}
}

// USLFit fits Gunther's Universal Scalability Law by least squares:
//
//	X(N) = gamma N / (1 + alpha (N-1) + beta N (N-1))
//
// The coefficients are gamma, alpha and beta, of which the last two are not negative.
func USLFit(load, throughput []float64) (*Regression, error) {
	if len(load) != len(throughput) || distinctUpTo(load, 3) < 3 {
		return nil, ErrTooFewPoints
	}
	if slices.Min(load) <= 0 || slices.Min(throughput) < 0 || slices.Max(throughput) == 0 {
		return nil, errors.New("the USL needs positive loads, and throughputs that are not negative nor all zero")
	}
	data, top := uslData{load, throughput}, slices.Max(load)
	var best usl
	least := math.Inf(1)
	// The optimum may lie where alpha or beta is 0, so each choice of free coefficients
	// is solved, simplest first, from starts that span the plausible.
	for _, free := range [][]int{{0}, {0, 1}, {0, 2}, {0, 1, 2}} {
		for _, start := range []usl{{0, 0.1 / top, 0.1 / (top * top)}, {0, 2 / top, 2 / (top * top)}, {0, 0.3, 30 / (top * top)}} {
			for i := 1; i < 3; i++ {
				if !slices.Contains(free, i) {
					start[i] = 0
				}
			}
			if p, squares := data.descend(data.withBestGamma(start), free); p[1] >= 0 && p[2] >= 0 && squares < least*(1-1e-9)-1e-24*data.squares(usl{}) {
				best, least = p, squares
			}
		}
	}
	if math.IsInf(least, 0) {
		return nil, errors.New("the USL does not fit these values")
	}
	return data.regression(best, least), nil
}

// USLPeak returns the load at which the law's throughput is highest, and false if it never turns down.
func USLPeak(alpha, beta float64) (load float64, ok bool) {
	if beta <= 0 {
		return math.NaN(), false
	}
	return math.Sqrt(max(0, 1-alpha) / beta), true
}

type uslData struct{ load, throughput []float64 }

func (d uslData) squares(p usl) (sum float64) {
	for i, n := range d.load {
		x, _ := p.at(n)
		sum += (d.throughput[i] - x) * (d.throughput[i] - x)
	}
	return sum
}

func (d uslData) withBestGamma(p usl) usl {
	var products, squares float64
	for i, n := range d.load {
		_, gradient := p.at(n)
		products, squares = products+gradient[0]*d.throughput[i], squares+gradient[0]*gradient[0]
	}
	p[0] = products / squares
	return p
}

// normal returns the normal equations of the free coefficients, scaled to a unit diagonal.
func (d uslData) normal(p usl, free []int) (matrix *mat.Dense, right *mat.VecDense, scale []float64) {
	var sums [3][4]float64
	for k, n := range d.load {
		x, gradient := p.at(n)
		for i, g := range gradient {
			for j, h := range gradient {
				sums[i][j] += g * h
			}
			sums[i][3] += g * (d.throughput[k] - x)
		}
	}
	matrix, right = mat.NewDense(len(free), len(free), nil), mat.NewVecDense(len(free), nil)
	for _, i := range free {
		scale = append(scale, math.Sqrt(sums[i][i]))
	}
	for a, i := range free {
		for b, j := range free {
			matrix.Set(a, b, sums[i][j]/scale[a]/scale[b])
		}
		right.SetVec(a, sums[i][3]/scale[a])
	}
	return matrix, right, scale
}

// descend is the Levenberg-Marquardt method.
func (d uslData) descend(p usl, free []int) (usl, float64) {
	squares := d.squares(p)
	for round, damping := 0, 1e-3; round < 300 && damping < 1e8 && squares > 0; round++ {
		matrix, right, scale := d.normal(p, free)
		if math.IsNaN(mat.Sum(matrix)) {
			break
		}
		for i := range free {
			matrix.Set(i, i, 1+damping)
		}
		var step mat.VecDense
		next := p
		if step.SolveVec(matrix, right) == nil {
			for a, i := range free {
				next[i] += step.AtVec(a) / scale[a]
			}
		}
		if after := d.squares(next); after < squares {
			p, squares, damping = next, after, damping/10
		} else {
			damping = max(damping, 1e-6) * 30
		}
	}
	return p, squares
}

func (d uslData) regression(p usl, squares float64) *Regression {
	r := &Regression{Coefficients: p[:], df: len(d.load) - 3, R2: math.NaN(), ResidualStd: math.NaN()}
	if std := Std(d.throughput, 0); std > 0 {
		r.R2 = 1 - squares/(std*std*float64(len(d.load)))
	}
	if r.df > 0 {
		r.ResidualStd = math.Sqrt(squares / float64(r.df))
	}
	matrix, _, scale := d.normal(p, []int{0, 1, 2})
	var inverse mat.Dense
	singular := math.IsNaN(mat.Sum(matrix)) || inverse.Inverse(matrix) != nil
	leverage := func(gradient [3]float64) (sum float64) {
		if singular {
			return math.NaN()
		}
		for i, g := range gradient {
			for j, h := range gradient {
				sum += g / scale[i] * inverse.At(i, j) * h / scale[j]
			}
		}
		return sum
	}
	for i := range p {
		var unit [3]float64
		unit[i] = 1
		r.StdErr = append(r.StdErr, r.ResidualStd*math.Sqrt(leverage(unit)))
	}
	r.at = func(n float64) (float64, float64) {
		x, gradient := p.at(n)
		return x, leverage(gradient)
	}
	return r
}
