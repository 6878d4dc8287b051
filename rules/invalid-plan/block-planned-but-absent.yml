# yaml-language-server: $schema=../rule.schema.json
id: block-planned-but-absent
signatures: [invalid-plan]
cause: not-computed
priority: 610
confidence: high
owner: provider

when:
  - reason: not-computed
    whole_block: true
  - reason: not-computed
    is_block: true

headline: the provider plans {attribute}, a block that the configuration does not have
explanation: Only the configuration decides which blocks there are.

fix_kinds: [add-computed, remove-default, plan-logic]
fixes:
  - text: >-
      Find the default, plan modifier or `ModifyPlan` code that adds the block or fills its members, and have it do
      nothing while the block is absent. A framework block cannot be marked Computed.
links:
  - title: Blocks in the framework
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/blocks

examples:
  match:
    - |
      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.retry: planned for existence but config
      wants absence.
  no_match:
    - |
      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.paused: planned value cty.False
      for a non-computed attribute.
