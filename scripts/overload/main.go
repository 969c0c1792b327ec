// Command overload is a web server that collapses under load, for trying bx-steps --follow.
// It listens on loopback only, and prints its URL.
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

func main() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	var active atomic.Int64
	log.Fatal(http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		// Each request slows every other, so beyond about 100 a second they pile up.
		others := active.Add(1) - 1
		defer active.Add(-1)
		if others > 40 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		time.Sleep(time.Duration(20+others*others) * time.Millisecond)
	})))
}
