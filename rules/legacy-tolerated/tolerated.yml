# yaml-language-server: $schema=../rule.schema.json
# Warnings that Terraform only logs, because the provider uses SDKv2.
common:
  signatures: [legacy-tolerated]
  confidence: low
  owner: provider
  explanation: >-
    Terraform tolerates this from SDKv2 providers, and it is usually harmless. If something fails, look for
    a line starting `Error:`.
  avoid: 'Do not upgrade Terraform just for this: the warning stays.'
  links:
    - title: Data consistency errors
      url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

rules:
  - id: tolerated-default
    fix_kinds: [add-computed, remove-default, plan-logic]
    cause: not-computed
    priority: 600
    when:
      - reason: not-computed
      - reason: config-mismatch
        expected: null
    headline: '{attribute} has a default without being Computed'
    fixes:
      - sdk: sdkv2
        text: >-
          None is needed: every SDKv2 `Default` does this. Mark {attribute} `Computed` when you move it to the
          framework.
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

  - id: tolerated-null-vs-empty
    fix_kinds: [keep-prior-value, add-default]
    cause: null-vs-empty
    priority: 550
    when:
      difference: null-vs-empty
    headline: '{attribute} switched between null and {empty}'
    fixes:
      - sdk: sdkv2
        text: >-
          Leave {attribute} unset in state when it is not configured and the API returns nothing.
          `EnableLegacyTypeSystemApplyErrors` makes tests fail on such warnings.
        code:
          string: |
            if response.{go_field} != "" || d.Get("{go_key}") != "" {
            	return d.Set("{go_key}", response.{go_field})
            }
        verified: {tool: Terraform 1.15.5, scenarios: [legacy_tolerated]}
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

  - id: tolerated-mismatch
    cause: undetermined
    priority: 0
    headline: '{resource_type} did not keep to its plan, and Terraform only warned'
    explanation:
      - when:
          expected: [value, zero, hidden]
          difference: [unrelated, presence, elements, hidden]
        text: The provider gave another value for {attribute}. If you set it, check that your value is in force.
      - >-
        That is usually harmless. It matters if a plan never empties, or if another resource that uses the value
        fails.
    ask: Does anything fail, or keep showing in the plan?
    fixes:
      - sdk: sdkv2
        text: >-
          Set `EnableLegacyTypeSystemPlanErrors` and `EnableLegacyTypeSystemApplyErrors` in tests to find these.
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
