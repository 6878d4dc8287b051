# yaml-language-server: $schema=../rule.schema.json
id: computed-noise
signatures: [non-empty-plan]
cause: computed-noise
priority: 400
confidence: medium
owner: provider
in_force: true

when:
  expected: unknown
high_when:
  - in_test: true
    forces_replacement: false
    configured: {none_of: [true]}
  - unknown_count: {at_least: 2}
    forces_replacement: false
    configured: {none_of: [true]}

headline:
  - when:
      unknown_count: 1
    text: the provider plans {attribute} as "known after apply" on every run
  - a hidden difference makes every plan show {attribute} as "known after apply"
explanation:
  - when:
      unknown_count: 1
    text: >-
      Either the provider leaves it out of state when it is empty, or a difference that the plan hides, such as
      reformatted JSON, makes it plan the value again.
  - >-
    The unknown values are only a symptom. Any difference from state, even one that the plan hides, such as
    reformatted JSON, turns computed attributes unknown.
avoid: >-
  Do not add or keep `UseStateForUnknown` on a value that changes: updates then fail instead.
ask:
  - when:
      - sdk: framework
      - sdk: {none_of: [sdkv2]}
        unknown_count: {at_least: 2}
    text: >-
      Which attribute does `TF_LOG=debug terraform plan 2>&1 | grep "Detected value change"` name, if any? Post its
      name alone.

fix_kinds:
  - when: {sdk: sdkv2}
    kinds: [map-field, empty-for-null-in-flatten]
  - kinds: [add-use-state-for-unknown, plan-logic]
fixes:
  - sdk: sdkv2
    text: >-
      Set every Computed attribute in Read, even when it is empty, and call `SetNewComputed` only on a real
      change.
    code: |
      return d.Set("{go_key}", response.{go_field}) // also when it is empty
    verified: {tool: Terraform 1.15.5, scenarios: [computed_never_set]}
  - sdk: framework
    text: >-
      Find the attribute that differs: the debug line "Detected value change between proposed new state and
      prior state" names it. Give it semantic equality, or keep its equivalent prior value in Read.
    code: |
      CustomType: jsontypes.NormalizedType{}, // on the attribute that differs, if it is JSON
    verified: {tool: Terraform 1.15.5, scenarios: [computed_noise]}
links:
  - title: hashicorp/terraform-plugin-framework#898
    url: https://github.com/hashicorp/terraform-plugin-framework/issues/898
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ version = 1 -> (known after apply)
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ version = 1 -> (known after apply)
            ~ tier    = "basic" -> "gold"
          }
