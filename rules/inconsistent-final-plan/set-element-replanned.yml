# yaml-language-server: $schema=../rule.schema.json
id: set-element-replanned
signatures: [inconsistent-final-plan]
cause: set-element-mismatch
priority: 760
confidence: medium
owner: provider

when:
  - reason: planned-set-element
    expected_shape: {none_of: [text, digest, time, number]}
  - reason: actual-set-element
    actual_shape: {none_of: [text, digest, time, number]}
unless:
  # Every member had a real value in the plan, so one of them came from something that changed.
  reason: planned-set-element
  members: {any_of: [value], none_of: [unknown, null, empty, zero, hidden]}
high_when:
  members: [unknown, null, empty]
possible_when:
  - {reason: planned-set-element, expected_shape: object}

headline: a set element in {attribute} changed between the plan and the apply
explanation:
  - when:
      members: [unknown, null, empty]
    text: >-
      Terraform plans again during apply, and every member of the element must stay the same. The likeliest
      to have changed: {suspects}.
  - >-
    Terraform plans again during apply, and set elements must match in every member. Here one may come from
    a resource that changed in the same run.
workaround:
  - when:
      dynamic_block: true
    text: Plan and apply again. To avoid it, give the `dynamic` block a `for_each` that is known at plan time.
  - text: >-
      Plan and apply again; the second run usually passes. If a separate resource can manage these entries, that avoids
      the set.
    verified: {tool: Terraform 1.15.5, scenarios: [set_element_unknown]}

fix_kinds: [keep-prior-value, normalize-response]
fixes:
  - sdk: sdkv2
    when:
      dynamic_block:
        none_of: [true]
    text: >-
      SDKv2 plans an unset string as null once and as `""` the next time, so give the element's optional strings
      an empty `Default`. This is not a race: a retry passes only because the inputs are known by then.
    code: |
      Optional: true,
      Default:  "", // on each optional string of the element
    verified: {tool: Terraform 1.15.5, scenarios: [set_element_unknown]}
  - sdk: sdkv2
    when:
      dynamic_block: true
    text: >-
      On old Terraform, a `Default` inside a `dynamic` block breaks the plan: drop it. On current
      releases, try an empty `Default` on the element's optional strings, which SDKv2 plans as null once and as
      `""` the next time.
  - sdk: framework
    text: Keep defaults and `UseStateForUnknown` off the members of a set element, so that both plans agree.
links:
  - title: hashicorp/terraform#28340
    url: https://github.com/hashicorp/terraform/issues/28340
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .disk: planned set element
      cty.ObjectVal(map[string]cty.Value{"name":cty.UnknownVal(cty.String),
      "size":cty.NullVal(cty.Number)}) does not correlate with any element in actual.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .ids: planned set element cty.StringVal("a")
      does not correlate with any element in actual.
