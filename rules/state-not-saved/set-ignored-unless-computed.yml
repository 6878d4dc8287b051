# yaml-language-server: $schema=../rule.schema.json
id: set-ignored-unless-computed
signatures: [state-not-saved]
cause: not-computed
priority: 500
confidence: low
owner: provider

when:
  - go_names: TypeSet
  - prose:
      matches: (?i)non.?computed|not computed|TypeSet

headline: the attribute is not Computed, so the apply keeps its planned value
explanation: >-
  This is how SDKv2 is meant to work: what `d.Set` writes to a configured set during an apply can be dropped
  in favour of the plan.
workaround:
  - text: >-
      A refresh stores what Read returns: `terraform apply -refresh-only`.
    verified: {tool: Terraform 1.15.5, scenarios: [set_not_saved]}
avoid: 'Do not change the set to a list for this: that only hides the mismatch.'

fix_kinds: [add-computed, remove-default, plan-logic]
fixes:
  - sdk: sdkv2
    text: >-
      Leave configured values as they were planned, and put what the API decides in a `Computed` attribute.
links:
  - title: Computed attributes in SDKv2
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-behaviors#computed
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Read calls d.Set after create, but the value is not saved to state until I run terraform refresh.

      ```go
      "address": {
          Type:     schema.TypeSet,
          Optional: true,
      },
      ```
  no_match:
    - |
      Read calls d.Set after create, but the value is not saved to state until I run terraform refresh.
