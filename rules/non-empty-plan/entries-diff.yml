# yaml-language-server: $schema=../rule.schema.json
id: entries-diff
signatures: [non-empty-plan]
cause: elements-changed
priority: 560
confidence: medium
owner: provider

when:
  - difference: elements
  - entries: added
    path_end: key
  - entries: added
    whole_block: true
    has_siblings: true
  - entries: added
    whole_block: true
    configured: true
    cut_off: false
unless:
  # The blocks that replace the removed ones may be in the rest.
  - whole_block: true
    cut_off: true
  - entries: [missing, added]
    detail: json-keys
  - entries: missing
    expected_shape: object

headline:
  - when:
      entries: added
    text: the service adds entries of its own to {attribute}
  - when:
      entries: missing
    text: some of your entries in {attribute} do not come back
  - the entries of {attribute} in the service differ from yours
explanation:
  - when:
      entries: added
    text: It holds entries that you did not configure, and each plan tries to remove them.
  - The service drops or replaces entries, or the provider does not send them all. Each plan tries to undo that.
other_cause:
  - when:
      entries: added
    text: another resource or an outside tool adds them
    check: apply, then plan at once. If they are already back, it is the service.
  - when:
      entries: added
    text: another resource or an outside tool adds them
    check: see in the service's audit log who added them.
workaround:
  - text: See which entries the service holds. If you want them all, list exactly those. They alone are then in force.
    verified: {tool: Terraform 1.15.5, scenarios: [elements_changed]}
avoid: >-
  Do not hide this with `ignore_changes` before checking: the object itself may be wrong.

fix_kinds: [normalize-response, map-field, keep-prior-value, add-computed]
fixes:
  - text: Check that every entry is sent, and have Read leave out the entries that the service owns.
    code:
      map: |
        func dropServiceKeys[V any](response map[string]V, prefix string) {
        	maps.DeleteFunc(response, func(key string, _ V) bool { return strings.HasPrefix(key, prefix) })
        }
    verified: {tool: Terraform 1.15.5, scenarios: [elements_changed]}
links:
  - title: hashicorp/terraform-provider-google#14380
    url: https://github.com/hashicorp/terraform-provider-google/issues/14380

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ members = [
                  "ops",
                - "owner",
              ]
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - members = "owner" -> null
          }
