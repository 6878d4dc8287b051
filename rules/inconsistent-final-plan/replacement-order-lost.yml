# yaml-language-server: $schema=../rule.schema.json
id: replacement-order-lost
signatures: [inconsistent-final-plan]
cause: core-version
priority: 910
confidence: medium
owner: core

when:
  reason: action-changed
  expected_text: CreateThenDelete
  actual_text: DeleteThenCreate
high_when:
  terraform_version: {below: '0.14'}

headline: Terraform lost track of `create_before_destroy` during the apply
explanation: >-
  The error blames the provider, but Terraform decides the order of a replacement. Older releases dropped
  the setting where it was inherited from a dependant.
workaround: Upgrade Terraform, then plan again and check the order of the replacement.

links:
  - title: hashicorp/terraform#26180
    url: https://github.com/hashicorp/terraform/issues/26180

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" changed the planned action from CreateThenDelete to DeleteThenCreate.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" changed the planned action from Update to DeleteThenCreate.
