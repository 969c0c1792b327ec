# Keeps one NDJSON file for each folder in $(RESULTS), and builds the reports from them:
#
#   make -j RESULTS=results OUT=out
#
# As ever with make, the names of those folders must be free of spaces and quotes.
RESULTS ?= results
OUT ?= out

SHELL := bash
.SHELLFLAGS := -e -o pipefail -c
.DELETE_ON_ERROR:

FOLDERS := $(sort $(notdir $(patsubst %/.,%,$(wildcard $(RESULTS)/*/.))))
RUNS := $(FOLDERS:%=$(OUT)/runs/%.ndjson)
REPORTS := $(addprefix $(OUT)/report.,md csv png html)
# These go before any input changes, so that a failure leaves no report of the old results.
DERIVED := $(OUT)/stats.ndjson $(REPORTS)

.PHONY: all FORCE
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
