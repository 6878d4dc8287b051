# yaml-language-server: $schema=../rule.schema.json
id: diff-undetermined
signatures: [non-empty-plan]
cause: undetermined
priority: 0
confidence: medium
owner: unknown

headline: the plan for {resource_type} is not empty after an apply
explanation: State and configuration still disagree, but the paste does not show how.
avoid:
  - when:
      in_test: true
    text: 'Do not set `ExpectNonEmptyPlan`: it only hides this.'
ask:
  - when:
      in_test: true
    text: >-
      Please paste the changed lines of the plan. Does the step follow an upgrade or an import? Then use a
      plan check instead of `PlanOnly`.
  - >-
    Please paste this resource's part of the plan and of the configuration, with secrets masked.

links:
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Step 1/2 error: After applying this test step, the plan was not empty.
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ tier = "basic" -> "gold"
          }
