# yaml-language-server: $schema=../rule.schema.json
id: null-became-empty
signatures: [inconsistent-result]
cause: null-vs-empty
priority: 650
confidence: high
owner: provider
in_force: true

when:
  difference: null-vs-empty
  expected: null
unsafe_when:
  - actual: zero
    resource_gained_value: true
  - actual: zero
    taken_out: true

headline: '{attribute} was left unset, but the provider stored {empty}'
explanation: Terraform tells the two apart; the API probably does not.
workaround:
  - when:
      expected: null
      is_block: true
    text: Declare the block with nothing in it, if you want that. It is then sent, and may turn a feature on.
  - when:
      rejects_empty: {none_of: [true]}
    text: >-
      Set {attribute} to {empty} explicitly, if you want that. It may then be sent in place of the service's default.
    verified: {tool: Terraform 1.15.5, scenarios: [legacy_tolerated, null_to_empty]}

fix_kinds:
  - when: {blank_defaults: true, computed: {none_of: [true]}}
    kinds: [add-default, keep-prior-value]
  - when: {computed: true}
    kinds: [use-non-null-state, add-default, remove-use-state-for-unknown, plan-logic]
  - when: {actual: zero, actual_shape: number}
    kinds: [add-computed, keep-prior-value]
  - when: {actual: zero}
    kinds: [add-default, keep-prior-value, add-computed]
  - kinds: [keep-prior-value, null-for-empty-in-flatten, add-default]
fixes:
  - sdk: sdkv2
    text: Call `d.Set` on {attribute} only when the API returns a value or state has one.
    code:
      string: |
        if response.{go_field} != "" || d.Get("{go_key}") != "" {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [legacy_tolerated]}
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
    verified: {tool: Terraform 1.15.5, scenarios: [null_to_empty, null_to_empty_string]}
  - sdk: framework
    kind: add-default
    when:
      actual: zero
      schema_type: bool
      # Null in older state would otherwise force a replacement.
      plan_modifiers: {none_of: [RequiresReplace, RequiresReplaceIf, RequiresReplaceIfConfigured]}
    text: >-
      Give {attribute} the API's default with `booldefault.StaticBool(false)`, and mark it `Computed` (framework 1.2).
      Check whether that changes the request for those who leave it out.
  - sdk: framework
    kind: use-non-null-state
    when:
      computed: true
      keeps_state: true
    text: >-
      `UseStateForUnknown` carries a null forward. Use `UseNonNullStateForUnknown` (framework 1.17) on {attribute}.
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
      .note: was null, but now cty.StringVal("").
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .paused: was null, but now cty.False.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .note: was null, but now cty.StringVal("auto").
