version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - nilerr
    - nolintlint
    - revive
    - unparam
    - usestdlibvars
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: disable
    presets:
      - std-error-handling
    rules:
      # Deprecated names are part of the package, so the tests use them.
      - path: _test\.go
        text: "SA1019"
      # Constants keep their C spelling.
      - path: ^(generated|templates)/
        text: "var-naming: don't use (ALL_CAPS|underscores)"
      # Most of the runtime has its callers only in generated/, where it is checked too.
      - path: ^templates/
        linters: [unused, unparam]
      # The stand-ins mirror generated declarations, which have the docs.
      - path: ^templates/internal/cl/standin\.go
        text: "exported:"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
