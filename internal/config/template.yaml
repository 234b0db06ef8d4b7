# Settings for earsmith. They hold for this folder and all below it; paths start here.
# Remove the "# " before a setting to use it. "earsmith explain" lists the rules.
version: 1

## The house style. By default each file is held to that of its layout.
# profile: plain

## More rules: incose (pedantic wording) and coverage (faults that nothing handles).
# presets: [incose]

## A severity for any rule: off, info, warning or error.
# rules:
#   vague-term: error
#   passive-voice: off

## The encoding of text files that are not UTF-8. To name it for some files only, put it in an override.
# encoding: windows-1252

## Which files a folder walk looks at.
# include: ["docs/**", ".kiro/**"]
# exclude: ["docs/drafts"]

## Files that may refer to each other, and must not contradict each other.
# sets:
#   product: ["docs/specs/*.md"]

## The accepted names of systems.
# systems: [washer, door lock]

## For the canonical layout: IDs other than FR-1 and NFR-1, and the sections that it demands.
# id-pattern: 'REQ-\d+'
# required-sections: [Context, Problem Statement, Functional Requirements]

## Terms that are exact in your field, and terms that you have banned, with what to write instead.
# terms:
#   allowed: [fast charge, PostgreSQL]
#   forbidden:
#     whitelist: allowlist

## Your own words for the search for conflicts and duplicates.
# consistency:
#   synonyms: [[purge, delete]]
#   opposites: [[arm, disarm]]
#   exclusive-states: [[washing, rinsing, spinning]]

## Other settings for some paths.
# overrides:
#   - paths: ["legacy/**"]
#     rules:
#       compound-response: off
