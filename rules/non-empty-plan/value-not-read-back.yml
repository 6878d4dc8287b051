# yaml-language-server: $schema=../rule.schema.json
id: value-not-read-back
signatures: [non-empty-plan]
cause: value-not-returned
priority: 540
confidence: medium
owner: provider

when:
  - expected: value
    actual: [null, empty, zero]
  - entries: missing
  - difference: [hidden, unrelated]
    topics: not-returned
high_when:
  expected: value
  actual: null
  in_test: true
possible_when:
  - {difference: hidden}

headline:
  - when:
      - difference: elements
      - path_end: key
    text: some keys of {attribute} are configured, but never come back
  - when: {has_default: true, configured: {none_of: [true]}}
    text: '{attribute} is planned each time, but never comes back'
  - '{attribute} is configured, but never comes back'
explanation:
  - when:
      sent: false
    text: The provider's source does not send it, so it is never saved.
  - when:
      detail: json-keys
    text: The stored JSON lacks keys that yours has. APIs often leave out keys that hold their default.
  - when:
      read_back: false
    text: The provider's source does not read it back from the API.
  - when:
      read_back: true
    text: The API does not return it, or returns it in a form that the provider drops.
  - when:
      in_test: true
    text: It was never saved, or is not returned, or is not read.
  - The API does not return it, or the provider does not read it.
other_cause:
  when:
    - sent: {none_of: [true, false]}
      topics: {none_of: [not-returned]}
    - sent: true
      read_back: {none_of: [false]}
      topics: {none_of: [not-returned]}
  text: it is never saved, so your value is not in force
  check: look at the setting in the service.
workaround:
  - when:
      detail: json-keys
    text: >-
      Leave out the added keys that only repeat a default. The service's default then applies, so check that it is your
      value.
  - when:
      - difference: elements
      - path_end: key
    text: If the service has your values, add those keys alone to `ignore_changes`. Later edits are then not applied.
  # The framework plans a default after `ignore_changes` has put null in its place.
  - when:
      - sdk: {none_of: [framework]}
      - has_default: {none_of: [true]}
    text: >-
      If the setting is in effect, add {attribute} to `ignore_changes`. Later edits to it are then not applied.
    verified: {tool: Terraform 1.15.5, scenarios: [value_not_returned]}
workaround_in_use_when:
  ignored: true

fix_kinds:
  - when: {left_unsent: true}
    kinds: [send-in-request]
  - kinds: [map-field, keep-prior-value, send-in-request]
fixes:
  - sdk: sdkv2
    text: >-
      Check that {attribute} is sent and that Read sets it. If the API never returns it, leave the prior value
      in state.
    code:
      string: |
        if response.{go_field} != "" {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [value_not_returned]}
  - sdk: framework
    text: >-
      Check that {attribute} is sent and that Read maps it. If the API never returns it, keep the prior value,
      or consider `WriteOnly`. `Sensitive` would only hide the difference.
    code:
      string: |
        if response.{go_field} != "" {
        	data.{go_field} = types.StringValue(response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [value_not_returned]}
  - kind: send-in-request
    when:
      sent: false
    text: The source does not send {attribute}. Send it, or require replacement if the API cannot change it.
  - kind: map-field
    when:
      read_back: false
    text: The source does not read {attribute} back. If the API returns it, map it to state with the other attributes.
links:
  - title: hashicorp/terraform-provider-aws#39548
    url: https://github.com/hashicorp/terraform-provider-aws/issues/39548
  - title: Write-only arguments in SDKv2
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/write-only-arguments
  - title: Write-only arguments
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/write-only-arguments

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            + key_id = "k-1"
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - key_id = "k-1" -> null
          }
