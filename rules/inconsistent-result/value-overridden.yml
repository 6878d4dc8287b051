# yaml-language-server: $schema=../rule.schema.json
id: value-overridden
signatures: [inconsistent-result]
cause: value-overridden
priority: 500
confidence: medium
owner: provider

when:
  difference: [unrelated, presence]
high_when:
  sent: false
  configured: true
unsafe_when:
  # The reporter set nothing that could have failed to take effect.
  expected: zero
  actual: value
  configured: false
  resized: false
  required: {none_of: [true]}

headline:
  - when:
      configured: true
    text: the value that you set for {attribute} did not take effect
  - the value planned for {attribute} did not take effect
explanation:
  - when:
      sent: false
    text: The provider's source does not send this one.
  - when:
      answer_ignored: true
    text: The provider's own code stores another value, and does not take it from the API's answer.
  - when:
      sent: true
    text: The API may have overruled your value.
  - The provider may not have sent your value, or the API may have overruled it.
other_cause:
  - when:
      - {configured: true, sent: {none_of: [false]}, answer_ignored: false}
      - {computed: false, sent: {none_of: [false]}, answer_ignored: false}
      - {planned_from_state: false, sent: {none_of: [false]}, answer_ignored: false}
      - {operation: [create, replace], sent: {none_of: [false]}, answer_ignored: false}
    text: it did take effect, and the provider read the object too early
    check: look at the setting in the service.
  - when:
      configured: false
      computed: {none_of: [false]}
      planned_from_state: {none_of: [false]}
      operation: {none_of: [create, replace]}
    text: the provider planned its old value, and the update changed it
    check: see whether creating a new resource fails too. If not, it is the old value.
  - when:
      configured: {none_of: [true, false]}
      computed: {none_of: [false]}
      planned_from_state: {none_of: [false]}
      operation: {none_of: [create, replace]}
    text: you do not set {attribute}, and the provider planned its old value
    check: see whether your configuration sets it. If so, your value may not be in force.
avoid: >-
  Do not copy the returned value or ignore the change: the setting may be wrong.

fix_kinds:
  - when: {left_unsent: true}
    kinds: [send-in-request]
  - when: {default_overruled: true}
    kinds: [remove-default]
  - when: {planned_from_state: true}
    kinds: [remove-use-state-for-unknown, plan-logic]
  - when: {planned_by_code: true}
    kinds: [keep-prior-value, plan-logic]
  - kinds: [keep-prior-value, send-in-request, normalize-response]
fixes:
  - when:
      sent: {none_of: [false]}
      expected: [zero, empty]
      sent_as_pointer: false
    text: >-
      Check that the request carries {attribute}; `omitempty` drops `false`, `0` and empty values. Then fill state from
      a read made after the write has taken effect.
  - when:
      - {sent: {none_of: [false]}, expected: {none_of: [zero, empty]}}
      - {sent: true, sent_as_pointer: true}
    text: >-
      Check that the request carries {attribute}. Then fill state from a read made after the write has taken effect.
    verified: {tool: Terraform 1.15.5, scenarios: [value_overridden]}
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
  - kind: remove-default
    when:
      planned_as_default: true
      configured: {none_of: [true]}
      read_back: true
    text: >-
      The planned value is the schema's default. If the configuration leaves {attribute} out, remove that default and
      let the attribute be `Computed`, so that the API chooses.
links:
  - title: kenzo0107/terraform-provider-sendgrid#68
    url: https://github.com/kenzo0107/terraform-provider-sendgrid/issues/68
  - title: What Create may return
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/create#caveats

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .enabled: was cty.True, but now cty.False.
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .tier: was cty.StringVal("gold"), but now cty.StringVal("basic").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .tier: was cty.StringVal("gold"), but now cty.StringVal("Gold").
