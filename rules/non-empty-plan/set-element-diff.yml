# yaml-language-server: $schema=../rule.schema.json
id: set-element-diff
signatures: [non-empty-plan]
cause: set-element-mismatch
priority: 420
confidence: medium
owner: provider

when:
  difference: hidden
  expected_shape: object
  actual_shape: object
  cut_off: false

headline: a set element in {attribute} differs in a member that the plan hides
explanation: >-
  The same block is removed and added again. Usually one of its members is null on one side, and empty or
  filled in by the API on the other.
ask: >-
  In `terraform show -json` of a saved plan, which member differs between `before` and `after`? Its name is
  enough.

fix_kinds: [normalize-response, map-field, keep-prior-value, add-computed]
fixes:
  - sdk: sdkv2
    text: >-
      Have Read store unset members as they were configured, and leave Computed members out of the hash function
      of the set.
  - sdk: framework
    text: Have Read keep null and empty members as the prior state has them.
links:
  - title: hashicorp/terraform#28340
    url: https://github.com/hashicorp/terraform/issues/28340
  - title: TypeSet
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-types#typeset

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - rule {
                - port = 22 -> null
              }
            + rule {
                + port = 22
              }
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - rule {
                - port = 22 -> null
              }
            + rule {
                + port = 23
              }
          }
