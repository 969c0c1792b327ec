package record_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"bx/pkg/record"
)

// This program reads the output of bx-cv, and prints the CV of each metric.
func ExampleReader() {
	input := strings.NewReader(`
{"kind":"stat","config":{"model":"small"},"metric":"latency","n":5,"cv":1.25}
{"kind":"stat","config":{"model":"large"},"metric":"latency","n":1,"cv":null}
{"kind":"problem","source":"run-3.json","line":7,"message":"the file is cut short"}
`)

	reader := record.NewReader(input)
	for {
		rec, err := reader.Read()
		if err == io.EOF {
			break
		}
		if err != nil {
			log.Fatal(err)
		}

		switch rec := rec.(type) {
		case *record.Stat:
			if rec.CV == nil {
				fmt.Printf("%s: %s has no CV\n", rec.Config.Get("model"), rec.Metric)
			} else {
				fmt.Printf("%s: %s varies by %.2f%%\n", rec.Config.Get("model"), rec.Metric, *rec.CV)
			}
		case *record.Problem:
			fmt.Println(rec)
		}
	}
	// Output:
	// small: latency varies by 1.25%
	// large: latency has no CV
	// run-3.json:7: the file is cut short
}

// This program writes its own measurements as runs, ready for bx-cv.
func ExampleWriter() {
	writer := record.NewWriter(os.Stdout)
	for _, seconds := range []float64{1.52, 1.49} {
		run := &record.Run{}
		run.Config.Set("threads", record.Number(8))
		run.AddMetric("time", seconds, "s")

		if err := writer.Write(run); err != nil {
			log.Fatal(err)
		}
	}

	if err := writer.Flush(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"kind":"run","config":{"threads":8},"metrics":{"time":1.52},"units":{"time":"s"}}
	// {"kind":"run","config":{"threads":8},"metrics":{"time":1.49},"units":{"time":"s"}}
}

func ExampleDecode() {
	rec, err := record.Decode([]byte(`{"kind":"group","n":3,"values":{"time":[1.5,null,1.7]}}`))
	if err != nil {
		log.Fatal(err)
	}

	group := rec.(*record.Group)
	fmt.Println(group.Values.Get("time"))
	// Output: [1.5 NaN 1.7]
}
