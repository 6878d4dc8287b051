# yaml-language-server: $schema=../rule.schema.json
id: value-does-not-stick
signatures: [non-empty-plan]
cause: value-overridden
priority: 500
confidence: medium
owner: provider

when:
  difference: [unrelated, presence]

headline: '{attribute} does not keep the configured value'
explanation: >-
  The provider may not send it, the API may overrule it, or something else changes it back. Check the real
  setting.
avoid: >-
  Do not copy the stored value or ignore the change just to quiet the plan: the setting may be wrong.

fixes:
  - text: >-
      Check that Create and Update send {attribute}, and that Read maps the right field. Suppressing the diff
      would accept a wrong setting.
    verified: {tool: Terraform 1.15.5, scenarios: [value_overridden]}
links:
  - title: kenzo0107/terraform-provider-sendgrid#68
    url: https://github.com/kenzo0107/terraform-provider-sendgrid/issues/68

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ tier = "basic" -> "gold"
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ tier = "Gold" -> "gold"
          }
