# yaml-language-server: $schema=../rule.schema.json
id: not-read-on-import
signatures: [non-empty-plan]
cause: import-incomplete
priority: 590
confidence: medium
owner: provider

when:
  topics: import
  expected: [value, zero, hidden]
  actual: null
unless:
  - topics: recurrence
    forces_replacement: false
  - in_test: true
possible_when:
  - {expected: [value, zero, hidden], actual: null, in_test: false}

headline: the import did not fill in {attribute}
explanation: An import starts from the id alone, and state then holds only what the provider reads from the API.
other_cause:
  text: the object really lacks this setting
  check: look at the object in the service.
workaround:
  - when:
      forces_replacement: true
    text: >-
      If the object already has this setting, add {attribute} to `ignore_changes` so that it is not replaced. Later
      edits to it are then not applied.
  - If the planned value is what you want, apply once; if the line comes back, that value is not in force.
workaround_in_use_when:
  ignored: true

fix_kinds: [map-field, add-default]
fixes:
  - when:
      read_back: {none_of: [true]}
    text: Set {attribute} from the response in Read. If it exists only in the provider, give it its default on import.
links:
  - title: Import in the framework
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/import

examples:
  match:
    - |
      I imported it, and the plan wants to add this:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            + image = "debian"
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            + image = "debian"
          }
