# yaml-language-server: $schema=../rule.schema.json
id: empty-became-null
signatures: [inconsistent-result]
cause: null-vs-empty
priority: 640
confidence: high
owner: provider
in_force: true

when:
  difference: null-vs-empty
  expected: empty
unsafe_when:
  resource_lost_value: true

headline: '{attribute} was planned as {empty}, but the provider stored null'
explanation: Terraform tells the two apart; the API probably does not.
workaround:
  - when:
      configured: {none_of: [false]}
      required: {none_of: [true]}
      has_default: {none_of: [true]}
    text: >-
      Leave {attribute} out, or pass `null` when it is empty. The service's default then applies, which may not be
      empty, so check it first.
    verified: {tool: Terraform 1.15.5, scenarios: [empty_to_null]}
workaround_in_use_when:
  # Without a default, the pasted block may be from before the change that failed.
  configured: false
  has_default: true

fix_kinds:
  - when: {blank_defaults: true, computed: {none_of: [true]}}
    kinds: [add-default, keep-prior-value]
  - when: {computed: true}
    kinds: [empty-for-null-in-flatten]
  - kinds: [keep-prior-value, empty-for-null-in-flatten, add-default]
fixes:
  - sdk: sdkv2
    text: >-
      Call `d.Set` on {attribute} only when the API returns a value or state has one. `d.GetRawConfig()` tells
      null from empty.
  - sdk: framework
    kind: keep-prior-value
    text: >-
      In Create, Read and Update, when the API returns nothing for {attribute}, keep the form that the plan or
      prior state has. Always storing one form breaks those who use the other.
    code:
      string: |
        if response.{go_field} != data.{go_field}.ValueString() { // null reads as ""
        	data.{go_field} = types.StringValue(response.{go_field})
        }
      list: |
        if len(response.{go_field}) > 0 || len(data.{go_field}.Elements()) > 0 {
        	data.{go_field}, diags = types.ListValueFrom(ctx, data.{go_field}.ElementType(ctx), response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [empty_list_to_null, empty_to_null]}
  - sdk: framework
    kind: empty-for-null-in-flatten
    when:
      computed: true
    text: Since {attribute} is `Computed`, it may be empty even when it is left out. Store an empty value, never null.
links:
  - title: SigNoz/terraform-provider-signoz#153
    url: https://github.com/SigNoz/terraform-provider-signoz/issues/153
  - title: What Create may return
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/create#caveats

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .members: was cty.ListValEmpty(cty.String), but now null.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .paused: was cty.False, but now null.
