# yaml-language-server: $schema=../rule.schema.json
id: block-added-by-server
signatures: [inconsistent-result]
cause: server-default
priority: 560
confidence: medium
owner: provider
in_force: true

when:
  - reason: [block-count-changed, block-set-length-changed]
    expected: zero
  - reason: object-present
    path_end: {none_of: [root]}
unsafe_when:
  taken_out: true
high_when:
  operation: create

headline: the API fills in {attribute} with a default block
explanation: None was planned, but one came back, and the provider stored it.
workaround: >-
  Declare the block yourself, with the values that the service shows, if you want them. Terraform then enforces them.

fix_kinds: [add-computed, keep-prior-value]
fixes:
  - sdk: sdkv2
    kind: add-computed
    text: >-
      If a new object gets this value too, mark {attribute} `Computed` as well as `Optional`. Taking it out of a
      configuration then no longer clears it.
  - sdk: framework
    text: >-
      Store the block only if the plan or prior state has one. Blocks cannot be Computed, and turning one
      into an attribute breaks existing configurations.
links:
  - title: hashicorp/terraform-provider-aws#49374
    url: https://github.com/hashicorp/terraform-provider-aws/issues/49374
  - title: Framework defaults
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/default

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .logging: block count changed from 0 to 1.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .logging: block count changed from 1 to 2.
