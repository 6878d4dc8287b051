# yaml-language-server: $schema=../rule.schema.json
id: order-diff
signatures: [non-empty-plan, import-mismatch]
cause: order-changed
priority: 800
confidence: medium
owner: provider

when:
  - difference: order
  - difference: unrelated
    path_end: [index, element-member]
    topics: order
  - difference: hidden
    actual_shape: collection
    topics: order
unsafe_when:
  collection: set
high_when:
  difference: order
  proven: true
possible_when:
  - {path_end: [index, element-member], difference: unrelated}

headline: '{attribute} comes back in another order'
explanation:
  - when:
      difference: [unrelated, hidden]
    text: Positions in the list change, as they do when the API returns a list in an order of its own.
  - >-
    The same values appear at other positions, and the provider treats their order as meaningful.
other_cause:
  text: the service holds other entries, and yours are not in force
  check: see whether the whole plan has the same values on both sides.
workaround:
  - when:
      signature: non-empty-plan
    text: If the order has no effect and the API's is stable, write the entries in that order.
    verified: {tool: Terraform 1.15.5, scenarios: [order_changed]}
avoid:
  - when:
      signature: non-empty-plan
    text: 'Do not count on `sort()`: the API may order them differently.'

fix_kinds: [list-to-set, keep-prior-value, normalize-response]
fixes:
  - when:
      signature: non-empty-plan
    text: >-
      If order carries no meaning, have Read arrange the response in the order of the prior state. A set would
      break references by index.
    code: |
      func keepOrder[T comparable](response, prior []T) {
      	slices.SortStableFunc(response, func(a, b T) int { return slices.Index(prior, a) - slices.Index(prior, b) })
      }
    verified: {tool: Terraform 1.15.5, scenarios: [order_changed]}
  - when:
      signature: import-mismatch
    text: >-
      In the test's configuration, write {attribute} as the import reads it. `ImportStateVerify` compares
      exactly, even where the provider forgives the difference.
links:
  - title: cloudflare/terraform-provider-cloudflare#2094
    url: https://github.com/cloudflare/terraform-provider-cloudflare/pull/2094
  - title: TypeSet
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-types#typeset

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ zones = [
                - "east",
                  "west",
                + "east",
              ]
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ zones = [
                - "east",
                  "west",
                + "north",
              ]
          }
