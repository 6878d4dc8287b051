# yaml-language-server: $schema=../rule.schema.json
id: removal-not-sent
signatures: [inconsistent-result, non-empty-plan]
cause: update-ignored
priority: 585
confidence: medium
owner: provider

when:
  - taken_out: true
    expected: [null, empty]
    actual: [value, hidden]
  - taken_out: true
    expected: null
    actual: zero
  # SDKv2 plans a number or a flag that is not set as 0 or false.
  - taken_out: true
    expected: zero
    actual: value
  - taken_out: true
    entries: added
  - taken_out: true
    reason: [element-appeared, object-present, sensitive]
  - taken_out: true
    reason: actual-set-element
    attribute_reasons: {none_of: [planned-set-element]}
unsafe_when:
  - recurs: false
  - forces_replacement: true
  - computed: true
    optional: false
possible_when:
  - {expected: [null, empty], actual: value}
  - {entries: added}

headline: taking {attribute} out of the configuration does not clear it
explanation: >-
  It still has a value, which is probably the old one and still in force. The provider does not send the removal, or the
  API ignores it.
other_cause:
  text: the API answers a removal with a default of its own
  check: see whether that value is the one that you had set.
avoid: Do not hide this with `ignore_changes`. If the old value must go, clear it in the service.

fix_kinds: [send-in-request, plan-logic]
fixes:
  - kind: send-in-request
    text: >-
      Have Update send the API's form of "none" when {attribute} is taken out, and check that nothing such as
      `omitempty` drops it. If the API cannot clear it, require replacement.
      Marking it Computed would only hide this.
    verified: {tool: Terraform 1.15.5, scenarios: [removal_not_sent]}
links:
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      I removed `memo` from my configuration.

      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .memo: was null, but now cty.StringVal("a").
  no_match:
    - |
      I removed `tier` from my configuration.

      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .memo: was null, but now cty.StringVal("a").
