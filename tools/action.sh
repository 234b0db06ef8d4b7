#!/usr/bin/env bash
# The last step of action.yml. Its inputs come as variables, so that none is ever read as a command.
set -euo pipefail

flags=(--format github)
[[ ${INPUT_STRICT:-} != true ]] || flags+=(--strict)

paths=()
while IFS= read -r path; do
  [[ -z $path ]] || paths+=("$path")
done <<<"${INPUT_PATHS:-}"

refuse() {
  echo "::error::$1"
  exit 2
}

if [[ -n ${INPUT_CHANGED_SINCE:-} ]]; then
  git rev-parse --verify --quiet --end-of-options "$INPUT_CHANGED_SINCE" >/dev/null ||
    refuse "changed-since names no revision of this clone; give actions/checkout fetch-depth: 0."
  # A mistyped path has no changes, so it would pass for ever.
  for path in ${paths[@]+"${paths[@]}"}; do
    [[ -e $path || -n $(git ls-files -- "$path") ]] || refuse "paths names $path, which does not exist."
  done
fi

# Both commands run, and the worse exit code is the step's.
verified=0
if [[ ${INPUT_VERIFY:-} == true ]]; then
  verify=("${flags[@]}")
  [[ -z ${INPUT_VERIFY_BASELINE:-} ]] || verify+=(--baseline "$INPUT_VERIFY_BASELINE")
  [[ -z ${INPUT_CHANGED_SINCE:-} ]] || verify+=("--changed-since=$INPUT_CHANGED_SINCE")
  for path in ${paths[@]+"${paths[@]}"}; do
    [[ $path == -* ]] && verify+=("./$path") || verify+=("$path")
  done
  while IFS= read -r path; do
    [[ -z $path ]] || verify+=("--in=$path")
  done <<<"${INPUT_CODE:-}"
  earsmith verify "${verify[@]}" || verified=$?
fi

[[ -z ${INPUT_BASELINE:-} ]] || flags+=(--baseline "$INPUT_BASELINE")
if [[ -n ${INPUT_CHANGED_SINCE:-} ]]; then
  changed=$(mktemp)
  trap 'rm -f "$changed"' EXIT
  git diff --name-only --relative --diff-filter=d -z --end-of-options "$INPUT_CHANGED_SINCE...HEAD" -- ${paths[@]+"${paths[@]}"} >"$changed"
  paths=()
  while IFS= read -r -d '' path; do paths+=("./$path"); done <"$changed"
  if ((${#paths[@]} == 0)); then
    echo "earsmith: no file has changed"
    exit "$verified"
  fi
  flags+=(--skip-non-specs)
fi

validated=0
earsmith validate "${flags[@]}" -- ${paths[@]+"${paths[@]}"} || validated=$?
exit $((validated > verified ? validated : verified))
