# yaml-language-server: $schema=../rule.schema.json
id: sensitive-value-changed
signatures: [inconsistent-result]
cause: sensitive-mismatch
priority: 880
confidence: high
owner: provider

when:
  reason: sensitive
unsafe_when:
  taken_out: true

headline: '{attribute} came back different, and Terraform hides how because it is sensitive'
explanation: >-
  It may have been reformatted, defaulted or dropped. One sensitive part is enough to hide a whole block.
workaround:
  - text: >-
      `ignore_changes` on it sometimes helps with updates, but then a new secret is no longer sent.
    verified: {tool: Terraform 1.15.5, scenarios: [sensitive_mismatch]}
workaround_in_use_when:
  ignored: true
avoid: >-
  Do not post the value or a debug log, and do not try `nonsensitive()`.

fix_kinds:
  - when: {keeps_state: true, schema_type: {none_of: [string]}}
    kinds: [use-non-null-state, keep-prior-value, remove-use-state-for-unknown]
  - when: {computed: true, optional: false}
    kinds: [remove-use-state-for-unknown, plan-logic]
  - when: {has_custom_type: true}
    kinds: [keep-prior-value, custom-type]
  - kinds: [keep-prior-value, map-field]
fixes:
  - text: >-
      Reproduce with a dummy value, and compare what was planned with what Create or Update stores. If the API
      masks or omits it, keep the planned value.
    verified: {tool: Terraform 1.15.5, scenarios: [sensitive_mismatch]}
links:
  - title: ClickHouse/terraform-provider-clickhouse#440
    url: https://github.com/ClickHouse/terraform-provider-clickhouse/pull/440
  - title: Write-only arguments
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/write-only-arguments

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .password: inconsistent values for sensitive attribute.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .password: was cty.StringVal("a"), but now cty.StringVal("b").
