# yaml-language-server: $schema=../rule.schema.json
id: two-owners
signatures: [non-empty-plan]
cause: conflicting-owners
priority: 820
confidence: medium
owner: configuration
grouping: related

when:
  - companion_resource: true
    entries: [added, both]
  - companion_resource: true
    difference: [elements, unrelated]
    entries: {none_of: [missing]}
  - topics: alternation
    entries: [added, both]
  - topics: alternation
    reason: unstated
  - operation: create
    resource_type:
      matches: _(association|attachment|member|membership|rule|binding|route)$
possible_when:
  - {entries: [added, both]}
  - {difference: [elements, unrelated]}

headline:
  - when:
      reason: unstated
    text: two resources manage the same setting, and one keeps removing {resource_type}
  - two resources manage {attribute}, and each undoes the other
explanation: >-
  An inline argument and a separate resource set the same thing, so applying one causes a diff on the other.
other_cause:
  - when:
      companion_resource: false
    text: the provider reads the object back wrongly
    check: see whether a second resource, or an inline argument, sets the same thing.
workaround:
  - text: >-
      Manage it in one place. To leave it to the other resource, remove the inline argument, and list it in
      `ignore_changes` if the diff stays. Only the other resource then counts, so first move your entries there.
    verified: {tool: Terraform 1.15.5, scenarios: [conflicting_owners]}
workaround_in_use_when:
  ignored: true
avoid: 'Do not set the argument to `[]` to mean "unmanaged": that deletes the live entries.'

fixes:
  - kind: add-computed
    text: >-
      Usually none. Making the inline argument `Optional` and `Computed` lets it be left out.
links:
  - title: cloud-gov/terraform-provision#2359
    url: https://github.com/cloud-gov/terraform-provision/pull/2359

examples:
  match:
    - |
      Every apply alternates between adding and removing this:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - route = "10.1.0.0/16" -> null
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            - route = "10.1.0.0/16" -> null
          }
