// Command overload is a web server that collapses under load, for trying bx-steps --follow.
// It listens on loopback only, and prints its URL.
package main

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"time"
)

func main() {
	if err := serve(); err != nil {
		fmt.Fprintln(os.Stderr, "overload:", err)
		os.Exit(2)
	}
}

func serve() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	return http.Serve(listener, &crowdedServer{})
}

// maxActive is the number of other requests beyond which a new one is refused.
const maxActive = 40

// In a crowdedServer each request slows every other, so beyond about 100 a second they pile up.
type crowdedServer struct {
	active atomic.Int64
}

func (s *crowdedServer) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	others := s.active.Add(1) - 1
	defer s.active.Add(-1)

	if others > maxActive {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	time.Sleep(time.Duration(20+others*others) * time.Millisecond)
}
