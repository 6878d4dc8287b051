# yaml-language-server: $schema=../rule.schema.json
id: tolerated-null-vs-empty
signatures: [legacy-tolerated]
cause: null-vs-empty
priority: 550
confidence: low
owner: provider

when:
  difference: null-vs-empty

headline: '{attribute} switched between null and {empty}'
explanation: >-
  Terraform tolerates this from SDKv2 providers, and it is usually harmless. If something fails, look for
  a line starting `Error:`.
avoid: 'Do not upgrade Terraform just for this: the warning stays.'

fixes:
  - sdk: sdkv2
    text: >-
      Leave {attribute} unset in state when it is not configured and the API returns nothing.
      `EnableLegacyTypeSystemApplyErrors` makes tests fail on such warnings.
    code: |
      if returned != "" || d.Get(key) != "" {
      	return d.Set(key, returned)
      }
    verified: {tool: Terraform 1.15.5, scenarios: [legacy_tolerated]}
links:
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      [WARN] Provider "example" produced an unexpected new value for example_thing.main, but we are tolerating it because it is using the legacy plugin SDK.
          The following problems may be the cause of any confusing errors from downstream operations:
            - .note: was null, but now cty.StringVal("")
  no_match:
    - |
      [WARN] Provider "example" produced an unexpected new value for example_thing.main, but we are tolerating it because it is using the legacy plugin SDK.
          The following problems may be the cause of any confusing errors from downstream operations:
            - .tier: was cty.StringVal("a"), but now cty.StringVal("b")
