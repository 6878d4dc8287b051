# yaml-language-server: $schema=../rule.schema.json
id: null-planned-from-state
signatures: [inconsistent-result]
cause: stale-computed
priority: 580
confidence: medium
owner: provider
in_force: true
reassures: true

when:
  difference: presence
  expected: null
  computed: true
high_when:
  plan_modifiers: UseStateForUnknown
  copies_null: {none_of: [false]}

headline: '{attribute} is Computed, but was planned as null rather than unknown'
explanation:
  - when:
      plan_modifiers: UseStateForUnknown
      copies_null: {none_of: [false]}
    text: >-
      Since framework 1.15.1, `UseStateForUnknown` also carries a null forward, even into a nested object
      that is new.
  - >-
    A plan modifier or a default, on it or on a parent, put null in the plan. The API then filled it in.
workaround: >-
  Run `terraform plan`. It should be empty. If it says "tainted", do not apply: that would replace the object.

fix_kinds:
  - when: {copies_null: false}
    kinds: [plan-logic]
  - kinds: [use-non-null-state, remove-use-state-for-unknown, plan-logic]
fixes:
  - sdk: framework
    kind: use-non-null-state
    when:
      copies_null: {none_of: [false]}
    text: >-
      Leave {attribute} unknown in the plan while it has no value. `UseNonNullStateForUnknown` (framework
      1.17) does that, in place of `UseStateForUnknown`.
  - sdk: framework
    kind: plan-logic
    when:
      - keeps_state: false
      - copies_null: false
    text: Find the plan modifier, default or `ModifyPlan` code that plans {attribute} as null, and leave it unknown there.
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
