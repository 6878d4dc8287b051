# yaml-language-server: $schema=../rule.schema.json
id: invalid-plan-undetermined
signatures: [invalid-plan]
cause: undetermined
priority: 0
confidence: medium
owner: provider

headline: Terraform rejected the provider's plan for {resource_type}
explanation: >-
  The plan contradicts the configuration or the schema, but the paste does not show how.
ask:
  - when:
      reason: unstated
    text: >-
      Please paste the lines under that error's headline, from "planned an invalid value" up to "This is a bug",
      with secrets masked.
  - when:
      has_configuration: false
    text: Please paste this resource's configuration, with secrets masked.
links:
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      Error: Provider produced invalid plan

      Provider "example" planned an invalid value for
  no_match:
    - |
      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.paused: planned value cty.False
      for a non-computed attribute.
