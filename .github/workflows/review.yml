name: Review

on: pull_request

permissions:
  contents: read

jobs:
  headers:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # the first parent of the merge commit is the base
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Check the package against the pinned headers
        run: make check
      - name: Show what changed in the API
        if: ${{ !cancelled() }}
        run: make review BASE=HEAD^
