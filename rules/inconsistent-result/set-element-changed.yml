# yaml-language-server: $schema=../rule.schema.json
id: set-element-changed
signatures: [inconsistent-result]
cause: set-element-mismatch
priority: 530
confidence: medium
owner: provider

when:
  reason: [planned-set-element, actual-set-element]
high_when:
  expected_shape: {none_of: [text, digest, time, number]}

headline: a set element in {attribute} came back changed
explanation:
  - when:
      members: [null, empty]
    text: >-
      Terraform prints only the planned side. The members likeliest to have changed: {suspects}.
  - >-
    Terraform prints only the planned side, so compare it with what the service shows: it may be written differently
    or missing.
workaround:
  - when:
      members: [null, empty]
    text: >-
      Set those members explicitly, to what the service shows, if you want that. Terraform then enforces those values.
    verified: {tool: Terraform 1.15.5, scenarios: [set_member_changed]}
  - text: If the service only spells it differently, use that spelling. The object then keeps it.

fix_kinds:
  - when: {reason: element-appeared}
    kinds: [normalize-response, keep-prior-value]
  - when: {reason: planned-set-element, planned_by_code: true}
    kinds: [keep-prior-value, plan-logic]
  - when: {left_unsent: true}
    kinds: [send-in-request]
  - kinds: [keep-prior-value, normalize-response, add-computed]
fixes:
  - text: >-
      Compare the stored element with the planned one, member by member. Keep null and empty as they were
      planned, and mark members that the API fills as `Computed`.
    code: |
      Optional: true,
      Computed: true, // on each member that the API fills
    verified: {tool: Terraform 1.15.5, scenarios: [set_member_changed]}
links:
  - title: hashicorp/terraform#28340
    url: https://github.com/hashicorp/terraform/issues/28340
  - title: What Create may return
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/create#caveats

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .rule: planned set element cty.ObjectVal(map[string]cty.Value{"port":cty.NumberIntVal(22),
      "note":cty.NullVal(cty.String)}) does not correlate with any element in actual.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .rule: block count changed from 1 to 2.
