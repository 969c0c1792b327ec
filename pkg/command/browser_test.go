package command

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Expressions that read the dashboard.
const (
	shownNames = `[...document.querySelectorAll("#stats tr.row")].map(r => r.cells[1].textContent)`
	// shownCounts gives the configurations, the results, the average CV, and the number of each grade.
	shownCounts = `[...document.querySelectorAll("#counts dd")].map(d => d.textContent)`
)

// dashboardOf returns the page for configurations that each have a name and some times.
func dashboardOf(t testing.TB, times map[string][]float64) string {
	t.Helper()
	const run = `{"kind":"run","source":"%s/%d.json","config":{"name":%[1]q},"metrics":{"time":%[3]v}}` + "\n"

	var runs strings.Builder
	for name, values := range times {
		for i, time := range values {
			fmt.Fprintf(&runs, run, name, i, time)
		}
	}
	return pipe(t, runs.String(), "bx-cv", "|", "bx-render", "html")
}

// The steps share one browser, since it is slow to start, and each begins where the one before it ended.
func TestDashboardInABrowser(t *testing.T) {
	b := newTab(t)

	// The CVs are 0.5%, 2%, 10% and none.
	b.open(dashboardOf(t, map[string][]float64{
		"=calm": {99.5, 100, 100.5},
		"fair":  {98, 100, 102},
		"wild":  {90, 100, 110},
		"once":  {5},
	}))
	b.want(shownCounts, "4,4,4.17%,1,1,0,1")

	checkSortingByKeyboard(b)
	checkARowShowsItsRuns(b)
	checkEachFilter(b)
	checkSearchAndExport(b)

	checkNamesStayText(b)
	checkOnAPhoneAndWithoutScripts(b)
}

func checkSortingByKeyboard(b *tab) {
	// The second press sorts from the highest CV down.
	cvHeading := chromedp.CSS("#stats th:nth-child(5) button")
	b.do(chromedp.Focus(cvHeading), chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Enter))
	b.want(shownNames, "wild,fair,=calm,once")
}

func checkARowShowsItsRuns(b *tab) {
	b.do(chromedp.Click(chromedp.CSS("#stats tr.row")))
	b.want(`document.querySelector("#stats tr.runs li").textContent`, "90  wild/0.json")
}

func checkEachFilter(b *tab) {
	filters := []struct{ control, value, want string }{
		{control: "#least-grade", value: "1", want: "fair,=calm"},
		{control: "#least-runs", value: "2", want: "wild,fair,=calm"},
		{control: "#highest-cv", value: "1", want: "=calm"},
		{control: "[data-key=name]", value: "1", want: "fair"},
	}
	for _, filter := range filters {
		b.choose(filter.control, filter.value)
		b.want(shownNames, filter.want)
		b.choose(filter.control, "")
	}
}

func checkSearchAndExport(b *tab) {
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "calm"))
	b.want(shownCounts, "1,1,0.50%,1,0,0,0")
	b.want(`document.querySelector("#compare-chart").textContent`, "=calm0.50%")

	const want = "name,metric,unit,n,mean,std,cv,grade\n'=calm,time,,3,100,0.5,0.5,Excellent\n"
	if got := b.download("#export", "bx-stats.csv"); got != want {
		b.Errorf("exported %q, want %q", got, want)
	}
}

func checkNamesStayText(b *tab) {
	b.open(pipe(b, awkwardStats(b), "bx-render", "html"))
	b.want(`document.querySelectorAll("#stats b, #stats i, main script").length`, "0")
	b.want(`document.querySelector("#stats").textContent.includes("</script><b>x")`, "true")
}

func checkOnAPhoneAndWithoutScripts(b *tab) {
	page := pipe(b, demoStats(b), "bx-render", "html")

	b.do(chromedp.EmulateViewport(375, 700))
	b.open(page)
	b.want("document.documentElement.scrollWidth <= 375", "true")

	b.disableScripts()
	b.open(page)
	b.want(`document.querySelector("#explorer").hidden`, "true")
	b.want(`document.querySelector("#tables table").offsetHeight > 0`, "true")
}

func BenchmarkDashboardOfTenThousandStats(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	times := map[string][]float64{}
	for i := range 10000 {
		name := fmt.Sprint(i)
		for range 5 {
			times[name] = append(times[name], 100+2*random.NormFloat64())
		}
	}
	page := dashboardOf(b, times)

	b.Run("open", func(b *testing.B) {
		t := newTab(b)
		t.open("")
		for b.Loop() {
			t.open(page)
		}
	})

	b.Run("filter", func(b *testing.B) {
		t := newTab(b)
		t.open(page)
		for i := 0; b.Loop(); i++ {
			t.choose("#search", fmt.Sprint(i%10))

			// Reading a height makes the browser lay the page out.
			t.want("document.body.offsetHeight > 0", "true")
		}
	})
}
