# yaml-language-server: $schema=../rule.schema.json
id: counter-planned-from-state
signatures: [inconsistent-result]
cause: stale-computed
priority: 600
confidence: medium
owner: provider

when:
  attribute:
    matches: (?i)(version|revision|generation|serial|sequence)(_?(id|number))?$
  step: [up-by-one, up]
  difference: unrelated
unless:
  - operation: [create, replace]
  - configured: true
  - computed: false
high_when:
  - step: up-by-one
    expected_shape: number
  # As a string, `engine_version` and the like are more often a release that the user chose.
  - step: up-by-one
    attribute:
      matches: (?i)(^|\.)(resource_?)?version$|revision|generation|serial|sequence
  - plan_modifiers: UseStateForUnknown

headline: '{attribute} was planned from the old state, but it changes on every update'
explanation:
  - when:
      plan_modifiers: UseStateForUnknown
    text: >-
      The number came back higher than planned, because `UseStateForUnknown` put the old one in the plan.
  - The number came back higher than planned.
state: The update itself most likely went through.
workaround:
  - text: >-
      Run `terraform plan`. It should be empty. If it says "tainted", do not apply: that would replace the
      object.
    verified: {tool: Terraform 1.15.5, scenarios: [stale_counter]}
avoid:
  - when:
      plan_modifiers: UseStateForUnknown
    text: Do not keep `UseStateForUnknown` on this attribute.

fixes:
  - sdk: sdkv2
    text: In `CustomizeDiff`, plan {attribute} as unknown whenever anything else changes.
    code: |
      thing.CustomizeDiff = customdiff.ComputedIf(output, func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
      	return len(d.GetChangedKeysPrefix("")) > 0
      })
    verified: {tool: Terraform 1.15.5, scenarios: [stale_counter]}
  - sdk: framework
    text: >-
      Remove `UseStateForUnknown` from {attribute}: it promises that the value will not change. If plans then
      turn noisy, cure the difference that triggers them.
    code: |
      Computed: true, // and no UseStateForUnknown
    verified: {tool: Terraform 1.15.5, scenarios: [stale_counter]}
links:
  - title: hashicorp/terraform-plugin-framework#1197
    url: https://github.com/hashicorp/terraform-plugin-framework/issues/1197
  - title: siderolabs/terraform-provider-talos#359
    url: https://github.com/siderolabs/terraform-provider-talos/pull/359
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .version: was cty.NumberIntVal(3), but now cty.NumberIntVal(4).
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .replicas: was cty.NumberIntVal(3), but now cty.NumberIntVal(4).
    - |
      ```hcl
      resource "example_thing" "main" {
        version = 3
      }
      ```

      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .version: was cty.NumberIntVal(3), but now cty.NumberIntVal(4).
