# yaml-language-server: $schema=../rule.schema.json
# One side has a layer of quotes too many: as an error after apply, or as a diff.
common:
  cause: value-double-quoted
  confidence: high
  owner: provider
  when:
    difference: quoting

  headline:
    - when:
        detail: quotes-removed
      text: '{attribute} comes back without its outer quotes'
    - '{attribute} comes back with an extra layer of quotes'
  explanation:
    - when:
        detail: quotes-removed
      text: The values differ {difference}. The API or the provider strips it.
    - >-
      The values differ {difference}. The object may really hold the quoted text, so check it in the service.
  workaround:
    - when:
        detail: quotes-removed
      text: Leave out the inner quotes, if the service does not need them. It then gets the bare text.
  avoid:
    - when:
        detail: {none_of: [quotes-removed]}
      text: 'Do not add the quotes to your configuration: if the provider adds them, that only makes another layer.'

  fixes:
    - sdk: framework
      text: >-
        Where {attribute} is sent or stored, look for `.String()`, which quotes, in place of `.ValueString()`, and for
        JSON that is encoded twice. If the API does the quoting, keep the configured form.
      code:
        string: |
          request.{go_field} = data.{go_field}.ValueString() // String() would add quotes
      verified: {tool: Terraform 1.15.5, scenarios: [value_double_quoted]}
    - sdk: sdkv2
      text: >-
        Where {attribute} is sent or stored, look for `%q` and for JSON that is encoded twice. If the API does the
        quoting, keep the configured form.
  links:
    - title: Accessing values
      url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/accessing-values

rules:
  - id: quotes-added
    fix_kinds: [normalize-response, send-in-request]
    signatures: [inconsistent-result]
    priority: 710
    examples:
      match:
        - |
          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .note: was cty.StringVal("a"), but now cty.StringVal("\"a\"").
      no_match:
        - |
          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .note: was cty.StringVal("a"), but now cty.StringVal("\"b\"").

  - id: quotes-diff
    fix_kinds: [normalize-response, send-in-request]
    signatures: [non-empty-plan]
    priority: 710
    examples:
      match:
        - |
          Every plan shows this again, straight after an apply:

            # example_thing.main will be updated in-place
            ~ resource "example_thing" "main" {
                ~ note = "\"a\"" -> "a"
              }
      no_match:
        - |
          Every plan shows this again, straight after an apply:

            # example_thing.main will be updated in-place
            ~ resource "example_thing" "main" {
                ~ note = "\"b\"" -> "a"
              }
