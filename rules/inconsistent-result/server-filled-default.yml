# yaml-language-server: $schema=../rule.schema.json
id: server-filled-default
signatures: [inconsistent-result]
cause: server-default
priority: 550
confidence: medium
owner: provider

when:
  - difference: presence
    expected: [null, empty]
  - expected: null
    actual: [zero, hidden]
unless:
  - expected: empty
    configured: true
  - resized: true
high_when:
  - expected: null
    actual: value
    optional: true
    computed: false
  - expected: null
    actual: value
    operation: create

headline: the API fills in {attribute} when it is not set
explanation: >-
  The plan had no value for it, but one came back. Most likely the schema does not let the server choose it.
other_cause:
  - when:
      computed: {none_of: [true, false]}
      operation: {none_of: [create, replace]}
    text: it is Computed, and a plan modifier carried its old, empty value into the plan
    check: see whether the schema marks {attribute} as Computed.
workaround:
  - when:
      actual: {none_of: [hidden]}
    text: Set {attribute} to the value after "but now", if it is what you want and the provider accepts it.
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}

fixes:
  - sdk: sdkv2
    kind: add-computed
    text: Mark {attribute} `Computed` as well as `Optional`.
    code: |
      Optional: true,
      Computed: true,
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}
  - sdk: framework
    kind: add-computed
    text: Mark {attribute} `Computed` as well as `Optional`.
    code: |
      Optional: true,
      Computed: true,
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}
  - sdk: framework
    kind: keep-prior-value
    when:
      optional: true
    text: If the API's value means nothing while the argument is left out, store it only when the plan or state has one.
links:
  - title: heroku/terraform-provider-heroku#51
    url: https://github.com/heroku/terraform-provider-heroku/pull/51
  - title: hashicorp/terraform-provider-aws#49374
    url: https://github.com/hashicorp/terraform-provider-aws/issues/49374
  - title: Framework defaults
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/default

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .timeout: was null, but now cty.NumberIntVal(60).
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .timeout: was cty.NumberIntVal(60), but now null.
