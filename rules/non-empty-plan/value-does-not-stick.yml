# yaml-language-server: $schema=../rule.schema.json
id: value-does-not-stick
signatures: [non-empty-plan]
cause: value-overridden
priority: 500
confidence: medium
owner: provider

when:
  difference: [unrelated, presence]
unless:
  - whole_block: true
    cut_off: true
  - recurs: false
    topics: edit

headline: '{attribute} does not keep the configured value'
explanation:
  - when:
      sent: false
    text: The provider's source does not send it, so your value is not in force.
  - when:
      sent: true
    text: The API may overrule it. Your value is probably not in force.
  - The provider may not send it, or the API may overrule it. Your value is probably not in force.
other_cause:
  - when:
      expected: zero
      configured: {none_of: [true, false]}
    text: you do not set {attribute}, and the API's default differs from the provider's
    check: see whether your configuration sets it.
  - when:
      sent: {none_of: [false]}
    text: both values name the same thing, and the API prefers its own form
    check: look at the setting in the service.
avoid: >-
  Do not copy the stored value or ignore the change: the setting may be wrong.

fix_kinds:
  - when: {left_unsent: true}
    kinds: [send-in-request]
  - when: {default_overruled: true}
    kinds: [remove-default]
  - kinds: [normalize-response, map-field, diff-suppress, keep-prior-value]
fixes:
  - text: >-
      Check that {attribute} is sent, and that Read maps the right field. Suppress the diff only if both values
      mean the same.
    verified: {tool: Terraform 1.15.5, scenarios: [value_overridden]}
  - kind: send-in-request
    when:
      sent: false
    text: The source does not send {attribute}. Send it, or require replacement if the API cannot change it.
links:
  - title: kenzo0107/terraform-provider-sendgrid#68
    url: https://github.com/kenzo0107/terraform-provider-sendgrid/issues/68

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main must be replaced
      -/+ resource "example_thing" "main" {
            ~ tier = "basic" -> "gold" # forces replacement
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ tier = "Gold" -> "gold"
          }
