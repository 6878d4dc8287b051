# yaml-language-server: $schema=../rule.schema.json
id: server-filled-default
signatures: [inconsistent-result]
cause: server-default
priority: 550
confidence: medium
owner: provider
in_force: true

when:
  - difference: presence
    expected: [null, empty]
  - expected: null
    actual: [zero, hidden]
  - expected: zero
    actual: value
    configured: false
unsafe_when:
  - taken_out: true
  - expected: empty
    configured: true
  - resized: true
  - required: true
high_when:
  # After an update, a value whose removal was never sent looks the same.
  expected: null
  actual: value
  operation: [create, replace]

headline: the API fills in {attribute} when it is not set
explanation:
  - when: {has_default: true}
    text: The provider planned a default of its own.
  - when: {computed: true}
    text: It is `Computed`, but the plan already had a value for it.
  - The schema probably does not allow for that.
other_cause:
  - when:
      expected: zero
      operation: {none_of: [create, replace]}
    text: the provider planned its old value, and the update changed it
    check: see whether creating a new resource fails too. If not, it is the old value.
  - when:
      computed: {none_of: [true, false]}
      operation: {none_of: [create, replace]}
    text: you took it out and the removal is never sent, or a plan modifier kept its old null
    check: see whether a new resource without it gets this value too.
  - when:
      operation: {none_of: [create, replace]}
      plan_modifiers: {none_of: [RequiresReplace]}
    text: it was set before, and its removal is never sent
    check: see whether a new resource without it gets this value too.
workaround:
  - when:
      is_block: true
    text: Declare the block with the values after "but now", if you want them. Terraform then enforces them.
  - when:
      actual: {none_of: [hidden]}
      sent: false
    text: Set {attribute} to the value after "but now". The error then ends, but the value is not sent.
  - when:
      actual: {none_of: [hidden]}
    text: >-
      Set {attribute} to the value after "but now", if you want it and the provider accepts it. Terraform then
      enforces that value.
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}

fix_kinds:
  - when: {default_overruled: true}
    kinds: [remove-default]
  - when: {computed: true, expected: empty}
    kinds: [keep-prior-value, reject-input]
  - when: {computed: true}
    kinds: [use-non-null-state, add-default, remove-use-state-for-unknown, plan-logic]
  - kinds: [add-computed, keep-prior-value, null-for-empty-in-flatten]
fixes:
  - kind: remove-default
    when:
      default_overruled: true
    text: The plan had the schema's default. If the API chooses {attribute} for a new object too, remove that default.
  - sdk: sdkv2
    kind: add-computed
    text: >-
      If a new object gets this value too, mark {attribute} `Computed` as well as `Optional`. Taking it out of a
      configuration then no longer clears it.
    code: |
      Optional: true,
      Computed: true,
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}
  - sdk: framework
    kind: add-computed
    text: >-
      If a new object gets this value too, mark {attribute} `Computed` as well as `Optional`, and have Create and Update
      store the API's value. Taking it out of a configuration then no longer clears it.
    code: |
      Optional: true,
      Computed: true,
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}
  - sdk: framework
    kind: keep-prior-value
    when:
      - optional: true
        has_default: false
      - is_block: true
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
