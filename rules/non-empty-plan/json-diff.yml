# yaml-language-server: $schema=../rule.schema.json
id: json-diff
signatures: [non-empty-plan, import-mismatch]
cause: json-normalized
priority: 680
confidence: medium
owner: provider

when:
  difference: json
high_when:
  proven: true

headline:
  - when:
      - suppresses_diff: true
      - has_custom_type: true
    text: the JSON in {attribute} differs in a way that the provider's comparison does not forgive
  - the JSON in {attribute} is compared as plain text
explanation: The stored and configured values differ {difference}. Applying again will not remove this diff.
workaround:
  - when:
      detail: [json-types, json-blanks]
      signature: non-empty-plan
    text: >-
      Write those keys as the API does, with the same types and without the ones that it drops. For those, the service's
      default then applies, which may not be empty.
  - when:
      functions: jsonencode
      signature: non-empty-plan
    text: >-
      Use a string with exactly the stored text; after `terraform apply -refresh-only`, `terraform show -json`
      prints it.
  - when:
      signature: non-empty-plan
    text: >-
      Match the stored text; after `terraform apply -refresh-only`, `terraform show -json` prints it. If it is
      compact with sorted keys, `jsonencode()` does that.
    verified: {tool: Terraform 1.15.5, scenarios: [json_normalized]}

fix_kinds:
  - when: {sdk: framework}
    kinds: [custom-type, normalize-response]
  - kinds: [diff-suppress, normalize-response, keep-prior-value]
fixes:
  - when:
      signature: non-empty-plan
      detail: [json-types, json-blanks]
    text: >-
      First check that each key that differs is sent, and that the planned value is in force: a dropped `false` or `[]`,
      or an added item, can change what is allowed. Only then keep the planned or prior document when the response
      differs only in this way. Comparing parsed JSON is not enough: that forgives only layout.
  - sdk: sdkv2
    kind: diff-suppress
    when:
      suppresses_diff: {none_of: [true]}
      signature: non-empty-plan
      detail: {none_of: [json-types, json-blanks]}
    text: Compare {attribute} as parsed JSON, on refresh too.
    code:
      string: |
        DiffSuppressFunc:      structure.SuppressJsonDiff,
        DiffSuppressOnRefresh: true,
    verified: {tool: Terraform 1.15.5, scenarios: [json_normalized]}
  - sdk: framework
    when:
      has_custom_type: {none_of: [true]}
      signature: non-empty-plan
      detail: {none_of: [json-types, json-blanks]}
    text: >-
      Give {attribute} this custom type, and use `jsontypes.Normalized` in the model. Do not rewrite it in a
      plan modifier.
    code:
      string: |
        CustomType: jsontypes.NormalizedType{},
    verified: {tool: Terraform 1.15.5, scenarios: [json_normalized]}
  - when:
      signature: import-mismatch
    text: >-
      In the test's configuration, write {attribute} as the import reads it. `ImportStateVerify` compares
      exactly, even where the provider forgives the difference.
    verified: {tool: Terraform 1.15.5, scenarios: [import_respelled]}
  - when:
      signature: non-empty-plan
      suppresses_diff: true
    text: >-
      The `DiffSuppressFunc` of {attribute} does not forgive this difference.
      Extend it, if the API means the same by both.
  - when:
      signature: non-empty-plan
      has_custom_type: true
    text: >-
      The custom type of {attribute} does not forgive this difference.
      Extend it, if the API means the same by both.
links:
  - title: SAP/terraform-provider-btp#1230
    url: https://github.com/SAP/terraform-provider-btp/pull/1230
  - title: SDKv2 schema behaviors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-behaviors
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ policy = jsonencode( # whitespace changes
                  {
                      a = 1
                  }
              )
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ policy = "a" -> "b"
          }
