package report

import (
	"fmt"
	"math"
	"strconv"

	"bx/pkg/internal/render/document"
	"bx/pkg/record"
)

// A coefficient keeps enough digits for the equation to be used. Its error needs only a few.
const (
	coefficientDigits = 7
	stdErrDigits      = 3
)

// maxPointsListed is the most points for which a USL fit gets a table of them.
const maxPointsListed = 30

// uslTerms names the coefficients of the Universal Scalability Law, in the order of the record.
var uslTerms = []string{"gamma (one user's throughput)", "alpha (contention)", "beta (coherency)"}

// addEquation shows a fit's equation and coefficients, and for a USL fit its points too.
func addEquation(doc *document.Document, fit *record.Fit) {
	isUSL := fit.Model == record.ModelUSL
	if isUSL && len(fit.Coefficients) == len(uslTerms) {
		doc.Paragraph(code(uslEquation(fit)))
		doc.FitTable(coefficientTable(fit, uslTerms))
	} else {
		terms := polynomialTerms(fit)
		doc.Paragraph(code(polynomialEquation(fit, terms)))
		doc.FitTable(coefficientTable(fit, terms))
	}

	if isUSL && len(fit.Points) <= maxPointsListed {
		doc.FitTable(fitPointTable(fit))
	}
}

func uslEquation(fit *record.Fit) string {
	gamma := precise(fit.Coefficients[0])
	alpha := precise(fit.Coefficients[1])
	beta := precise(fit.Coefficients[2])
	return fmt.Sprintf("%s = %s*N / (1 + %s*(N-1) + %s*N*(N-1)), where N = %s", fit.Y, gamma, alpha, beta, fit.X)
}

// polynomialTerms names what each coefficient multiplies: "constant", "x", "x^2" and so on.
func polynomialTerms(fit *record.Fit) []string {
	terms := make([]string, len(fit.Coefficients))
	for power := range terms {
		switch power {
		case 0:
			terms[power] = "constant"
		case 1:
			terms[power] = fit.X
		default:
			terms[power] = fmt.Sprintf("%s^%d", fit.X, power)
		}
	}
	return terms
}

func polynomialEquation(fit *record.Fit, terms []string) string {
	text := fit.Y + " ="
	for power, coefficient := range fit.Coefficients {
		switch {
		case power == 0:
			text += " " + precise(coefficient)
		case coefficient < 0:
			text += " - " + precise(-coefficient) + "*" + terms[power]
		default:
			text += " + " + precise(coefficient) + "*" + terms[power]
		}
	}
	return text
}

func coefficientTable(fit *record.Fit, terms []string) *document.Table {
	table := new(document.Table)
	table.Labels("Term")
	table.Numbers("Coefficient", "Std. error")

	for i, term := range terms {
		stdErr := absent
		if i < len(fit.StdErr) {
			stdErr = withDigits(fit.StdErr[i], stdErrDigits)
		}
		table.Add(document.Cells(term, precise(fit.Coefficients[i]), stdErr)...)
	}
	return table
}

// fitPointTable lists the points that were fitted, and then those that were not.
func fitPointTable(fit *record.Fit) *document.Table {
	var values []float64
	for _, point := range fit.Points {
		values = append(values, point.Y)
	}
	for _, point := range fit.Excluded {
		if point.Y != nil {
			values = append(values, *point.Y)
		}
	}
	s := exactScale(fit.Y, fit.YUnit, values)

	table := new(document.Table).Numbers(fit.X, s.heading(fit.Y)).Text("Not fitted")
	table.KeepTogether()
	for _, point := range fit.Points {
		table.Add(document.Cells(precise(point.X), s.number(point.Y))...)
	}

	for _, point := range fit.Excluded {
		why := point.Reason
		if point.Verdict != "" {
			why = point.Verdict + ", " + why
		}
		table.Add(
			document.Cell{Text: optional(point.X, precise)},
			document.Cell{Text: optional(point.Y, s.number)},
			document.Cell{Text: why, Tone: point.Verdict},
		)
	}
	return table
}

func precise(x float64) string {
	return withDigits(x, coefficientDigits)
}

// withDigits gives x with at most so many significant digits. NaN is a missing value.
func withDigits(x float64, digits int) string {
	if math.IsNaN(x) {
		return absent
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}
