# yaml-language-server: $schema=../rule.schema.json
id: state-not-saved
signatures: [state-not-saved]
cause: undetermined
priority: 0
confidence: low
owner: unknown

headline: the state after an apply lacks something that a refresh adds
explanation: >-
  Create or Update may not read the object back, or the attribute was planned as unchanged.
workaround: Run `terraform apply -refresh-only` after the apply.
ask: Which attribute is it, and how does the schema declare it?

links:
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Read calls d.Set after create, but the value is not saved to state until I run terraform refresh.
  no_match:
    - |
      Read calls d.Set after create, but the value is not saved to state until I run terraform refresh.

      ```go
      "address": {
          Type:     schema.TypeSet,
          Optional: true,
      },
      ```
