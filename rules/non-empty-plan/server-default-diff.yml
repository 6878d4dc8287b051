# yaml-language-server: $schema=../rule.schema.json
id: server-default-diff
signatures: [non-empty-plan]
cause: server-default
priority: 550
confidence: medium
owner: provider

when:
  - difference: presence
    expected: [null, empty]
  - expected: null
    actual: hidden
  - difference: unrelated
    configured: false
  - difference: unrelated
    configured: {none_of: [true]}
    topics: left-unset
  # SDKv2 plans a number that is not set as 0.
  - difference: unrelated
    configured: {none_of: [true]}
    expected: zero
    expected_shape: number
  - detail: json-keys
    entries: added
unsafe_when:
  - taken_out: true
  - required: true
    detail: {none_of: [json-keys]}
  - computed: true
    is_block: false
  # A set prints an edited block as one removed and one added, and the added one may be in the rest.
  - whole_block: true
    cut_off: true
    configured: {none_of: [false]}
high_when:
  # Without these words, a value whose removal is never sent looks the same.
  topics: left-unset
  optional: true
  computed: false
  configured: {none_of: [true]}
possible_when:
  - {difference: unrelated, configured: {none_of: [true]}}
  - {entries: added}

headline:
  - when:
      detail: json-keys
    text: the API fills in parts of the JSON in {attribute} that you leave out
  - when:
      whole_block: true
    text: the API fills in {attribute} with a block that you did not configure
  - the API fills in {attribute} when it is not set
explanation:
  - when:
      expected: [value, zero]
      configured: {none_of: [true, false]}
      difference: unrelated
    text: If you do not set it, each plan tries to put the provider's default in place of the API's.
  - when:
      detail: json-keys
    text: The stored document has parts that yours lacks, and each plan tries to remove them.
  - when:
      expected: [value, zero]
    text: You do not set it, so each plan tries to put the provider's default in place of the API's.
  - Each plan tries to remove the value, and it comes back.
other_cause:
  - when:
      configured: {none_of: [true, false]}
      difference: unrelated
    text: you do set it, and your value is not in force
    check: see whether your configuration sets {attribute}.
  # Not where the pasted configuration lacks it, and nothing tells of an edit or of another writer.
  - when:
      - configured: {none_of: [false]}
      - companion_resource: true
      - topics: [edit, import, outside-writer]
    text: another resource or tool sets it, or it was once configured and its removal is never sent
    check: create the resource alone, and plan at once. If the diff is there, it is the API.
workaround:
  - when:
      detail: json-keys
    text: Add the parts that the plan removes to your document, if they are what you want. They then stay in force.
  - when:
      actual: hidden
    text: >-
      If the service's value is what you want, add {attribute} to `ignore_changes`. Terraform then leaves it as it is,
      whoever changes it.
  - when:
      sent: false
      whole_block: {none_of: [true]}
    text: Set {attribute} to the value on the left of the diff. The plan is then empty, but the value is not sent.
  - when:
      drifted: true
    text: >-
      Set {attribute} to the value that the service holds, if it is what you want. Terraform then enforces that value.
  - when:
      whole_block: true
    text: Declare the block that the plan removes, if it is what you want. Terraform then enforces it.
  - text: >-
      Set {attribute} to the value on the left of the diff, if you want it and the provider accepts it.
      Terraform then enforces that value.
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}

fix_kinds:
  - when: {default_overruled: true}
    kinds: [remove-default]
  - when: {expected: [null, empty]}
    kinds: [add-computed, normalize-response, keep-prior-value]
  - kinds: [normalize-response, map-field, diff-suppress, keep-prior-value]
fixes:
  - when:
      detail: json-keys
    text: >-
      First check that your document is sent whole and is in force: an added item can change what is allowed. Only then
      fill in the API's defaults on both sides before comparing them.
  - sdk: sdkv2
    kind: add-computed
    when:
      detail: {none_of: [json-keys]}
    text: >-
      If a new object gets this value too, mark {attribute} `Computed` as well as `Optional`. Taking it out of a
      configuration then no longer clears it.
    code: |
      Optional: true,
      Computed: true,
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}
  - sdk: framework
    kind: add-computed
    when:
      detail: {none_of: [json-keys]}
    text: >-
      If a new object gets this value too, mark {attribute} `Computed` as well as `Optional`, and have Create and Update
      store the API's value. Taking it out of a configuration then no longer clears it.
    code: |
      Optional: true,
      Computed: true,
    verified: {tool: Terraform 1.15.5, scenarios: [server_default]}
  - sdk: framework
    when:
      - whole_block: true
      - is_block: true
    text: Have Read store the block only if the prior state has one.
  - kind: normalize-response
    when:
      - optional: true
      - is_block: true
    text: If this is only how the API spells "not set", leave it out of state in Read.
  - kind: remove-default
    when:
      planned_as_default: true
      configured: {none_of: [true]}
      read_back: true
    text: >-
      The planned value is the schema's default. If the configuration leaves {attribute} out, remove that default and
      let the attribute be `Computed`, so that the API chooses.
links:
  - title: heroku/terraform-provider-heroku#51
    url: https://github.com/heroku/terraform-provider-heroku/pull/51
  - title: Computed attributes in SDKv2
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-behaviors#computed
  - title: Framework defaults
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/default

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - timeout = 60 -> null
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            + timeout = 60
          }
