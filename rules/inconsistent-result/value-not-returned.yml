# yaml-language-server: $schema=../rule.schema.json
id: value-not-returned
signatures: [inconsistent-result]
cause: value-not-returned
priority: 520
confidence: medium
owner: provider

when:
  - difference: presence
    expected: [value, zero]
  - expected: [zero, empty, hidden]
    actual: null
  - reason: [block-count-changed, block-set-length-changed]
    actual: zero
  - reason: object-absent
    path_end: {none_of: [root]}
high_when:
  expected: value
  actual: null
  configured: {none_of: [false]}
  attribute: {none_of: [id]}

headline: '{attribute} was planned, but did not come back'
explanation:
  - when:
      sent: false
    text: The provider's source does not send it, so it was never saved.
  - when:
      read_back: false
    text: The provider's source does not read it back from the API.
  - when:
      read_back: true
    text: The provider stored none. It may never have been saved.
  - It was never saved, or is not returned, or is not read.
workaround:
  - when:
      expected: {none_of: [hidden]}
      configured: {none_of: [false]}
      required: {none_of: [true]}
    text: >-
      If you can do without it, remove the argument. The service's default or its old value then applies, so do not if
      it protects anything.
    verified: {tool: Terraform 1.15.5, scenarios: [value_not_returned]}
workaround_in_use_when:
  # Without a default, the pasted block may be from before the change that failed.
  configured: false
  has_default: true
avoid: 'Do not assume that this is harmless: check that it took effect.'

fix_kinds:
  - when: {left_unsent: true}
    kinds: [send-in-request]
  - when: {read_back: false, actual: {none_of: [value]}}
    kinds: [map-field]
  - when: {default_overruled: true}
    kinds: [remove-default]
  - when: {planned_by_code: true}
    kinds: [keep-prior-value, plan-logic]
  - kinds: [keep-prior-value, send-in-request, map-field]
fixes:
  - sdk: sdkv2
    text: >-
      Check that {attribute} is sent and set. If the API never returns it, leave the planned value in state.
      `Sensitive` would only hide the difference.
    code:
      string: |
        if response.{go_field} != "" {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [value_not_returned]}
  - sdk: framework
    text: >-
      Check that {attribute} is sent and mapped back. If the API never returns it, keep the planned value, or
      consider `WriteOnly`. `Sensitive` would only hide the difference.
    code:
      string: |
        if response.{go_field} != "" {
        	data.{go_field} = types.StringValue(response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [value_not_returned]}
  - kind: send-in-request
    when:
      sent: false
    text: The source does not send {attribute}. Send it, or require replacement if the API cannot change it.
  - kind: send-in-request
    when:
      sent: {none_of: [true, false]}
      sent_on_update: false
      operation: {none_of: [create, replace]}
    text: >-
      The source's update does not send {attribute}. If it was an update that failed, send it, or require replacement.
  - kind: map-field
    when:
      read_back: false
    text: The source does not read {attribute} back. If the API returns it, map it to state with the other attributes.
links:
  - title: hashicorp/terraform-provider-aws#39548
    url: https://github.com/hashicorp/terraform-provider-aws/issues/39548
  - title: Write-only arguments
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/write-only-arguments

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .key_id: was cty.StringVal("k-1"), but now null.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .key_id: was cty.StringVal(""), but now null.
