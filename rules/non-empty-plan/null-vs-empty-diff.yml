# yaml-language-server: $schema=../rule.schema.json
id: null-vs-empty-diff
signatures: [non-empty-plan]
cause: null-vs-empty
priority: 450
confidence: medium
owner: provider

when:
  difference: null-vs-empty
high_when:
  expected: null
  error_count: 1

headline: '{attribute} keeps switching between null and {empty}'
explanation:
  - when:
      expected: zero
    text: >-
      The configuration, or a default in the schema, plans {empty}. The API probably leaves that out of its answer,
      and the provider stores null.
  - Terraform tells the two apart; the API probably does not.
workaround:
  - when:
      expected: null
      is_block: true
      rejects_empty: {none_of: [true]}
    text: Declare the block with nothing in it, if you want that. It is then sent, and may turn a feature on.
  - when:
      expected: null
      rejects_empty: {none_of: [true]}
    text: >-
      Set {attribute} to {empty} explicitly, if you want that. It may then be sent in place of the service's default.
    verified: {tool: Terraform 1.15.5, scenarios: [null_to_empty]}
  - when:
      expected: empty
      whole_block: true
      required: {none_of: [true]}
    text: >-
      Leave the block out while it is empty, for example by making it `dynamic`. The service's default then applies, and
      an empty block may be what turns a feature on.
  - when:
      expected: empty
      required: {none_of: [true]}
    text: >-
      Leave {attribute} out, or pass `null` when it is empty. The service's default then applies, which may not be
      empty, so check it first.
avoid:
  - when:
      expected: zero
    text: >-
      Do not remove the argument without checking the setting afterwards: the server's own value may stay
      in force.

fix_kinds:
  - when: {blank_defaults: true, computed: {none_of: [true]}}
    kinds: [add-default, keep-prior-value]
  - when: {expected: null, actual: empty, sdk: framework}
    kinds: [keep-prior-value, null-for-empty-in-flatten]
  - when: {expected: null}
    kinds: [add-computed, add-default]
  - when: {expected: empty}
    kinds: [keep-prior-value, empty-for-null-in-flatten]
  - when: {left_unsent: true}
    kinds: [send-in-request]
  - when: {default_overruled: true}
    kinds: [remove-default]
  - kinds: [map-field, keep-prior-value]
fixes:
  - sdk: sdkv2
    text: >-
      When the API returns nothing for {attribute}, leave the prior value in state. `d.GetRawConfig()` tells
      null from empty.
  - sdk: framework
    text: >-
      In Read, when the API returns nothing for {attribute}, keep the form that the prior state has. If users
      may write the empty value, always storing null breaks them.
    code:
      list: |
        if len(response.{go_field}) > 0 || len(data.{go_field}.Elements()) > 0 {
        	data.{go_field}, diags = types.ListValueFrom(ctx, data.{go_field}.ElementType(ctx), response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [null_to_empty]}
links:
  - title: SigNoz/terraform-provider-signoz#153
    url: https://github.com/SigNoz/terraform-provider-signoz/issues/153
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - members = [] -> null
          }
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            + note = ""
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - note = "auto" -> null
          }
