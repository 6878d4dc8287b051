# yaml-language-server: $schema=../rule.schema.json
id: external-controller
signatures: [non-empty-plan]
cause: external-controller
priority: 830
confidence: medium
owner: unknown
grouping: related

when:
  - foreign_key: true
    attribute:
      matches: (^|\.)(tags|tags_all|labels|annotations)$
    in_test: false
    entries: added
  - topics: outside-writer
    entries: added
  - topics: outside-writer
    difference: unrelated
  - difference: unrelated
    attribute:
      matches: (desired|node|instance|replica)_(count|capacity|size)$|replicas$
    prose:
      matches: (?i)auto.?scal
unsafe_when:
  taken_out: true
possible_when:
  - {entries: added}
  - {difference: unrelated, forces_replacement: false}

headline: something outside Terraform changes {attribute}, and each plan undoes that
explanation:
  - when:
      path_end: key
    text: >-
      Policies, operators and other tools often add keys like these. If one did, the provider works as it should.
  - Your report names another writer. If that is the source, the provider works as it should.
other_cause:
  - when:
      entries: added
    text: the service adds this by itself
    check: apply, then plan at once. If the diff is already back, it is the service.
  - text: your value never takes effect
    check: apply, then plan at once. If the diff is already back, your value is not in force.
  - text: the service sets this by itself, and your value is not in force
    check: see in the service's audit log who changes it.
workaround:
  - when:
      path_end: key
    text: >-
      If the other writer should own them, list those keys alone in `ignore_changes`, or in the provider's setting
      for ignored tags. Terraform then no longer enforces them.
  - If the other writer should own it, add {attribute} to `ignore_changes`. Terraform then no longer enforces it.
workaround_in_use_when:
  ignored: true
links:
  - title: The lifecycle block
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle

examples:
  match:
    - |
      Another tool adds this label, and every plan removes it:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ labels = {
                - "scanned" = "yes" -> null
              }
          }
  no_match:
    - |
      Another tool adds labels too, and every plan shows this:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ labels = {
                + "team" = "core"
              }
          }
