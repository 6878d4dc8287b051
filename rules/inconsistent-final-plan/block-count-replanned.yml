# yaml-language-server: $schema=../rule.schema.json
id: block-count-replanned
signatures: [inconsistent-final-plan]
cause: set-element-mismatch
priority: 740
confidence: medium
owner: provider

when:
  - reason: [block-count-changed, block-set-length-changed]
  - reason: [element-appeared, element-vanished]
    path_end: {none_of: [key]}
high_when:
  - dynamic_block: true
  - reason: block-set-length-changed
  - reason: block-count-changed
    actual: value

headline: the number of entries in {attribute} changed once the inputs were known
explanation: >-
  Typically a `dynamic` block has a `for_each` that is unknown at plan time.
workaround:
  - text: Plan and apply again. To avoid it, build the entries from values that are known at plan time.
    verified: {tool: Terraform 0.12.31, scenarios: [set_dynamic_default]}

fix_kinds: [normalize-response, keep-prior-value]
fixes:
  - sdk: sdkv2
    text: >-
      Drop any `Default` inside the block, so that the placeholder stays unknown. Current Terraform plans the
      whole block as unknown, so upgrading can also help.
    code: |
      Optional: true, // and no Default
    verified: {tool: Terraform 0.12.31, scenarios: [set_dynamic_default]}
links:
  - title: hashicorp/terraform#28340
    url: https://github.com/hashicorp/terraform/issues/28340
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .rule: block count changed from 1 to 2.
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .rule: block set length changed from 1 to 3.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .rule: block count changed from 0 to 1.
