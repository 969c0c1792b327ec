package command

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"bx/pkg/internal/base/fixture"
)

// A tab is a page in headless Chromium, which fails its test on any console error or request.
type tab struct {
	testing.TB
	ctx context.Context
}

func newTab(t testing.TB) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(fixture.Tool(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
	limited, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	allocator, release := chromedp.NewExecAllocator(limited, options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	var lock sync.Mutex
	var faults []string
	err := chromedp.Listen(ctx, func(event any) {
		lock.Lock()
		defer lock.Unlock()
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprintf("%s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
		case *runtime.EventConsoleAPICalled:
			faults = append(faults, "console."+string(e.Type))
		case *log.EventEntryAdded:
			faults = append(faults, e.Entry.Text)
		case *network.EventRequestWillBeSent:
			if e.Type != network.ResourceTypeDocument {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		release()
		stop()
		lock.Lock()
		defer lock.Unlock()
		if len(faults) > 0 {
			t.Errorf("the page had faults: %q", faults)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return &tab{t, ctx}
}

func (t *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, actions...); err != nil {
		t.Fatal(err)
	}
}

func (t *tab) open(page string) {
	t.do(chromedp.Navigate("file://" + fixture.Write(t, filepath.Join(t.TempDir(), "page.html"), page)))
}

func (t *tab) want(expression, want string) {
	t.Helper()
	if got, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+expression+")")); err != nil || got != want {
		t.Errorf("%s = %q, %v; want %q", expression, got, err, want)
	}
}

func (t *tab) choose(selector, value string) {
	t.want(fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("input", {bubbles: true}))`, selector, value), "true")
}

const (
	firstColumn = `[...document.querySelectorAll("#stats tr.row")].map(r => r.cells[1].textContent)`
	counts      = `[...document.querySelectorAll("#counts dd")].map(d => d.textContent)`
)

func TestDashboardInABrowser(t *testing.T) {
	// The CVs are 0.5, 2, 10 and none.
	var input strings.Builder
	for name, values := range map[string][]float64{"=calm": {99.5, 100, 100.5}, "fair": {98, 100, 102}, "wild": {90, 100, 110}, "once": {5}} {
		for i, x := range values {
			fmt.Fprintf(&input, `{"kind":"run","source":"%s/%d.json","config":{"name":%[1]q},"metrics":{"time":%[3]v}}`, name, i, x)
		}
	}
	page, downloads := pipe(t, input.String(), "bx-cv", "|", "bx-render", "html"), t.TempDir()
	b := newTab(t)
	b.open(page)
	b.want(counts, "4,4,4.17%,1,1,0,1")

	b.do(chromedp.Focus(chromedp.CSS("#stats th:nth-child(5) button")), chromedp.KeyEvent(kb.Enter), chromedp.KeyEvent(kb.Enter))
	b.want(firstColumn, "wild,fair,=calm,once")
	b.do(chromedp.Click(chromedp.CSS("#stats tr.row")))
	b.want(`document.querySelector("#stats tr.runs li").textContent`, "90  wild/0.json")

	for _, filter := range [][3]string{{"#least-grade", "1", "fair,=calm"}, {"#least-runs", "2", "wild,fair,=calm"}, {"#highest-cv", "1", "=calm"}, {"[data-key=name]", "1", "fair"}} {
		b.choose(filter[0], filter[1])
		b.want(firstColumn, filter[2])
		b.choose(filter[0], "")
	}
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "calm"))
	b.want(counts, "1,1,0.50%,1,0,0,0")
	b.want(`document.querySelector("#compare-chart").textContent`, "=calm0.50%")

	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads}); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Click(chromedp.CSS("#export")))
	var exported []byte
	for len(exported) == 0 && b.ctx.Err() == nil {
		time.Sleep(50 * time.Millisecond)
		exported, _ = os.ReadFile(filepath.Join(downloads, "bx-stats.csv"))
	}
	if want := "name,metric,unit,n,mean,std,cv,grade\n'=calm,time,,3,100,0.5,0.5,Excellent\n"; string(exported) != want {
		t.Errorf("exported %q, want %q", exported, want)
	}

	b.open(pipe(t, awkwardStats(t), "bx-render", "html"))
	b.want(`document.querySelectorAll("#stats b, #stats i, main script").length + "," + document.querySelector("#stats").textContent.includes("</script><b>x")`, "0,true")

	demo := pipe(t, demoStats(t), "bx-render", "html")
	b.do(chromedp.EmulateViewport(375, 700))
	b.open(demo)
	b.want("document.documentElement.scrollWidth <= 375", "true")
	if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		t.Fatal(err)
	}
	b.open(demo)
	b.want(`document.querySelector("#explorer").hidden + "," + (document.querySelector("#tables table").offsetHeight > 0)`, "true,true")
}

func BenchmarkDashboardOfTenThousandStats(b *testing.B) {
	page := pipe(b, simulated(rand.New(rand.NewPCG(1, 1)), "a", 10000, 5, flat), "bx-cv", "|", "bx-render", "html")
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
			t.want("document.body.offsetHeight > 0", "true")
		}
	})
}
