version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gochecknoinits
    - gocognit
    - gocritic
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    errcheck:
      # Output goes through buffered writers, whose Flush reports the first error.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln, (*bufio.Writer).WriteString, (*bufio.Writer).WriteByte, (*bufio.Writer).WriteRune, (*bufio.Writer).Write]
    # A package imports from its own layer or an earlier one; docs/architecture.md lists the layers.
    depguard:
      rules:
        text:
          files: ["**/internal/arena/**", "**/internal/source/**", "**/internal/diag/**", "**/internal/escape/**", "**/internal/outline/**", "**/internal/english/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/earsmith/earsmith/internal, desc: that package is in a later layer}
          allow:
            - github.com/earsmith/earsmith/internal/arena
            - github.com/earsmith/earsmith/internal/source
            - github.com/earsmith/earsmith/internal/diag
            - github.com/earsmith/earsmith/internal/escape
            - github.com/earsmith/earsmith/internal/outline
            - github.com/earsmith/earsmith/internal/english
        notation:
          files: ["**/internal/syntax/**", "**/internal/meaning/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/earsmith/earsmith/internal, desc: that package is in a later layer}
          allow:
            - github.com/earsmith/earsmith/internal/arena
            - github.com/earsmith/earsmith/internal/source
            - github.com/earsmith/earsmith/internal/diag
            - github.com/earsmith/earsmith/internal/escape
            - github.com/earsmith/earsmith/internal/outline
            - github.com/earsmith/earsmith/internal/english
            - github.com/earsmith/earsmith/internal/syntax
            - github.com/earsmith/earsmith/internal/meaning
        model:
          files: ["**/internal/spec/**", "**/internal/profile/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/earsmith/earsmith/internal, desc: that package is in a later layer}
          allow:
            - github.com/earsmith/earsmith/internal/arena
            - github.com/earsmith/earsmith/internal/source
            - github.com/earsmith/earsmith/internal/diag
            - github.com/earsmith/earsmith/internal/escape
            - github.com/earsmith/earsmith/internal/outline
            - github.com/earsmith/earsmith/internal/english
            - github.com/earsmith/earsmith/internal/syntax
            - github.com/earsmith/earsmith/internal/meaning
            - github.com/earsmith/earsmith/internal/spec
            - github.com/earsmith/earsmith/internal/profile
        formats:
          files: ["**/internal/format/**", "**/internal/layout/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/earsmith/earsmith/internal, desc: that package is in a later layer}
          allow:
            - github.com/earsmith/earsmith/internal/arena
            - github.com/earsmith/earsmith/internal/source
            - github.com/earsmith/earsmith/internal/diag
            - github.com/earsmith/earsmith/internal/escape
            - github.com/earsmith/earsmith/internal/outline
            - github.com/earsmith/earsmith/internal/english
            - github.com/earsmith/earsmith/internal/syntax
            - github.com/earsmith/earsmith/internal/meaning
            - github.com/earsmith/earsmith/internal/spec
            - github.com/earsmith/earsmith/internal/profile
            - github.com/earsmith/earsmith/internal/format
            - github.com/earsmith/earsmith/internal/layout
        work:
          files: ["**/internal/lint/**", "**/internal/rules/**", "**/internal/conflict/**", "**/internal/rewrite/**", "**/internal/convert/**", "**/internal/author/**", "**/internal/draft/**", "**/internal/codescan/**", "**/internal/trace/**", "**/internal/cases/**", "**/internal/verify/**", "**/internal/llm/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/earsmith/earsmith/internal/report, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/manual, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/workspace, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/config, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/baseline, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/engine, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/cli, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/tui, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/lsp, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/mcp, desc: that package is in a later layer}
        output:
          files: ["**/internal/report/**", "**/internal/manual/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/earsmith/earsmith/internal/workspace, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/config, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/baseline, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/engine, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/cli, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/tui, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/lsp, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/mcp, desc: that package is in a later layer}
        engine:
          files: ["**/internal/workspace/**", "**/internal/config/**", "**/internal/baseline/**", "**/internal/engine/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/earsmith/earsmith/internal/cli, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/tui, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/lsp, desc: that package is in a later layer}
            - {pkg: github.com/earsmith/earsmith/internal/mcp, desc: that package is in a later layer}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
