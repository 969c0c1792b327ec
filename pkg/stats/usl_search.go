package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// freeChoices lists, simplest first, which coefficients a search may change. The others
// stay 0. The best law often lies where alpha or beta is 0, and may not go below that.
var freeChoices = [][]int{
	{gammaIndex},
	{gammaIndex, alphaIndex},
	{gammaIndex, betaIndex},
	{gammaIndex, alphaIndex, betaIndex},
}

// A later law replaces a simpler one only if it gains more than rounding could: this
// share of the residual sum of squares, and this share of the throughputs' squares.
const (
	minRelativeGain = 1e-9
	minAbsoluteGain = 1e-24
)

// bestLaw returns the law with the least residual sum of squares, and that sum. The
// sum is +Inf if no search ends with alpha and beta in range.
func (d uslData) bestLaw() (best uslVector, least float64) {
	least = math.Inf(1)
	throughputSquares := d.squares(uslVector{})

	for _, free := range freeChoices {
		for _, start := range d.startingLaws(free) {
			law, squares := d.descend(start, free)

			isInRange := law[alphaIndex] >= 0 && law[betaIndex] >= 0
			isBetter := squares < least*(1-minRelativeGain)-minAbsoluteGain*throughputSquares
			if isInRange && isBetter {
				best = law
				least = squares
			}
		}
	}
	return best, least
}

// startingLaws spans the plausible shapes, since a search finds only the nearest minimum.
func (d uslData) startingLaws(free []int) []uslVector {
	top := slices.Max(d.load)
	nearlyLinear := uslVector{alphaIndex: 0.1 / top, betaIndex: 0.1 / (top * top)}
	levelling := uslVector{alphaIndex: 2 / top, betaIndex: 2 / (top * top)}
	falling := uslVector{alphaIndex: 0.3, betaIndex: 30 / (top * top)}

	var starts []uslVector
	for _, shape := range []uslVector{nearlyLinear, levelling, falling} {
		var start uslVector
		for _, i := range free {
			start[i] = shape[i]
		}
		start[gammaIndex] = d.bestGamma(start)
		starts = append(starts, start)
	}
	return starts
}

// bestGamma returns the gamma that fits best with a law's alpha and beta. The law is
// linear in gamma, so that takes no search.
func (d uslData) bestGamma(law uslVector) float64 {
	var products, squares float64
	for i, n := range d.load {
		_, gradient := uslAt(law, n)
		products += gradient[gammaIndex] * d.throughput[i]
		squares += square(gradient[gammaIndex])
	}
	return products / squares
}

// squares returns a law's residual sum of squares.
func (d uslData) squares(law uslVector) float64 {
	sum := 0.0
	for i, n := range d.load {
		predicted, _ := uslAt(law, n)
		sum += square(d.throughput[i] - predicted)
	}
	return sum
}

// These steer the Levenberg-Marquardt method. More damping makes a shorter, safer step.
const (
	maxRounds    = 300
	firstDamping = 1e-3
	// After a step that gains, the damping is divided by dampingRelief.
	dampingRelief = 10
	// After a step that does not, it is raised to minRetryDamping and multiplied by dampingGrowth.
	minRetryDamping = 1e-6
	dampingGrowth   = 30
	// At maxDamping not even a tiny step gains, so the search has arrived.
	maxDamping = 1e8
)

// descend improves the free coefficients of a law by the Levenberg-Marquardt method.
// It returns the result with its residual sum of squares.
func (d uslData) descend(law uslVector, free []int) (uslVector, float64) {
	squares := d.squares(law)
	damping := firstDamping

	for round := 0; round < maxRounds && damping < maxDamping && squares > 0; round++ {
		equations := d.normalEquations(law, free)
		if !equations.isDefined() {
			break
		}

		next := equations.step(law, damping)
		nextSquares := d.squares(next)
		if nextSquares < squares {
			law = next
			squares = nextSquares
			damping /= dampingRelief
		} else {
			damping = max(damping, minRetryDamping) * dampingGrowth
		}
	}
	return law, squares
}

// uslEquations are the normal equations for a change of the free coefficients. These
// differ in size by many orders, so the matrix is scaled to a diagonal of ones.
type uslEquations struct {
	free   []int
	matrix *mat.Dense
	right  *mat.VecDense
	// scale holds what each row and column was divided by.
	scale []float64
}

// normalEquations returns the equations of the linear approximation at a law.
func (d uslData) normalEquations(law uslVector, free []int) uslEquations {
	var products [uslTerms]uslVector
	var right uslVector
	for k, n := range d.load {
		predicted, gradient := uslAt(law, n)
		for i := range gradient {
			for j := range gradient {
				products[i][j] += gradient[i] * gradient[j]
			}
			right[i] += gradient[i] * (d.throughput[k] - predicted)
		}
	}

	e := uslEquations{
		free:   free,
		matrix: mat.NewDense(len(free), len(free), nil),
		right:  mat.NewVecDense(len(free), nil),
	}
	for _, i := range free {
		e.scale = append(e.scale, math.Sqrt(products[i][i]))
	}
	for row, i := range free {
		for column, j := range free {
			e.matrix.Set(row, column, products[i][j]/e.scale[row]/e.scale[column])
		}
		e.right.SetVec(row, right[i]/e.scale[row])
	}
	return e
}

// isDefined reports whether the matrix is free of NaN.
func (e uslEquations) isDefined() bool { return !math.IsNaN(mat.Sum(e.matrix)) }

// step damps the equations, and returns the law moved by their solution. If they
// have none, it returns the law as it is.
func (e uslEquations) step(law uslVector, damping float64) uslVector {
	for row := range e.free {
		e.matrix.Set(row, row, 1+damping)
	}

	var change mat.VecDense
	if err := change.SolveVec(e.matrix, e.right); err != nil {
		return law
	}
	for row, i := range e.free {
		law[i] += change.AtVec(row) / e.scale[row]
	}
	return law
}
