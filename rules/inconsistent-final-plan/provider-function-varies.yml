# yaml-language-server: $schema=../rule.schema.json
id: provider-function-varies
signatures: [inconsistent-final-plan]
cause: input-changed
priority: 825
confidence: high
owner: provider
grouping: related

when:
  reason: function-result
  expected_text:
    matches: '^provider::'

headline: a provider's function gave another result during the apply than in the plan
explanation: Terraform calls it again with the same arguments, and requires the same result.

fixes:
  - text: >-
      Make the function depend on its arguments alone: not on the time, chance, the order of a Go map, the disk or the
      network. Anything else belongs in a data source.
links:
  - title: Provider-defined functions
    url: https://developer.hashicorp.com/terraform/plugin/framework/functions/concepts

examples:
  match:
    - |
      Error: Error in function call
      Call to function "provider::example::token" failed: function returned an inconsistent result.
  no_match:
    - |
      Error: Error in function call
      Call to function "filemd5" failed: function returned an inconsistent result.
