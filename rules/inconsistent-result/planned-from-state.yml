# yaml-language-server: $schema=../rule.schema.json
# A value that the service sets was planned from the old state, and the update changed it.
common:
  signatures: [inconsistent-result]
  cause: stale-computed
  confidence: medium
  owner: provider
  unsafe_when:
    - operation: [create, replace]
    - configured: true
    - computed: false
    - has_default: true
  other_cause:
    - when:
        configured: {none_of: [false]}
        optional: {none_of: [false]}
      text: you set {attribute}, and the API overruled your value
      check: see whether your configuration sets it.
  state:
    - when:
        - configured: false
        - computed: true
          optional: false
      text: The update itself most likely went through.
    - Unless you set {attribute} yourself, the update most likely went through.
  avoid:
    - when:
        plan_modifiers: UseStateForUnknown
      text: Do not keep `UseStateForUnknown` on this attribute.
  links:
    - title: hashicorp/terraform-plugin-framework#1197
      url: https://github.com/hashicorp/terraform-plugin-framework/issues/1197
    - title: siderolabs/terraform-provider-talos#359
      url: https://github.com/siderolabs/terraform-provider-talos/pull/359
    - title: Plan modification
      url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

rules:
  - id: counter-planned-from-state
    in_force: true
    reassures: true
    fix_kinds:
      - when: {planned_by_code: true, keeps_state: {none_of: [true]}}
        kinds: [plan-logic]
      - kinds: [remove-use-state-for-unknown, plan-logic]
    priority: 600
    when:
      attribute:
        matches: (?i)(version|revision|generation|serial|sequence)(_?(id|number))?$
      step: [up-by-one, up]
      difference: unrelated
    high_when:
      # `engine_version` and the like are more often a release that the user chose.
      - step: up-by-one
        expected_shape: number
        configured: false
      - step: up-by-one
        expected_shape: number
        attribute:
          matches: (?i)(^|[._])(config(uration)?|current|latest|lock|object|policy|row|rule|schema|state)_?version|(id|number)$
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
    workaround:
      - text: >-
          Run `terraform plan`. It should be empty. If it says "tainted", do not apply: that would replace the
          object.
        verified: {tool: Terraform 1.15.5, scenarios: [stale_counter]}
    fixes:
      - sdk: sdkv2
        text: In `CustomizeDiff`, plan {attribute} as unknown whenever anything else changes.
        code: |
          CustomizeDiff: customdiff.ComputedIf("{go_key}", func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
          	return len(d.GetChangedKeysPrefix("")) > 0
          }),
        verified: {tool: Terraform 1.15.5, scenarios: [stale_counter]}
      - sdk: framework
        kind: remove-use-state-for-unknown
        when:
          keeps_state: {none_of: [false]}
        text: >-
          Remove `UseStateForUnknown` from {attribute}: it promises that the value will not change. If plans then
          turn noisy, remove the difference that triggers them.
        code: |
          Computed: true, // and no UseStateForUnknown
        verified: {tool: Terraform 1.15.5, scenarios: [stale_counter]}
      - sdk: framework
        kind: plan-logic
        when:
          keeps_state: false
          planned_from_state: {none_of: [false]}
        text: Find the plan modifier or `ModifyPlan` code that gives {attribute} its old value, and leave it unknown there.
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

  - id: computed-planned-from-state
    in_force: true
    reassures: true
    fix_kinds:
      - when: {planned_by_code: true, keeps_state: {none_of: [true]}}
        kinds: [plan-logic]
      - kinds: [remove-use-state-for-unknown, plan-logic]
    priority: 590
    when:
      - difference: [unrelated, presence]
        computed: true
        planned_from_state: true
        keeps_state: true
        expected: {none_of: [null]}
      - difference: [unrelated, presence]
        computed: true
        optional: false
        expected: {none_of: [null]}
      - reason: [element-appeared, element-vanished, planned-set-element, actual-set-element]
        computed: true
        optional: false
      - difference: [unrelated, hidden]
        attribute:
          matches: (?i)(^|[._])(etag|revision|generation|fingerprint|checksum|(last_?)?(updated?|modified|changed|edited)(_?(at|on|by|time|date|timestamp|date_?time))?|(date|time)_?(updated|modified))$
      - difference: unrelated
        attribute: [id, arn, self_link]
      - difference: unrelated
        attribute:
          matches: (?i)(hash|sha\d*|md5|digest)$
      - difference: unrelated
        expected_shape: time
        step: up
        attribute:
          matches: (?i)(last|_at$|_on$|stamp)
      - difference: unrelated
        expected_shape: [text, time, digest]
        configured: false
        has_default: {none_of: [true]}
    high_when:
      - planned_from_state: true
        keeps_state: true
      - attribute:
          matches: (?i)update|modified|changed|edited
        expected_shape: time
        step: up
    possible_when:
      - {difference: unrelated, expected: value, configured: false}
    headline: '{attribute} was planned from the old state, but the update changed it'
    explanation:
      - when:
          plan_modifiers: UseStateForUnknown
        text: The service sets this value, yet `UseStateForUnknown` put the old one in the plan.
      - >-
        The service sets this value, so the provider should have planned it as "known after apply".
    workaround:
      - text: >-
          Run `terraform plan`. It should be empty. If it says "tainted", do not apply: that would replace the
          object.
        verified: {tool: Terraform 1.15.5, scenarios: [stale_etag]}
    fixes:
      - sdk: sdkv2
        text: In `CustomizeDiff`, plan {attribute} as unknown whenever anything else changes.
        code: |
          CustomizeDiff: customdiff.ComputedIf("{go_key}", func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
          	return len(d.GetChangedKeysPrefix("")) > 0
          }),
        verified: {tool: Terraform 1.15.5, scenarios: [stale_etag]}
      - sdk: framework
        kind: remove-use-state-for-unknown
        when:
          keeps_state: {none_of: [false]}
        text: >-
          Remove `UseStateForUnknown` from {attribute}: it promises that the value will not change. If plans then
          turn noisy, remove the difference that triggers them.
        code: |
          Computed: true, // and no UseStateForUnknown
        verified: {tool: Terraform 1.15.5, scenarios: [stale_etag]}
      - sdk: framework
        kind: plan-logic
        when:
          keeps_state: false
          planned_from_state: {none_of: [false]}
        text: Find the plan modifier or `ModifyPlan` code that gives {attribute} its old value, and leave it unknown there.
    examples:
      match:
        - |
          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .updated_at: was cty.StringVal("2025-03-01T10:00:00Z"), but now
          cty.StringVal("2025-03-02T09:30:00Z").
        - |
          ```go
          "status": schema.StringAttribute{
              Computed: true,
              PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
          },
          ```

          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .status: was cty.StringVal("ready"), but now cty.StringVal("syncing").
      no_match:
        - |
          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .status: was cty.StringVal("ready"), but now cty.StringVal("syncing").
