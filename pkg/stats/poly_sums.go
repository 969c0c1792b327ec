package stats

import (
	"math/big"
	"sync"
)

// powerSums are all that a polynomial fit needs to know of its points.
type powerSums struct {
	// powers[k] is the sum of t^k, for k up to twice the degree.
	powers []*big.Float
	// products[k] is the sum of y t^k, for k up to the degree.
	products []*big.Float
	// squares is the sum of y^2.
	squares *big.Float
}

// normalMatrix returns the matrix of the normal equations, whose right side is the products.
func (s powerSums) normalMatrix() [][]*big.Float {
	size := len(s.products)
	rows := make([][]*big.Float, size)
	for i := range rows {
		rows[i] = s.powers[i : i+size]
	}
	return rows
}

// add adds the sums of other points to s, in place.
func (s powerSums) add(other powerSums) {
	for k, sum := range s.powers {
		sum.Add(sum, other.powers[k])
	}
	for k, sum := range s.products {
		sum.Add(sum, other.products[k])
	}
	s.squares.Add(s.squares, other.squares)
}

// sumParts is the number of parts that are summed in parallel. It is fixed, so that
// the result does not depend on the number of cores.
const sumParts = 8

// sum returns the power sums of the points.
func (b basis) sum(x, y []float64) powerSums {
	var parts [sumParts]powerSums
	var wg sync.WaitGroup
	for i := range parts {
		from := i * len(x) / sumParts
		to := (i + 1) * len(x) / sumParts
		wg.Go(func() { parts[i] = b.sumPart(x[from:to], y[from:to]) })
	}
	wg.Wait()

	total := parts[0]
	for _, part := range parts[1:] {
		total.add(part)
	}
	return total
}

// sumPart is sum on one core.
func (b basis) sumPart(x, y []float64) powerSums {
	sums := powerSums{powers: b.zeros(2*b.degree + 1), products: b.zeros(b.degree + 1), squares: b.zero()}

	// These numbers are reused for every point, so that the loop allocates nothing.
	var exactX, exactY big.Float
	centre := b.from(b.centre)
	t := b.zero()
	power := b.zero()
	term := b.zero()
	update := updater{spare: b.zero()}

	for i := range x {
		exactX.SetFloat64(x[i])
		exactY.SetFloat64(y[i])
		t.Sub(&exactX, centre)
		t.SetMantExp(t, -b.exponent)

		term.Mul(&exactY, &exactY)
		update.add(&sums.squares, term)

		power.SetInt64(1)
		for k := range sums.powers {
			if k > 0 {
				update.multiply(&power, t)
			}
			update.add(&sums.powers[k], power)

			if k <= b.degree {
				term.Mul(power, &exactY)
				update.add(&sums.products[k], term)
			}
		}
	}
	return sums
}

// An updater does += and *= on big floats. math/big allocates when a result is also an
// operand, so each result goes to a spare number, which then trades places with the old.
type updater struct{ spare *big.Float }

func (u *updater) add(sum **big.Float, term *big.Float) {
	u.spare.Add(*sum, term)
	*sum, u.spare = u.spare, *sum
}

func (u *updater) multiply(product **big.Float, factor *big.Float) {
	u.spare.Mul(*product, factor)
	*product, u.spare = u.spare, *product
}
