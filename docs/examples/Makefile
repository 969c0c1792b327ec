# Keeps one NDJSON file for each folder in $(RESULTS), and builds the reports from them:
#
#   make -j RESULTS=results OUT=out
#
# These targets are built only when you name them:
#
#   make compare OLD=main NEW=branch             compare two folders in $(RESULTS), and fail unless the gate passes
#   make history HISTORY=nightly.csv             find where the results changed over time
#   make measure NAME=branch COMMAND=./bench     time a command, in a new folder in $(RESULTS)
#
# As ever with make, the names of those folders must be free of spaces and quotes.
RESULTS ?= results
OUT ?= out
OLD ?= old
NEW ?= new
MARGIN ?= 5
HISTORY ?= $(RESULTS)
ROUNDS ?= 10

SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
.DELETE_ON_ERROR:

FOLDERS := $(sort $(notdir $(patsubst %/.,%,$(wildcard $(RESULTS)/*/.))))
RUNS := $(FOLDERS:%=$(OUT)/runs/%.ndjson)
REPORTS := $(addprefix $(OUT)/report.,md csv png html)
# These go before any input changes, so that a failure leaves no report of the old results.
DERIVED := $(OUT)/stats.ndjson $(REPORTS)

.PHONY: all compare history measure FORCE
all: $(REPORTS)

# find looks at change times and at folders, so it also sees files that were removed, or copied in with old dates.
$(RUNS): $(OUT)/runs/%.ndjson: FORCE
	@if [[ ! -e $@ || -n $$(find -L $(RESULTS)/$* -cnewer $@ -print -quit) ]]; then \
	  echo "scan $*"; mkdir -p $(@D); rm -f $@ $(DERIVED); \
	  bx-scan --strict $(RESULTS)/$* -o $@; \
	fi

# This list changes when a folder is removed.
$(OUT)/folders: FORCE
	@if [[ ! -e $@ || $$(<$@) != '$(FOLDERS)' ]]; then \
	  mkdir -p $(@D); rm -f $(DERIVED); echo '$(FOLDERS)' >$@; \
	fi

$(OUT)/stats.ndjson: $(RUNS) $(OUT)/folders
	bx-group $(RUNS) </dev/null | bx-cv -o $@

$(REPORTS): $(OUT)/report.%: $(OUT)/stats.ndjson
	bx-render $* $< -o $@

# This target is not the report itself, because make would delete that when the gate fails.
compare:
	@mkdir -p $(OUT); rm -f $(OUT)/comparison.md
	bx-diff $(RESULTS)/$(OLD) $(RESULTS)/$(NEW) --gate --margin $(MARGIN) | bx-render md -o $(OUT)/comparison.md

history:
	@mkdir -p $(OUT); rm -f $(OUT)/history.{ndjson,md,png}
	bx-history $(HISTORY) -o $(OUT)/history.ndjson
	bx-render md $(OUT)/history.ndjson -o $(OUT)/history.md
	bx-render png $(OUT)/history.ndjson -o $(OUT)/history.png

# make puts the variables of its command line into the environment, where COMMAND keeps its quotes.
measure:
	bx-run --runs $(ROUNDS) --out $(RESULTS)/"$${NAME:?give NAME}" "$${COMMAND:?give COMMAND}" >/dev/null
