SHELL := bash
.SHELLFLAGS := -o pipefail -c
export PATH := $(CURDIR)/bin:$(PATH)

.PHONY: build demo test bench dist pictures clean

build:
	@go build -o bin/ ./cmd/...

demo: build
	@bx-scan testdata/demo | bx-group | bx-cv | bx-render md

test:
	go test ./...

bench: build
	scripts/bench

dist:
	scripts/dist

pictures: build
	scripts/pictures

clean:
	rm -rf bin dist
