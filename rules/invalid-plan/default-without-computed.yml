# yaml-language-server: $schema=../rule.schema.json
id: default-without-computed
signatures: [invalid-plan]
cause: not-computed
priority: 600
confidence: medium
owner: provider

when:
  - reason: not-computed
  - reason: config-mismatch
    expected: null
    actual: {none_of: [null]}
# An old Terraform gives the same error, for several attributes at once.
high_when: &is_not_terraforms_fault
  - terraform_version: {at_least: '1.2'}
  - error_count: {below: 2}
  - in_test: true

headline: the provider plans a value for {attribute}, which only the configuration may set
explanation:
  - when:
      terraform_version: {at_least: '0.15', below: '1.2'}
    text: >-
      A default fills it in, but the schema does not mark it Computed. Terraform before 1.2 also rejects some valid
      plans in this way, so try a newer Terraform first.
  - when: *is_not_terraforms_fault
    text: The plan has a value for it, but the schema does not mark it Computed.
  - >-
    The schema does not mark it Computed. Terraform before 1.2 also rejects some valid plans in this way, so if yours
    is that old, upgrade it first.
workaround:
  - text: Set {attribute} explicitly, to the planned value in the error, if you want it. That value is then sent.
    verified: {tool: Terraform 1.15.5, scenarios: [not_computed]}

fix_kinds: [add-computed, remove-default, plan-logic]
fixes:
  - sdk: framework
    kind: add-computed
    text: Mark {attribute} `Computed` as well as `Optional`; a default or a modifier that fills it needs that.
    code: |
      Optional: true,
      Computed: true,
    verified: {tool: Terraform 1.15.5, scenarios: [not_computed]}
links:
  - title: hashicorp/terraform-plugin-framework#282
    url: https://github.com/hashicorp/terraform-plugin-framework/issues/282
  - title: Framework defaults
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/default

examples:
  match:
    - |
      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.paused: planned value cty.False
      for a non-computed attribute.
  no_match:
    - |
      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.tier: planned value
      cty.StringVal("a") does not match config value cty.StringVal("b").
