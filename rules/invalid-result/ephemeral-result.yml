# yaml-language-server: $schema=../rule.schema.json
# An ephemeral resource's result contradicts its configuration.
common:
  signatures: [invalid-result]
  confidence: high
  owner: provider
  links:
    - title: Opening an ephemeral resource
      url: https://developer.hashicorp.com/terraform/plugin/framework/ephemeral-resources/open

rules:
  - id: ephemeral-not-computed
    fix_kinds: [add-computed, remove-default, plan-logic]
    cause: not-computed
    priority: 600
    when:
      phase: ephemeral
      reason: not-computed
    headline: the ephemeral resource returns a value for {attribute}, which only the configuration may set
    explanation: It is not configured, and the schema does not let the provider choose it.
    fixes:
      - when:
          whole_block: false
        text: Mark {attribute} `Computed`, or have Open leave it null when it is not configured.
      - when:
          whole_block: true
        text: Have Open return the block only if it is configured.
    examples:
      match:
        - &not-computed |
          Error: Provider produced invalid ephemeral resource instance
          The provider for example_token produced an inconsistent result: .scope: planned value cty.StringVal("a")
          for a non-computed attribute.
      no_match:
        - &overridden |
          Error: Provider produced invalid ephemeral resource instance
          The provider for example_token produced an inconsistent result: .scope: planned value cty.StringVal("a")
          does not match config value cty.StringVal("b").

  - id: ephemeral-config-overridden
    fix_kinds: [plan-logic, custom-type]
    cause: config-overridden
    priority: 590
    when:
      phase: ephemeral
      reason: [config-mismatch, count-mismatch]
    headline: the ephemeral resource returns another value for {attribute} than the configured one
    explanation: Its result must repeat every configured value exactly.
    fixes:
      - text: Have Open keep the configured value of {attribute}, and return an error if the API did not accept it.
    examples:
      match: [*overridden]
      no_match: [*not-computed]
