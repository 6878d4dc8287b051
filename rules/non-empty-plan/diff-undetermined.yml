# yaml-language-server: $schema=../rule.schema.json
id: diff-undetermined
signatures: [non-empty-plan]
cause: undetermined
priority: 0
confidence: medium
owner: unknown

headline:
  - when:
      recurs: false
    text: the plan changes {resource_type}, and the report does not say that this comes back after an apply
  - the plan for {resource_type} is not empty after an apply
explanation:
  - when:
      recurs: false
    text: After an edit to the configuration or to the object, a plan with changes is normal.
  - when:
      whole_block: true
      cut_off: true
    text: >-
      The paste ends in a block that the plan removes. A set shows an edited block as one removed and one added,
      so the real difference may be in the rest.
  - when:
      reason: unstated
      operation: replace
    text: The paste does not show which line forces the replacement. Lines that turn unknown or null only follow from it.
  - when:
      operation: create
    text: Terraform plans to create it again, so the provider probably does not find the object when it refreshes.
  - State and configuration still disagree, but the paste does not show how.
avoid:
  - when:
      in_test: true
    text: 'Do not set `ExpectNonEmptyPlan`: it only hides this.'
ask:
  - when:
      recurs: false
    text: Once it has been applied, does the next plan show the same change?
  - when:
      recurs: false
    text: Did the configuration, the provider's version or the object change since the last run?
  - when:
      whole_block: true
      cut_off: true
    text: Does the plan also add a block to {attribute}? If so, please paste both, with secrets masked.
  - when:
      reason: unstated
      operation: replace
    text: Please paste the line of the plan that ends in `# forces replacement`, with secrets masked.
  - when:
      operation: create
    text: Does the object still exist in the service after the apply?
  - when:
      reason: unstated
      in_test: true
    text: >-
      Which attribute changes? If the plan shows none, compare `before` and `after` in `terraform show -json` of
      the saved plan. If the step follows an upgrade or an import, use a plan check instead of `PlanOnly`.
  - when:
      reason: unstated
      has_configuration: true
    text: Please paste this resource's changed lines from the plan, with secrets masked.
  - when:
      reason: unstated
    text: Please paste this resource's part of the plan and of the configuration, with secrets masked.
  - The values of {attribute} are cut off or masked. How do the two sides differ? A description is enough.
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
