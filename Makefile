CLBIND := go tool clbind
PACKAGE := --manifest spec/opencl.api --out generated/cl

# The commit that `make review` compares with, and the release that `make propose` moves to.
BASE ?= origin/main
RELEASE ?= latest

.PHONY: generate headers tools test test-all lint vet check review propose api bench fuzz

# Gets the pinned headers and regenerates. With no way to get them it uses the manifest.
generate:
	@if $(CLBIND) headers; then go generate ./...; else \
		echo "The pinned headers cannot be had, so the package comes from the manifest." >&2; \
		$(CLBIND) generate $(PACKAGE); fi

headers:
	@$(CLBIND) headers

tools:
	@scripts/install-tools
	@$(CLBIND) headers || test "$$CI" != true

# GOGC speeds up the compiler, and is kept from the tests. Vetting is left to `make vet`.
GO_TEST := GOGC=400 go test -exec 'env -u GOGC' -vet=off -count=1 -timeout 90m ./...

# The quick suite covers every feature on one real driver, Debian's PoCL.
test:
	@scripts/install-tools quick
	@$(CLBIND) headers || test "$$CI" != true
	$(GO_TEST)

# The quick suite, and with it the other drivers and back ends, the emulators and the long sweeps.
test-all: tools
	CLBIND_TEST_ALL=1 $(GO_TEST)

# A cache shared between checkouts gives findings with the other's paths, which the exclusions miss.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
lint: tools
	.tools/bin/golangci-lint run
	CGO_ENABLED=0 .tools/bin/golangci-lint run ./templates/...
	.tools/bin/actionlint

vet:
	go vet ./...

# Fails unless the manifest and the package are just what the pinned, checksummed headers give,
# and the examples' bindings are just what their kernels give.
check: headers
	$(CLBIND) generate --check --strict
	$(CLBIND) kernels --check --strict

# Prints the changes since BASE as annotations, and appends them as Markdown to GitHub's step summary.
review:
	@$(CLBIND) diff '$(BASE)' spec/opencl.api --format github
	@$(CLBIND) diff '$(BASE)' spec/opencl.api --format markdown >>"$${GITHUB_STEP_SUMMARY:-/dev/stdout}"

# Opens a pull request that moves to RELEASE.
propose:
	@scripts/propose-update '$(RELEASE)'

# Adds the current exports to the lists that later releases must keep.
api:
	go test -count=1 ./test/promises -run TestExportsStay -args -record

bench:
	@scripts/install-tools bench
	@$(CLBIND) headers >&2
	@go run ./internal/bench

FUZZTIME ?= 5m
fuzz: tools
	@scripts/fuzz $(FUZZTIME)
