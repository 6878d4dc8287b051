# yaml-language-server: $schema=../rule.schema.json
id: null-planned-from-state
signatures: [inconsistent-result]
cause: stale-computed
priority: 580
confidence: high
owner: provider

when:
  expected: null
  actual: value
  computed: true
  plan_modifiers: UseStateForUnknown
unless:
  operation: [create, replace]

headline: '{attribute} was planned as null from the old state, and the update filled it in'
explanation: >-
  Since framework 1.15.1, `UseStateForUnknown` also carries a null forward, even into a nested object that
  is new.
state: The update itself most likely went through.
workaround: >-
  Run `terraform plan`. It should be empty. If it says "tainted", do not apply: that would replace the object.

fixes:
  - sdk: framework
    text: >-
      Replace `UseStateForUnknown` on {attribute} with `UseNonNullStateForUnknown` (framework 1.17).
links:
  - title: hashicorp/terraform-plugin-framework#1197
    url: https://github.com/hashicorp/terraform-plugin-framework/issues/1197
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      ```go
      "rule_id": schema.StringAttribute{
          Computed: true,
          PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
      },
      ```

      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .rules[1].rule_id: was null, but now cty.StringVal("r-2").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .rules[1].rule_id: was null, but now cty.StringVal("r-2").
