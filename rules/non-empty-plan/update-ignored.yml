# yaml-language-server: $schema=../rule.schema.json
id: update-ignored
signatures: [non-empty-plan]
cause: update-ignored
priority: 555
confidence: medium
owner: provider

when:
  - difference: unrelated
    actual: value
    forces_replacement: false
    in_test: false
    topics: edit
  - topics: remote-unchanged
    difference: [unrelated, presence]
    forces_replacement: false
unless:
  - configured: false
    difference: unrelated
  - recurs: false
    topics: edit
high_when:
  sent_on_update: false
  has_default: false
  expected: value
possible_when:
  - {difference: [unrelated, presence], forces_replacement: false, configured: {none_of: [false]}}

headline: the update of {attribute} never reaches the object
explanation:
  - when:
      sent_on_update: false
    text: The same real change is planned again, and the update in the provider's source does not send it.
  - >-
    The same real change is planned again, so your value is probably not in force. The provider does not send it, or
    the API ignores it.
other_cause:
  - when:
      topics: {none_of: [remote-unchanged]}
      expected: null
      required: {none_of: [true]}
    text: the API fills in {attribute} whenever it is not set
    check: create a new resource without it, and plan at once. If the diff is there, it is the API.
  - when:
      topics: {none_of: [remote-unchanged]}
    text: the update works, and the provider reads back something else
    check: look at the setting in the service.
avoid: >-
  Do not copy the stored value or use `ignore_changes` just to quiet the plan: the setting would stay wrong.

fix_kinds: [send-in-request, plan-logic]
fixes:
  - text: >-
      Check that Update sends {attribute}; `omitempty`, or SDKv2's `d.GetOk`, would drop `false` and `0`. If the API
      cannot change it, require replacement.
    verified: {tool: Terraform 1.15.5, scenarios: [update_ignored]}
links:
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      I changed the tier. Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ tier = "basic" -> "gold"
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ tier = "Gold" -> "gold"
          }
