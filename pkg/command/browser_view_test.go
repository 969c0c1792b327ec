package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
)

// This file checks what the dashboard shows, on each kind of screen and on paper.

// fitsItsWidth is true if neither the page nor any table on it must be scrolled sideways.
const fitsItsWidth = `[...document.querySelectorAll("html, .scroll")].every(box => box.scrollWidth <= box.clientWidth)`

func checkAverages(b *tab) {
	b.open(pipe(b, statsOfEveryStanding, "bx-render", "html"))

	// (2 + 6 + 0.4) / 3 is 2.8, and (2 + 6) / 2 is 4.
	b.sees(gradeCounts, "Average CV 2.80%", "Excellent 1", "Good 1", "Acceptable 0", "Poor 1", "Mixed 1")
	b.sees("#averages .name, #averages .n", "8", "4.00%", "16", "0.40%")
	b.sees("#averages p", "Covers 3 CVs. Leaves out 1 mixed result. "+
		"The report's averages leave out 1 of them, whose metric is ungraded.")

	b.choose("#compare", "metric")
	b.sees("#averages .name, #averages .n", "b", "6.00%", "a", "1.20%")
}

func checkACountHasNoGrade(b *tab) {
	b.open(pipe(b, statsWithACount, "bx-render", "html"))
	b.sees(gradeCounts, "Average CV 2.00%", "Excellent 0", "Good 1", "Acceptable 0", "Poor 0", "No grade 1")

	// What to trust starts a paragraph of its own.
	b.want(`document.querySelector("#overview .break").offsetHeight > 0`, "true")
}

func checkOneBenchmarkLackingAKey(b *tab) {
	b.open(pipe(b, statsLackingAKey(), "bx-render", "html"))
	b.want(`[...document.querySelectorAll("#charts h3")].map(heading => heading.firstChild.data)`,
		"output_throughput,ttft_mean,a,b")
	b.sees("#charts > :first-child p", "Highest: 4.00, at variant=b, users=16")
	b.want(`document.querySelector("#stats .row button").textContent`, "output_throughput")
}

func checkAnOutlier(b *tab) {
	values := slices.Repeat([]float64{0.0101, 0.0099}, 125)
	values[229] = 0.02
	b.open(pageOfSamples(b, sample{folder: "a", config: `"name":"a"`, metric: "time", unit: "s", values: values}))

	b.click(firstRow)
	b.sees(".runs li:first-child", "10.1 ms a/run-1.json")
	b.sees(".runs li:has(mark)", "20 ms outlier a/run-230.json")
	b.want(`document.querySelector(".runs li:has(mark)").value`, "230")
	b.sees(".runs p:has(+ ol)", "201 of the 250 runs are listed: the first, and any that a flag names.")

	// The list has been scrolled to the mark.
	b.want(`document.querySelector("mark").getBoundingClientRect().bottom <=
		document.querySelector(".runs ol").getBoundingClientRect().bottom`, "true")
}

func checkSingleRuns(b *tab) {
	b.open(pageOfSamples(b, singleRunSamples...))
	b.offersFilters("Search,engine")
	b.sees("#counts, #variation")
	b.sees(tableHeadings, "metric", "engine", "value")
	b.sees("#values-note", "One run each, so no difference is tested.")
	b.sees("#charts p", "Highest: 1200 tok/s, at engine=b")
	b.sees("#charts .n", "600 tok/s", "1200 tok/s", "300 tok/s")
	b.want(`[...document.querySelectorAll("#charts .track span")].map(bar => bar.style.width)`, "50%,100%,25%")

	const want = "engine,metric,unit,n,mean,std,cv,grade,flags\n" +
		"'=a,throughput,tok/s,1,600,,,N/A,\n" +
		"b,throughput,tok/s,1,1200,,,N/A,\n" +
		`"c, ""new""",throughput,tok/s,1,300,,,N/A,` + "\n"
	if got := b.download("#export", "bx-stats.csv"); got != want {
		b.Errorf("exported %q, want %q", got, want)
	}
}

func checkFlagsInCharts(b *tab) {
	b.open(pipe(b, flatteringStats, "bx-render", "html"))
	b.sees("#charts p", "Lowest that is not mixed: 2.00, at on=b (errors)")
	b.sees("#charts .name", "on=a (mixed)", "on=b (errors)", "on=c")
}

func checkASweep(b *tab) {
	// The job's name only repeats the threads, so the three make one line.
	b.open(pageOfSamples(b,
		sample{folder: "a", config: `"threads":1,"job":"t1"`, metric: "time", unit: "ms", values: []float64{1000}},
		sample{folder: "b", config: `"threads":2,"job":"t2"`, metric: "time", unit: "s", values: []float64{2}},
		sample{folder: "c", config: `"threads":5,"job":"t5"`, metric: "time", unit: "ms", values: []float64{4000}},
	))
	b.sees("#charts h3", "time ms, lower is better")
	b.sees("#charts text[text-anchor=end]", "0", "1000", "2000", "3000", "4000")

	// Each point lies on the grid line of its value, and the second lies a quarter of the way across.
	const points = `[...document.querySelector("#charts polyline").points]`
	const gridHeights = `[1, 2, 4].map(i => document.querySelectorAll("#charts .grid")[i].getBBox().y.toFixed(1))`
	b.want(points+".map(point => point.y.toFixed(1))", b.text(gridHeights))
	b.want("(([a, b, c]) => ((b.x - a.x) / (c.x - a.x)).toFixed(3))("+points+")", "0.250")

	// The leading metrics come first, and the lines follow the filters.
	b.open(pipe(b, demoStats(b), "bx-render", "html"))
	b.pick("config.core_count", "32")
	b.want(`[...document.querySelectorAll("#charts h3")].map(heading => heading.firstChild.data)`,
		"output_throughput,ttft_mean,itl_mean,request_latency_mean")
	b.sees("#legend li", "model=demo/chat-1b", "model=demo/chat-8b")
	b.want(`document.querySelectorAll("#charts polyline").length`, "8")

	b.click("#more-charts")
	b.want(`document.querySelectorAll("#charts svg").length`, "11")
}

func checkExtremeValues(b *tab) {
	b.open(pipe(b, extremeSweep, "bx-render", "html"))
	b.sees(meanCells, "0", "0", "0", "1e+308 h", "1.00 s", "–")

	// A metric in which nothing differs is drawn last, and has no lowest value.
	b.sees("#charts h3", "time s, lower is better", "errors lower is better")
	b.sees("#charts p:not(:empty)", "Lowest: 1.00 s, at size=2")
	b.want(`document.querySelectorAll("#charts svg").length`, "2")
}

func checkOnAPhone(b *tab) {
	b.do(chromedp.EmulateViewport(phoneWidth, screenHeight))
	b.open(pageOfSamples(b, serverSamples...))
	b.sees(tableHeadings, "metric", "mean", "CV")
	b.sees(tableRows+":first-child", "time model=big, users=1 2.00 s 0.50%")

	b.open(pageOfSamples(b, slices.Concat(serverSamples, unlikeSamples)...))
	b.click(firstRow)
	b.want(fitsItsWidth, "true")

	b.open(pipe(b, demoStats(b), "bx-render", "html"))
	b.click("#tables summary")
	b.want(fitsItsWidth, "true")
}

func checkPrinting(b *tab) {
	b.open(pipe(b, demoStats(b), "bx-render", "html"))
	b.pick("config.core_count", "32")
	b.sees("#row-count", "The first 40 of 66 rows.")

	b.do(chromedp.EmulateViewport(paperWidth, screenHeight))
	b.showAs("print")
	defer b.showAs("screen")
	b.text(`dispatchEvent(new Event("beforeprint"))`)

	const rowCount = `document.querySelectorAll("#stats .row").length`
	b.sees("#status", "66 of 132 results, in 6 configurations. Filtered by core_count “32”.")
	b.sees("#filters, nav, #export, #row-count")
	b.want(rowCount, "66")
	b.want(fitsItsWidth, "true")

	b.text(`dispatchEvent(new Event("afterprint"))`)
	b.want(rowCount, "40")

	b.showAs("screen")
	b.click("#more-rows")
	b.want(rowCount, "66")
}

func checkSeveralKinds(b *tab) {
	b.open(pageOfSeveralKinds(b))
	b.sees("#title", "Benchmark results")
	b.sees(`nav a[href^="#section"]`, "Comparison", "Trendlines", "Load steps")
	b.sees("#overview .finding > a", "Comparison", "Trendlines", "Load steps")
	b.want(`[...document.links].every(link => document.querySelector(link.hash))`, "true")

	overview := strings.Join(b.visible("#overview"), "")
	if !strings.Contains(overview, "vegeta.csv") || strings.Contains(overview, "k6.json") {
		b.Errorf("the overview should name vegeta.csv alone: %s", overview)
	}
}

func checkNamesStayText(b *tab) {
	b.open(pipe(b, awkwardStats(b), "bx-render", "html"))
	b.want(`document.querySelectorAll("body b, body i, main script").length`, "0")

	// The name passes through the address, a list, the status and a row's details.
	name := awkwardNames[0]
	b.pick("config.name", name)
	b.do(chromedp.Reload())
	b.click(firstRow)
	b.sees("#status", fmt.Sprintf("2 of 20 results, in 1 configuration. Filtered by name “%s”.", name))
	b.sees(".runs .muted", "File: "+name, "Settings: name="+name)
	b.want(`document.querySelectorAll("body b, body i, main script").length`, "0")
}

func checkWithoutScripts(b *tab) {
	page := pageOfSamples(b, serverSamples...)
	b.allowScripts(false)
	defer b.allowScripts(true)
	b.open(page)

	b.sees("#filters, #view, .not-filtered")
	tables := strings.Join(b.visible(".report table"), " ")
	for _, cv := range []string{"0.5", "2.0", "10", "4.0"} {
		if !strings.Contains(tables, "±"+cv) {
			b.Errorf("no table shows a CV of %s%%: %s", cv, tables)
		}
	}
}
