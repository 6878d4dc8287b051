# yaml-language-server: $schema=../rule.schema.json
id: unknown-forces-replacement
signatures: [non-empty-plan]
cause: unknown-forces-replacement
priority: 880
confidence: medium
owner: provider

when:
  expected: unknown
  line_forces_replacement: true
high_when:
  - configured: false
  - computed: true
    configured: {none_of: [true]}

headline: '{attribute} is unknown in the plan, and that alone forces the replacement'
explanation:
  - when:
      configured: true
    text: It refers to something that is known only after apply, so Terraform must assume that it changes.
  - >-
    The provider probably plans it as unknown whenever anything else changes, and takes that for a new value.
other_cause:
  - when:
      configured: true
    text: that source is a data source, which Terraform reads only during apply
    check: look for "will be read during apply" in the whole plan.
  - text: you set it from something that is unknown, such as a data source read during apply
    check: see whether your configuration sets {attribute}.
workaround:
  - text: >-
      Set {attribute} to its current value, which is on the left of the diff. It then no longer follows its source.
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_forces_replacement]}

fix_kinds:
  - when: {sdk: sdkv2}
    kinds: [map-field, empty-for-null-in-flatten]
  - kinds: [add-use-state-for-unknown, plan-logic]
fixes:
  - sdk: framework
    when:
      configured: {none_of: [true]}
    text: >-
      Put `UseStateForUnknown` before `RequiresReplace` in the plan modifiers of {attribute}. Before framework 1.15.1 it
      skips a null state, so an object without the value is still replaced.
    code:
      string: |
        PlanModifiers: []planmodifier.String{
        	stringplanmodifier.UseStateForUnknown(), // first, since they run in order
        	stringplanmodifier.RequiresReplace(),
        },
    verified: {tool: Terraform 1.15.5, scenarios: [unknown_forces_replacement]}
  - sdk: sdkv2
    when:
      configured: {none_of: [true]}
    text: Set {attribute} in Read even when it is empty, and do not call `SetNewComputed` on it while it is `ForceNew`.
links:
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      I edited the note.

        # example_thing.main must be replaced
      -/+ resource "example_thing" "main" {
            ~ note = "a" -> "b"
            ~ zone = "north" -> (known after apply) # forces replacement
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main must be replaced
      -/+ resource "example_thing" "main" {
            ~ id   = "1" -> (known after apply)
            ~ zone = "north" -> "North" # forces replacement
          }
