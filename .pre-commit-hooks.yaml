- id: earsmith
  name: earsmith validate
  description: Check the EARS specifications among the changed files.
  entry: earsmith validate --skip-non-specs
  language: golang
  files: (?i)\.(md|markdown|ears|mdx|txt|rst|adoc|asciidoc|sdoc|html?|ya?ml|csv|tsv|xlsx|docx|reqifz?|pdf)$
  require_serial: true

- id: earsmith-fix
  name: earsmith validate --fix
  description: Apply the safe fixes to the changed specifications, then check them.
  entry: earsmith validate --skip-non-specs --fix
  language: golang
  files: (?i)\.(md|markdown|ears|mdx|txt|rst|adoc|asciidoc|sdoc|html?|ya?ml)$
  require_serial: true

- id: earsmith-verify
  name: earsmith verify
  description: Check the requirements that the commit touches against the code.
  entry: earsmith verify --skip-non-specs --strict --changed-since HEAD
  language: golang
  pass_filenames: false
