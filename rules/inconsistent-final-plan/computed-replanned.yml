# yaml-language-server: $schema=../rule.schema.json
id: computed-replanned
signatures: [inconsistent-final-plan]
cause: stale-computed
priority: 600
confidence: medium
owner: provider
reassures: true

when:
  - computed: true
    optional: false
  - computed: true
    plan_modifiers: UseStateForUnknown
  - configured: false
    reason: value-changed
    expected: {none_of: [hidden, null]}
    actual: {none_of: [unknown]}
  - attribute:
      matches: (?i)(^|[._])(etag|revision|generation|fingerprint|checksum|(last_?)?(updated?|modified|changed|edited)(_?(at|on|by|time|date|timestamp|date_?time))?|(date|time)_?(updated|modified))$
    has_upstream: false
  - attribute:
      matches: (^|[._])(output|outputs|parsed|rendered|computed|metadata|status)([._]|$)
    has_upstream: false
    provider: {none_of: [null, random, local, terraform]}
  - actual: unknown
    attribute:
      matches: (?i)(version|revision|generation|serial|sequence)(_?(id|number))?$
  - awaiting_input: true
    difference: unrelated
    provider: {none_of: [null, random, local, terraform]}
unsafe_when:
  - configured: true
  - computed: false
  - has_default: true
high_when:
  - computed: true
    optional: false
  - computed: true
    plan_modifiers: UseStateForUnknown
possible_when:
  - {reason: value-changed}

headline: '{attribute} was planned from the old state, then changed once the inputs were known'
explanation: >-
  The provider works this value out itself. While an input was unknown, it kept the old value instead of planning
  "known after apply".
workaround:
  - text: Plan and apply again; the second run usually passes.
    verified: {tool: Terraform 1.15.5, scenarios: [stale_while_unknown]}

fix_kinds:
  - when: {planned_by_code: true, keeps_state: {none_of: [true]}}
    kinds: [plan-logic]
  - kinds: [remove-use-state-for-unknown, plan-logic]
fixes:
  - sdk: sdkv2
    text: >-
      In `CustomizeDiff`, call `SetNewComputed` on {attribute} when an input has changed or is not yet known.
    code: |
      if d.HasChange(input) || !d.NewValueKnown(input) { // input: the argument that it is derived from
      	return d.SetNewComputed("{go_key}")
      }
    verified: {tool: Terraform 1.15.5, scenarios: [stale_while_unknown]}
  - sdk: framework
    when:
      keeps_state: {none_of: [false]}
    text: >-
      Plan {attribute} as unknown when an input has changed or is unknown. Do not use `UseStateForUnknown` on
      it: that is what causes this.
    code:
      string: |
        if !req.Config.Raw.IsFullyKnown() { // or test only the arguments that it is derived from
        	plan.{go_field} = types.StringUnknown()
        }
    verified: {tool: Terraform 1.15.5, scenarios: [stale_while_unknown]}
  - sdk: framework
    when:
      keeps_state: false
    text: In its plan modifier or in `ModifyPlan`, plan {attribute} as unknown when an input has changed or is unknown.
links:
  - title: siderolabs/terraform-provider-talos#359
    url: https://github.com/siderolabs/terraform-provider-talos/pull/359
  - title: Customizing differences
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/customizing-differences
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      ```hcl
      resource "example_thing" "main" {
        name = "a"
      }
      ```

      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .rendered: was cty.StringVal("one"), but now
      cty.StringVal("two").
    - |
      The plan was:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ host = "blue" -> (known after apply)
          }

      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .endpoint: was cty.StringVal("blue:443"), but
      now cty.StringVal("green:443").
  no_match:
    - |
      ```hcl
      resource "example_thing" "main" {
        rendered = example_other.main.text
      }
      ```

      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .rendered: was cty.StringVal("one"), but now
      cty.StringVal("two").
