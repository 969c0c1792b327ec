package command

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"bx/pkg/internal/base/fixture"
)

// These only keep a broken browser from hanging the tests, and so are generous.
const (
	browserStartLimit = 2 * time.Minute
	browserLifeLimit  = 5 * time.Minute
)

const pollInterval = 50 * time.Millisecond

// A tab is a page in headless Chromium. It fails its test if the page throws, logs or requests anything.
type tab struct {
	testing.TB
	ctx context.Context
}

// newTab starts a browser, which ends with the test. It skips the test if none is installed.
func newTab(t testing.TB) *tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(fixture.Tool(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WSURLReadTimeout(browserStartLimit),
	)

	// Cleanups run in reverse, so the faults are checked once the browser has ended.
	var faults pageFaults
	t.Cleanup(func() { faults.check(t) })

	limited, cancel := context.WithTimeout(context.Background(), browserLifeLimit)
	t.Cleanup(cancel)
	allocator, closeBrowser := chromedp.NewExecAllocator(limited, options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)

	if err := chromedp.Listen(ctx, faults.observe); err != nil {
		t.Fatal(err)
	}
	return &tab{TB: t, ctx: ctx}
}

// pageFaults collects what a page should never do. The browser's events arrive on another goroutine.
type pageFaults struct {
	lock sync.Mutex
	seen []string
}

func (f *pageFaults) observe(event any) {
	f.lock.Lock()
	defer f.lock.Unlock()

	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		f.seen = append(f.seen, fmt.Sprintf("%s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		f.seen = append(f.seen, "console."+string(e.Type))
	case *log.EventEntryAdded:
		f.seen = append(f.seen, e.Entry.Text)
	case *network.EventRequestWillBeSent:
		if e.Type != network.ResourceTypeDocument {
			f.seen = append(f.seen, "a request for "+e.Request.URL)
		}
	}
}

func (f *pageFaults) check(t testing.TB) {
	f.lock.Lock()
	defer f.lock.Unlock()

	if len(f.seen) > 0 {
		t.Errorf("the page had faults: %q", f.seen)
	}
}

func (t *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, actions...); err != nil {
		t.Fatal(err)
	}
}

// open shows a page from a file, as a user would, and returns its address.
func (t *tab) open(page string) string {
	t.Helper()
	address := "file://" + fixture.Write(t, filepath.Join(t.TempDir(), "page.html"), page)
	t.do(chromedp.Navigate(address))
	return address
}

// text returns the value of a JavaScript expression, as text.
func (t *tab) text(expression string) string {
	t.Helper()
	got, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		t.Fatalf("%s: %v", expression, err)
	}
	return got
}

// want checks the value of a JavaScript expression, as text.
func (t *tab) want(expression, want string) {
	t.Helper()
	if got := t.text(expression); got != want {
		t.Errorf("%s = %q, want %q", expression, got, want)
	}
}

// await waits until a JavaScript expression is true, which it may become only once another page has loaded.
func (t *tab) await(expression string) {
	t.Helper()
	for t.ctx.Err() == nil {
		holds, err := chromedp.Run(t.ctx, chromedp.Evaluate[bool](expression))
		if err == nil && holds {
			return
		}
		time.Sleep(pollInterval)
	}
	t.Fatalf("%s never became true", expression)
}

// visible returns the text of each visible element that a selector matches, with single spaces between its words.
func (t *tab) visible(selector string) []string {
	t.Helper()
	const expression = `[...document.querySelectorAll(%q)]
		.filter(node => node.checkVisibility())
		.map(node => (node.innerText ?? node.textContent).replace(/\s+/g, " ").trim())`

	texts, err := chromedp.Run(t.ctx, chromedp.Evaluate[[]string](fmt.Sprintf(expression, selector)))
	if err != nil {
		t.Fatalf("%s: %v", selector, err)
	}
	return texts
}

// sees checks the texts of all visible elements that a selector matches.
func (t *tab) sees(selector string, want ...string) {
	t.Helper()
	if got := t.visible(selector); !slices.Equal(got, want) {
		t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (t *tab) click(selector string) {
	t.Helper()
	t.do(chromedp.Click(chromedp.CSS(selector)))
}

// showAs makes the browser lay pages out for the medium "print" or "screen".
func (t *tab) showAs(medium string) {
	t.Helper()
	params := emulation.SetEmulatedMediaParams{Media: medium}
	if _, err := chromedp.Call(t.ctx, emulation.SetEmulatedMedia, params); err != nil {
		t.Fatal(err)
	}
}

// choose gives a form's control a value.
func (t *tab) choose(selector, value string) {
	t.Helper()
	changed := fmt.Sprintf("Object.assign(document.querySelector(%q), {value: %q})", selector, value)
	t.want(changed+`.dispatchEvent(new Event("input", {bubbles: true}))`, "true")
}

// download clicks on a button, and returns the file that this saves under the name.
func (t *tab) download(selector, name string) string {
	t.Helper()
	dir := t.TempDir()
	allow := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}
	if _, err := chromedp.CallBrowser(t.ctx, browser.SetDownloadBehavior, allow); err != nil {
		t.Fatal(err)
	}
	t.click(selector)

	for t.ctx.Err() == nil {
		saved, err := os.ReadFile(filepath.Join(dir, name))
		if err == nil && len(saved) > 0 {
			return string(saved)
		}
		time.Sleep(pollInterval)
	}
	t.Fatalf("%s was never saved", name)
	return ""
}

// allowScripts affects the pages that are opened from now on.
func (t *tab) allowScripts(allowed bool) {
	t.Helper()
	disabled := emulation.SetScriptExecutionDisabledParams{Value: !allowed}
	if _, err := chromedp.Call(t.ctx, emulation.SetScriptExecutionDisabled, disabled); err != nil {
		t.Fatal(err)
	}
}
