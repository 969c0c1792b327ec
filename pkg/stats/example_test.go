package stats_test

import (
	"fmt"
	"log"

	"bx/pkg/stats"
)

// How noisy are five runs, and how many would pin their mean to within 1%?
func Example() {
	seconds := []float64{9.5, 9.5, 10, 10.5, 10.5}

	mean := stats.Mean(seconds)
	cv := stats.Std(seconds, 1) / mean
	low, high := stats.CVInterval(cv, len(seconds), 0.95)

	fmt.Printf("mean %.1f s, CV %.1f%% (%.1f%% to %.1f%%)\n", mean, 100*cv, 100*low, 100*high)
	fmt.Println(stats.RunsForPrecision(cv, 0.01), "runs are needed")
	// Output:
	// mean 10.0 s, CV 5.0% (3.0% to 14.4%)
	// 99 runs are needed
}

func ExampleWelch() {
	before := []float64{10.2, 9.8, 10.5, 10.1, 9.9, 10.3}
	after := []float64{10.9, 11.8, 10.4, 11.5, 12.1}

	difference := stats.Welch(before, after)
	low, high := difference.Interval(0.95)
	fmt.Printf("%+.2f s (%+.2f to %+.2f), p = %.3f\n", difference.Estimate, low, high, difference.P())
	// Output: +1.21 s (+0.37 to +2.05), p = 0.014
}

func ExamplePolyFit() {
	line, err := stats.PolyFit([]float64{0, 1, 2, 3}, []float64{1, 3, 4, 8}, 1)
	if err != nil {
		log.Fatal(err)
	}

	fmt.Printf("y = %.1f + %.1f x, R² = %.2f\n", line.Coefficients[0], line.Coefficients[1], line.R2)
	// Output: y = 0.7 + 2.2 x, R² = 0.93
}

func ExampleUSLFit() {
	threads := []float64{1, 2, 4, 8, 16, 32, 64}
	perSecond := []float64{98, 195, 352, 590, 810, 880, 735}

	curve, err := stats.USLFit(threads, perSecond)
	if err != nil {
		log.Fatal(err)
	}

	alpha, beta := curve.Coefficients[1], curve.Coefficients[2]
	if peak, ok := stats.USLPeak(alpha, beta); ok {
		fmt.Printf("the throughput peaks at %.0f threads\n", peak)
	}
	// Output: the throughput peaks at 28 threads
}
