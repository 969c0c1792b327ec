version: "2"
run:
  relative-path-mode: gomod
  timeout: 10m
linters:
  default: standard
  enable:
    - misspell
    - unconvert
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
