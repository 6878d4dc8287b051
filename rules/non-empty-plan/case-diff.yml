# yaml-language-server: $schema=../rule.schema.json
id: case-diff
signatures: [non-empty-plan, import-mismatch]
cause: case-normalized
priority: 700
confidence: high
owner: provider

when:
  difference: case

headline: '{attribute} comes back in another letter case'
explanation: The stored and configured values differ {difference}. Applying again will not remove this diff.
workaround:
  - when:
      drifted: true
    text: Write the value as it is on the right of the arrow, if it means the same. The object then keeps that one.
  - when:
      signature: non-empty-plan
    text: >-
      If letter case does not matter in it, write the value on the left of the diff. The object then keeps that one.
    verified: {tool: Terraform 1.15.5, scenarios: [case_normalized]}

fix_kinds:
  - when: {sdk: framework}
    kinds: [keep-prior-value, custom-type]
  - kinds: [diff-suppress, normalize-response, keep-prior-value]
fixes:
  - sdk: sdkv2
    kind: diff-suppress
    when:
      suppresses_diff: {none_of: [true]}
      signature: non-empty-plan
    text: >-
      If the service ignores case in {attribute}, add a `DiffSuppressFunc` that compares with `strings.EqualFold`, with
      `DiffSuppressOnRefresh`.
    code:
      string: |
        DiffSuppressOnRefresh: true,
        DiffSuppressFunc: func(_, old, new string, _ *schema.ResourceData) bool {
        	return old != "" && new != "" && strings.EqualFold(old, new)
        },
    verified: {tool: Terraform 1.15.5, scenarios: [case_normalized]}
  - sdk: framework
    when:
      has_custom_type: {none_of: [true]}
      signature: non-empty-plan
    text: >-
      If the service ignores case in {attribute}, give it a custom type whose semantic equality does too. Do not rewrite
      it in a plan modifier.
    code:
      string: |
        func (v AnyCase) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
        	text, diags := other.ToStringValue(ctx)
        	return strings.EqualFold(v.ValueString(), text.ValueString()), diags
        }
    verified: {tool: Terraform 1.15.5, scenarios: [case_normalized]}
  - when:
      signature: import-mismatch
    text: >-
      In the test's configuration, write {attribute} as the import reads it. `ImportStateVerify` compares
      exactly, even where the provider forgives the difference.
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
  - title: dnsimple/terraform-provider-dnsimple#237
    url: https://github.com/dnsimple/terraform-provider-dnsimple/issues/237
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
            ~ region = "north" -> "North"
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ region = "north" -> "South"
          }
