# yaml-language-server: $schema=../rule.schema.json
id: config-varies
signatures: [non-empty-plan]
cause: config-varies
priority: 950
confidence: medium
owner: configuration
grouping: related

when:
  - expected: [unknown, hidden]
    functions: [timestamp, uuid, bcrypt]
    configured: true
  # Without the configuration, the function is only mentioned, and may feed any line.
  - expected: unknown
    functions: [timestamp, uuid, bcrypt]
    configured: {none_of: [false]}
    unknown_count: 1
  - expected: unknown
    functions: timestamp
    configured: {none_of: [false]}
    attribute: {none_of: [created_at, created_on, updated_at, modified_on, last_updated]}
    actual_shape: time
  - expected: unknown
    path_end: key
    actual_shape: time
  - difference: unrelated
    functions: plantimestamp
    configured: true
high_when:
  configured: true
  functions: [timestamp, plantimestamp, uuid, bcrypt]
possible_when:
  - {expected: unknown, configured: {none_of: [false]}}

headline: the configuration gives {attribute} a new value on every run
explanation: >-
  `timestamp()`, `uuid()` and `bcrypt()` return something else each time, so the plan can never be empty. Other
  "known after apply" lines follow from that.
workaround: >-
  Take the value from a resource that keeps it, such as `time_static`, `random_uuid` or `random_password`, or add
  {attribute} to `ignore_changes`. Later edits to it are then not applied.
workaround_in_use_when:
  ignored: true
links:
  - title: The lifecycle block
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle

examples:
  match:
    - |
      Every plan shows this again:

      ```hcl
      resource "example_thing" "main" {
        note = timestamp()
      }
      ```

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ note = "2025-03-04T10:11:12Z" -> (known after apply)
          }
  no_match:
    - |
      Every plan shows this again:

      ```hcl
      resource "example_thing" "main" {
        note = "a"
      }
      ```

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ seen = "2025-03-04T10:11:12Z" -> (known after apply)
          }
