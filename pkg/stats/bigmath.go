package stats

import "math/big"

// A precision does arithmetic on big floats with that many bits. A method that
// returns a result makes it anew, and leaves its operands as they were.
type precision uint

func (p precision) zero() *big.Float { return new(big.Float).SetPrec(uint(p)) }

func (p precision) from(x float64) *big.Float { return p.zero().SetFloat64(x) }

func (p precision) copy(x *big.Float) *big.Float { return p.zero().Set(x) }

func (p precision) sub(x, y *big.Float) *big.Float { return p.zero().Sub(x, y) }

func (p precision) mul(x, y *big.Float) *big.Float { return p.zero().Mul(x, y) }

func (p precision) quo(x, y *big.Float) *big.Float { return p.zero().Quo(x, y) }

func (p precision) sqrt(x *big.Float) *big.Float { return p.zero().Sqrt(x) }

// zeros returns a vector of n zeros.
func (p precision) zeros(n int) []*big.Float {
	vector := make([]*big.Float, n)
	for i := range vector {
		vector[i] = p.zero()
	}
	return vector
}

// dot returns the dot product of two vectors.
func (p precision) dot(u, v []*big.Float) *big.Float {
	sum := p.zero()
	for i := range u {
		sum.Add(sum, p.mul(u[i], v[i]))
	}
	return sum
}

// apply returns the product of a matrix, which is given by rows, and a vector.
func (p precision) apply(matrix [][]*big.Float, vector []*big.Float) []*big.Float {
	product := make([]*big.Float, len(matrix))
	for i, row := range matrix {
		product[i] = p.dot(row, vector)
	}
	return product
}

// invert inverts a positive definite matrix by Gauss-Jordan elimination, for which
// it needs no pivoting. It returns nil if the matrix proves to be singular.
func (p precision) invert(matrix [][]*big.Float) [][]*big.Float {
	size := len(matrix)

	// Each row gets a row of the identity to its right, which turns into the inverse.
	rows := make([][]*big.Float, size)
	for i := range rows {
		rows[i] = p.zeros(2 * size)
		for j, cell := range matrix[i] {
			rows[i][j].Set(cell)
		}
		rows[i][size+i].SetInt64(1)
	}

	for i, row := range rows {
		pivot := p.copy(row[i])
		if pivot.Sign() <= 0 {
			return nil
		}
		for _, cell := range row {
			cell.Quo(cell, pivot)
		}

		for k, other := range rows {
			if k != i {
				p.subtractMultiple(other, row, p.copy(other[i]))
			}
		}
	}

	for i := range rows {
		rows[i] = rows[i][size:]
	}
	return rows
}

// subtractMultiple subtracts factor times row from target, in place.
func (p precision) subtractMultiple(target, row []*big.Float, factor *big.Float) {
	for j, cell := range target {
		cell.Sub(cell, p.mul(factor, row[j]))
	}
}

// toFloat returns the float64 that is nearest to x.
func toFloat(x *big.Float) float64 {
	nearest, _ := x.Float64()
	return nearest
}
