# yaml-language-server: $schema=../rule.schema.json
id: config-overridden
signatures: [invalid-plan]
cause: config-overridden
priority: 500
confidence: medium
owner: provider

when:
  reason: {none_of: [unstated, malformed]}
high_when:
  reason: config-mismatch
  expected: [value, zero, empty, unknown]

headline: the provider replaced the configured value of {attribute} while planning
explanation: >-
  Terraform accepts only the configured value, or the prior one.
workaround:
  - when:
      expected: unknown
    text: Make the value known at plan time, for example by applying its source first.
  - when:
      expected: [value, zero, empty]
      actual: [value, zero, empty]
      reason: config-mismatch
    text: If the planned value in the error suits you, configure exactly that. It is then sent in place of yours.
    verified: {tool: Terraform 1.15.5, scenarios: [config_overridden]}

fix_kinds: [plan-logic, custom-type]
fixes:
  - sdk: framework
    text: >-
      In plan modifiers and `ModifyPlan`, change {attribute} only when its configured value is null; an unknown
      one counts as set. Use semantic equality to forgive other spellings.
    code: |
      if !req.ConfigValue.IsNull() { // configured, or not yet known
      	return
      }
    verified: {tool: Terraform 1.15.5, scenarios: [config_overridden]}
links:
  - title: buildkite/terraform-provider-buildkite#507
    url: https://github.com/buildkite/terraform-provider-buildkite/issues/507
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.tier: planned value
      cty.StringVal("a") does not match config value cty.StringVal("b").
  no_match:
    - |
      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.paused: planned value cty.False
      for a non-computed attribute.
