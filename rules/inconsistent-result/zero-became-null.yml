# yaml-language-server: $schema=../rule.schema.json
id: zero-became-null
signatures: [inconsistent-result]
cause: null-vs-empty
priority: 630
confidence: high
owner: provider

when:
  difference: null-vs-empty
  expected: zero
unsafe_when:
  resource_lost_value: true

headline: '{attribute} was planned as {empty}, but the provider stored null'
explanation: The API or its client probably leaves {empty} out, and the provider takes that for "unset".
avoid: >-
  Do not remove the argument without checking the setting afterwards: the server's own value may stay in force.

fix_kinds:
  - when: {blank_defaults: true, computed: {none_of: [true]}}
    kinds: [add-default, keep-prior-value]
  - when: {left_unsent: true}
    kinds: [send-in-request]
  - when: {read_back: false, actual: {none_of: [value]}}
    kinds: [map-field]
  - kinds: [keep-prior-value, send-in-request, map-field]
fixes:
  - sdk: sdkv2
    text: >-
      Send {attribute} even when it is {empty}, which `d.GetOk` and `omitempty` both drop, and keep the planned
      value when the response leaves it out.
  - sdk: framework
    when: {sent_as_pointer: true}
    text: When the response leaves {attribute} out, keep the planned value.
  - sdk: framework
    when: {sent_as_pointer: false}
    text: >-
      When the response leaves {attribute} out, keep the planned value. Check that `omitempty`
      does not drop it from the request.
    code:
      bool: |
        if response.{go_field} != data.{go_field}.ValueBool() { // null reads as false
        	data.{go_field} = types.BoolValue(response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [false_to_null]}
links:
  - title: SigNoz/terraform-provider-signoz#153
    url: https://github.com/SigNoz/terraform-provider-signoz/issues/153
  - title: What Create may return
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/create#caveats

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .paused: was cty.False, but now null.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .paused: was cty.True, but now null.
