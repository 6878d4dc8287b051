# yaml-language-server: $schema=../rule.schema.json
id: json-reserialized
signatures: [inconsistent-result]
cause: json-normalized
priority: 680
confidence: medium
owner: provider
in_force: true

when:
  difference: json
high_when:
  proven: true

headline: the JSON in {attribute} came back written differently
explanation:
  - when:
      - has_custom_type: true
      - suppresses_diff: true
    text: The values differ {difference}.
  - The values differ {difference}. The provider compares them as plain text.
workaround:
  - when:
      detail: [json-types, json-blanks]
    text: >-
      Write those keys as the API does, with the same types and without the ones that it drops. For those, the service's
      default then applies, which may not be empty.
  - when:
      detail: compact-json
    text: >-
      Build the value with `jsonencode()`: it writes the compact, sorted form that this API returns.
    verified: {tool: Terraform 1.15.5, scenarios: [json_normalized]}
  - when:
      functions: jsonencode
    text: Use a string with exactly the JSON text that the API returns.
  - text: >-
      Write the JSON exactly as the API returns it. `jsonencode()` only helps if that is compact, with sorted
      keys.
workaround_in_use_when:
  detail: compact-json
  functions: jsonencode

fix_kinds:
  - when: {sdk: sdkv2}
    kinds: [diff-suppress, normalize-response]
  - kinds: [custom-type, normalize-response, keep-prior-value]
fixes:
  - when:
      detail: [json-types, json-blanks]
    text: >-
      First check that each key that differs is sent, and that the planned value is in force: a dropped `false` or `[]`,
      or an added item, can change what is allowed. Only then keep the planned or prior document when the response
      differs only in this way. Comparing parsed JSON is not enough: that forgives only layout.
  - sdk: sdkv2
    when:
      detail: {none_of: [json-types, json-blanks]}
    text: >-
      Keep the configured value of {attribute} in state when the response is the same JSON. A
      `DiffSuppressFunc` is not enough: it does not act on the result of an apply.
    code:
      string: |
        if !structure.SuppressJsonDiff("", d.Get("{go_key}").(string), response.{go_field}, d) {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [json_normalized]}
  - sdk: framework
    when:
      has_custom_type: {none_of: [true]}
      detail: {none_of: [json-types, json-blanks]}
    text: >-
      Give {attribute} this custom type, and use `jsontypes.Normalized` in the model. Do not rewrite it in a
      plan modifier: a configured value must be planned as written.
    code:
      string: |
        CustomType: jsontypes.NormalizedType{},
    verified: {tool: Terraform 1.15.5, scenarios: [json_normalized]}
  - when:
      has_custom_type: true
    text: >-
      The custom type of {attribute} does not forgive this difference.
      Extend it, if the API means the same by both.
links:
  - title: SAP/terraform-provider-btp#1230
    url: https://github.com/SAP/terraform-provider-btp/pull/1230
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .policy: was cty.StringVal("{\"b\": 1, \"a\": 2}"), but now cty.StringVal("{\"a\":2,\"b\":1}").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .policy: was cty.StringVal("{\"a\":1}"), but now cty.StringVal("{\"a\":2}").
