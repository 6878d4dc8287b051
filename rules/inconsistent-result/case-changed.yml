# yaml-language-server: $schema=../rule.schema.json
id: case-changed
signatures: [inconsistent-result]
cause: case-normalized
priority: 700
confidence: high
owner: provider
in_force: true

when:
  difference: case

headline: '{attribute} comes back in another letter case'
explanation: The planned and returned values differ {difference}.
workaround:
  - text: >-
      If letter case does not matter in it, write the spelling after "but now". The object then keeps that one.
    verified: {tool: Terraform 1.15.5, scenarios: [case_normalized]}

fix_kinds:
  - when: {sdk: sdkv2}
    kinds: [diff-suppress, normalize-response]
  - kinds: [keep-prior-value, custom-type, normalize-response, reject-input]
fixes:
  - sdk: sdkv2
    text: >-
      If the service ignores case in {attribute}, keep the configured value when the response differs only in that. A
      `DiffSuppressFunc` is not enough: it does not act on the result of an apply.
    code:
      string: |
        if !strings.EqualFold(d.Get("{go_key}").(string), response.{go_field}) {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [case_normalized]}
  - sdk: framework
    when:
      has_custom_type: {none_of: [true]}
    text: >-
      If the service ignores case in {attribute}, give it a custom type whose semantic equality does too. Do not rewrite
      it in a plan modifier: a configured value must be planned as written.
    code:
      string: |
        func (v AnyCase) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
        	text, diags := other.ToStringValue(ctx)
        	return strings.EqualFold(v.ValueString(), text.ValueString()), diags
        }
    verified: {tool: Terraform 1.15.5, scenarios: [case_normalized]}
  - when:
      has_custom_type: true
    text: >-
      The custom type of {attribute} does not forgive this difference.
      Extend it, if the API means the same by both.
links:
  - title: dnsimple/terraform-provider-dnsimple#237
    url: https://github.com/dnsimple/terraform-provider-dnsimple/issues/237
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .region: was cty.StringVal("North"), but now cty.StringVal("NORTH").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .region: was cty.StringVal("North"), but now cty.StringVal("South").
