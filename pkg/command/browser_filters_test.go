package command

import (
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// This file checks the dashboard's filters, search and sorting.

const notFiltered = "Not filtered. The filters do not apply to this section."

func checkFollowingAFilter(b *tab) {
	b.open(pageOfSamples(b, serverSamples...))
	b.sees("#status", "All 4 results, in 4 configurations.")
	b.sees("#overview .finding", b.visible(".report .finding")...)
	b.sees("#counts div:not(:first-child)", "Excellent 1", "Good 1", "Acceptable 1", "Poor 1")
	b.sees("#charts .n", "2.00 s", "5.00 s", "100 ms", "300 ms")
	b.sees(".not-filtered")

	b.pick("config.model", "big")
	b.sees("#status", "2 of 4 results, in 2 configurations. Filtered by model “big”.")
	b.sees(gradeCounts, "Average CV 1.25%", "Excellent 1", "Good 1", "Acceptable 0", "Poor 0")
	b.sees("#shared", "All share: model=big")
	b.sees("#charts p", "Lowest: 2.00 s, at users=1")
	b.sees("#charts .name", "users=1", "users=16")
	b.sees("#spread .n", "1.25%")
	b.sees(meanCells, "2.00 s", "5.00 s")
	b.sees("#overview")
	b.sees(".not-filtered", notFiltered)

	b.choose("#search", "tiny")
	b.sees("#status", "None of 4 results. Filtered by Search “tiny”, model “big”.")
	b.sees("#view")

	b.click("#clear")
	b.sees("#status", "All 4 results, in 4 configurations.")
	b.sees(".not-filtered")
}

func checkEachFilter(b *tab) {
	b.open(pipe(b, statsOfEveryStanding, "bx-render", "html"))
	filters := []struct{ choice, value, wantCVs string }{
		{choice: "metric", value: "=a", wantCVs: "2.00%,0.40%"},
		{choice: "config.cores", value: "=16", wantCVs: "0.40%"},
		{choice: "flag", value: "=mixed", wantCVs: "70.0%"},
		{choice: "least-grade", value: "=Poor", wantCVs: "2.00%,0.40%,6.00%"},
		{choice: "least-grade", value: "=Excellent", wantCVs: "0.40%"},
		{choice: "least-runs", value: "3", wantCVs: "2.00%,6.00%,70.0%"},
		{choice: "highest-cv", value: "2", wantCVs: "2.00%,0.40%"},
	}
	for _, filter := range filters {
		b.choose(control(filter.choice), filter.value)
		b.sees(cvCells, strings.Split(filter.wantCVs, ",")...)
		b.choose(control(filter.choice), "")
	}
}

func checkTheAddress(b *tab) {
	page := b.open(pageOfSamples(b, serverSamples...))
	b.pick("config.model", "tiny")
	b.choose("#search", "time")
	b.click("th[data-column=mean]")
	b.click("th[data-column=mean]")

	address := page + "#config.model=tiny&search=time&sort=mean&order=descending"
	checkView := func() {
		b.Helper()
		b.want("location.href", address)
		b.want("document.querySelector(`"+control("config.model")+"`).value", "=tiny")
		b.want(`document.querySelector("#search").value`, "time")
		b.sees("[aria-sort=descending]", "mean")
		b.sees(meanCells, "300 ms", "100 ms")
	}
	checkView()

	b.do(chromedp.Reload())
	checkView()

	b.open("Another page")
	b.text("setTimeout(() => history.back())")
	b.await(`document.readyState === "complete" && document.querySelector("#stats .row") !== null`)
	checkView()

	const want = "model,users,metric,unit,n,mean,std,cv,grade,flags\n" +
		"tiny,16,time,ms,3,300,12,4,Acceptable,\n" +
		"tiny,1,time,ms,3,100,10,10,Poor,\n"
	if got := b.download("#export", "bx-stats.csv"); got != want {
		b.Errorf("exported %q, want %q", got, want)
	}

	b.open("Another page")
	b.do(chromedp.Navigate(address))
	checkView()

	// An address that is pasted over that of the open page does not load it again.
	b.text(`location.hash = "config.model=gone"`)
	b.await(`document.querySelector("#view").hidden`)
	b.sees("#status", "None of 4 results. Filtered by model “gone”.")
}

func checkALinkToASection(b *tab) {
	b.do(chromedp.EmulateViewport(desktopWidth, screenHeight/2))
	b.open(pageOfSamples(b, serverSamples...))
	b.pick("config.model", "tiny")

	b.click(`nav a[href="#section-1"]`)
	b.await(`scrollY > 0 && location.hash === "#config.model=tiny"`)
	b.want(`document.querySelector("#section-1").getBoundingClientRect().top < 100`, "true")
	b.sees(meanCells, "100 ms", "300 ms")
}

func checkSearch(b *tab) {
	b.open(pageOfSamples(b, slices.Concat(serverSamples, unlikeSamples)...))

	// Each row is known by its mean.
	searches := map[string][]string{
		"vllm":                              {"2.00 s", "5.00 s"},
		"run-4":                             {"7.88 req/s"},
		"outlier":                           {"7.88 req/s"},
		"poor tiny":                         {"100 ms"},
		"go":                                {"16.4 ns/op", "80.0 ns/op", "640 ns/op"},
		"goodp":                             {"7.88 req/s"},
		"users=1":                           {"2.00 s", "100 ms"},
		"users 1":                           {"2.00 s", "100 ms"},
		"big, users=16":                     {"5.00 s"},
		"CRC32, note=no hardware, size=4kB": {"640 ns/op"},
		"size=4":                            nil,
		"(.*":                               nil,
	}
	for search, want := range searches {
		b.choose("#search", search)
		got := b.visible(meanCells)
		if !slices.Equal(got, want) {
			b.Errorf("%q finds %q, want %q", search, got, want)
		}
	}
}

func checkOnlyWhatApplies(b *tab) {
	b.open(pageOfSamples(b, slices.Concat(serverSamples, unlikeSamples)...))
	b.sees(tableHeadings, "metric", "configuration", "runs", "mean", "CV", "CV range", "grade", "flags")
	b.sees("#stats td[data-column=configuration]",
		"model=big, users=1", "model=big, users=16", "model=tiny, users=1", "model=tiny, users=16",
		"name=CRC32, size=40", "name=CRC32, size=512", "name=CRC32, size=4kB",
		"command="+longCommand)
	b.offersFilters("Search,Metric,model,users,name,note,size")
	b.sees("#more-filters", "More filters (5)")

	b.click("#more-filters")
	b.offersFilters("Search,Metric,model,users,name,note,size,command,Flag,Least grade,Least runs,Highest CV (%)")

	b.choose("#search", "CRC32")
	b.offersFilters("Search,size")
	b.want("[...document.querySelector(`"+control("config.size")+"`).options].map(o => o.text)", "any,40,512,4kB")
	b.sees(tableHeadings, "metric", "size", "value")
	b.sees(tableRows, "time 40 16.4 ns/op", "time 512 80.0 ns/op", "time 4kB 640 ns/op")
	b.sees("#shared", "All share: name=CRC32, note=no hardware")
	b.sees("#charts text[text-anchor=middle]", "40", "512", "4kB", "size", "16.4", "80.0", "640")
}

func checkSortingByMean(b *tab) {
	b.open(pageOfSamples(b, slices.Concat(serverSamples, unlikeSamples)...))
	b.click("th[data-column=mean]")
	b.sees(meanCells, "7.88 req/s", "16.4 ns/op", "80.0 ns/op", "640 ns/op", "100 ms", "300 ms", "2.00 s", "5.00 s")
}

func checkTheKeyboard(b *tab) {
	b.open(pageOfSamples(b, serverSamples...))

	// From the search box, Tab leads to the list of models, and each arrow chooses the next.
	b.do(chromedp.Focus(chromedp.CSS("#search")), chromedp.KeyEvent(kb.Tab))
	b.do(chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.ArrowDown))
	b.sees(meanCells, "100 ms", "300 ms")

	b.do(chromedp.Focus(chromedp.CSS("#clear")), chromedp.KeyEvent(kb.Enter))
	b.want("document.activeElement.id", "search")

	// The second press sorts from the highest CV down.
	b.do(chromedp.Focus(chromedp.CSS("th[data-column=cv] button")))
	b.do(chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Enter))
	b.sees(meanCells, "100 ms", "300 ms", "5.00 s", "2.00 s")

	b.do(chromedp.Focus(chromedp.CSS(firstRow)), chromedp.KeyEvent(kb.Enter))
	b.sees(".runs li", "90 ms c/run-1.json", "100 ms c/run-2.json", "110 ms c/run-3.json")
	b.do(chromedp.KeyEvent(kb.Enter))
	b.sees(".runs")
}
