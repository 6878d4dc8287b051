# yaml-language-server: $schema=../rule.schema.json
id: tolerated-mismatch
signatures: [legacy-tolerated]
cause: undetermined
priority: 0
confidence: low
owner: provider

headline: '{resource_type} did not keep to its plan, and Terraform only warned'
explanation: >-
  That is usually harmless. It matters if a plan never empties, or if another resource that uses the value
  fails.
avoid: 'Do not upgrade Terraform just for this: the warning stays.'
ask: Does anything fail, or keep showing in the plan?

fixes:
  - sdk: sdkv2
    text: >-
      Set `EnableLegacyTypeSystemPlanErrors` and `EnableLegacyTypeSystemApplyErrors` in tests to find these.
links:
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      [WARN] Provider "example" produced an unexpected new value for example_thing.main, but we are tolerating it because it is using the legacy plugin SDK.
          The following problems may be the cause of any confusing errors from downstream operations:
            - .tier: was cty.StringVal("a"), but now cty.StringVal("b")
  no_match:
    - |
      [WARN] Provider "example" produced an unexpected new value for example_thing.main, but we are tolerating it because it is using the legacy plugin SDK.
          The following problems may be the cause of any confusing errors from downstream operations:
            - .note: was null, but now cty.StringVal("")
