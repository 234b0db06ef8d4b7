name: earsmith
description: Check EARS specifications, and show the findings on the pull request's lines.
branding: {icon: check-square, color: blue}
inputs:
  paths:
    description: Files and folders to check, one a line. By default, all specifications in the repository.
    default: ""
  changed-since:
    description: Check only the files changed since this git revision, which must have been fetched. Those that are no specification are skipped.
    default: ""
  strict:
    description: Fail on warnings too.
    default: "false"
  baseline:
    description: A file of accepted findings.
    default: ""
  verify:
    description: Also check the specifications against the code. With changed-since, only the requirements that the change touches.
    default: "false"
  code:
    description: With verify, the files and folders of code, one a line. By default, the whole repository.
    default: ""
  verify-baseline:
    description: A file of accepted findings of verify.
    default: ""
runs:
  using: composite
  steps:
    # The runner's own Go fetches the version that go.mod asks for, so the job's PATH and Go stay as they are.
    - name: Build earsmith
      shell: bash
      run: |
        for cached in "$RUNNER_TOOL_CACHE"/go/*/*/bin; do PATH="$PATH:$cached"; done
        command -v go >/dev/null || { echo "::error::This runner has no Go; put actions/setup-go before earsmith."; exit 2; }
        GOTOOLCHAIN=auto GOFLAGS= CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/earsmith-bin/" ./cmd/earsmith
    - name: Validate
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_CHANGED_SINCE: ${{ inputs.changed-since }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_VERIFY: ${{ inputs.verify }}
        INPUT_CODE: ${{ inputs.code }}
        INPUT_VERIFY_BASELINE: ${{ inputs.verify-baseline }}
      run: PATH="$RUNNER_TEMP/earsmith-bin:$PATH" bash "$GITHUB_ACTION_PATH/tools/action.sh"
