package command

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/chromedp/chromedp"
)

// The sizes of screens and of an A4 sheet within its margins, in pixels.
const (
	desktopWidth = 1280
	phoneWidth   = 390
	paperWidth   = 718
	screenHeight = 900
)

// Selectors for parts of the dashboard.
const (
	tableHeadings = "#stats th"
	tableRows     = "#stats .row"
	firstRow      = "#stats .row:first-child button"
	meanCells     = "#stats td[data-column=mean]"
	cvCells       = "#stats td[data-column=cv]"
	gradeCounts   = "#counts div"
)

// The checks share one browser, since it is slow to start. Each opens a page of its own.
func TestDashboardInABrowser(t *testing.T) {
	checks := []struct {
		name  string
		check func(*tab)
	}{
		{name: "everything follows a filter or says that it does not", check: checkFollowingAFilter},
		{name: "each filter narrows the table", check: checkEachFilter},
		{name: "the address keeps the view", check: checkTheAddress},
		{name: "a link to a section keeps the view", check: checkALinkToASection},
		{name: "the search finds whole words and settings", check: checkSearch},
		{name: "only what applies is offered", check: checkOnlyWhatApplies},
		{name: "means sort by quantity", check: checkSortingByMean},
		{name: "averages cover the rows shown", check: checkAverages},
		{name: "a count of tokens has no grade", check: checkACountHasNoGrade},
		{name: "one benchmark is charted though a key is missing", check: checkOneBenchmarkLackingAKey},
		{name: "an outlier is marked among many runs", check: checkAnOutlier},
		{name: "single runs show values and no grades", check: checkSingleRuns},
		{name: "a flattering value is charted with its flag", check: checkFlagsInCharts},
		{name: "a sweep is drawn to scale", check: checkASweep},
		{name: "extreme values are shown", check: checkExtremeValues},
		{name: "the keyboard does everything", check: checkTheKeyboard},
		{name: "a phone shows names beside CVs", check: checkOnAPhone},
		{name: "a print states the filter and holds every row", check: checkPrinting},
		{name: "several kinds of record get an overview", check: checkSeveralKinds},
		{name: "names stay text", check: checkNamesStayText},
		{name: "tables show without scripts", check: checkWithoutScripts},
	}

	shared := newTab(t)
	for _, c := range checks {
		t.Run(c.name, func(t *testing.T) {
			b := &tab{TB: t, ctx: shared.ctx}
			b.do(chromedp.EmulateViewport(desktopWidth, screenHeight))
			c.check(b)
		})
	}
}

// control returns the selector of the filter that has this name in the address.
func control(choice string) string {
	return fmt.Sprintf("[data-choice=%q]", choice)
}

// pick chooses a value in the list of a filter.
func (t *tab) pick(choice, value string) {
	t.Helper()
	t.choose(control(choice), "="+value)
}

// offersFilters checks the names of the filters that are visible, joined by commas.
func (t *tab) offersFilters(want string) {
	t.Helper()
	t.want(`[...document.querySelectorAll("#filters label")]
		.filter(label => label.checkVisibility())
		.map(label => label.firstChild.textContent.trim())`, want)
}

func BenchmarkDashboardOfTenThousandStats(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	samples := make([]sample, 10000)
	for i := range samples {
		samples[i] = sample{folder: fmt.Sprint(i), config: fmt.Sprintf(`"name":"%d"`, i), metric: "time"}
		for range 5 {
			samples[i].values = append(samples[i].values, 100+2*random.NormFloat64())
		}
	}
	page := pageOfSamples(b, samples...)

	b.Run("open", func(b *testing.B) {
		t := newTab(b)
		t.open("")
		for b.Loop() {
			t.open(page)
		}
	})

	b.Run("filter", func(b *testing.B) {
		// These match one row, all rows, none, and all again.
		searches := []string{"7", "time", "nothing", "ru"}

		t := newTab(b)
		t.open(page)
		for i := 0; b.Loop(); i++ {
			t.choose("#search", searches[i%len(searches)])

			// Reading a height makes the browser lay the page out.
			t.want("document.body.offsetHeight > 0", "true")
		}
	})
}
