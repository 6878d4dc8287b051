# yaml-language-server: $schema=../rule.schema.json
id: tolerated-default
signatures: [legacy-tolerated]
cause: not-computed
priority: 600
confidence: low
owner: provider

when:
  - reason: not-computed
  - reason: config-mismatch
    expected: null

headline: '{attribute} has a default without being Computed'
explanation: >-
  Terraform tolerates this from SDKv2 providers, and it is usually harmless. If something fails, look for
  a line starting `Error:`.
avoid: 'Do not upgrade Terraform just for this: the warning stays.'

fixes:
  - sdk: sdkv2
    text: >-
      None is needed: every SDKv2 `Default` does this. Mark {attribute} `Computed` when you move it to the
      framework.
links:
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      [WARN] Provider "example" produced an invalid plan for example_thing.main, but we are tolerating it because it is using the legacy plugin SDK.
          The following problems may be the cause of any confusing errors from downstream operations:
            - .paused: planned value cty.False for a non-computed attribute
  no_match:
    - |
      [WARN] Provider "example" produced an unexpected new value for example_thing.main, but we are tolerating it because it is using the legacy plugin SDK.
          The following problems may be the cause of any confusing errors from downstream operations:
            - .tier: was cty.StringVal("a"), but now cty.StringVal("b")
