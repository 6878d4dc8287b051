# yaml-language-server: $schema=../rule.schema.json
id: core-changed-action
signatures: [inconsistent-final-plan]
cause: core-version
priority: 905
confidence: medium
owner: core

when:
  blames_core: true

headline: Terraform itself changed the action planned for {resource_type}
explanation: This form of the error comes from Terraform, not from a provider.
workaround: >-
  Upgrade Terraform, then run a new plan and read it before you apply. If it recurs, report it to Terraform.

links:
  - title: hashicorp/terraform#26180
    url: https://github.com/hashicorp/terraform/issues/26180

examples:
  match:
    - |
      Error: Terraform produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      the planned action changed from Update to Create.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" changed the planned action from Update to Create.
