# yaml-language-server: $schema=../rule.schema.json
id: data-source-deferred
signatures: [non-empty-plan]
cause: deferred-data-source
priority: 900
confidence: medium
owner: configuration
grouping: related

when:
  - reason: deferred-read
  - deferred_read: true
    expected: unknown
  - deferred_read: true
    data_depends_on: true
    unknown_count: {at_least: 1}
  - data_depends_on: true
    reason: unstated
  - data_depends_on: true
    expected: unknown
  - from_data_source: true
    configured: true
    expected: unknown
high_when:
  deferred_read: true
possible_when:
  - {expected: unknown, configured: {none_of: [false]}}

headline:
  - when:
      data_depends_on: true
    text: '`depends_on` on a data source delays its read until apply'
  - a data source is read only during apply, so its results are unknown in the plan
explanation:
  - when:
      data_depends_on: true
      terraform_version: {below: '0.13'}
    text: >-
      Before Terraform 0.13 that happens on every plan, so whatever uses the data source always shows a change.
      The resource and its provider are not at fault.
  - >-
    Terraform waits whenever something that the data source depends on has a pending change. Whatever uses
    its results then shows a change too.
workaround:
  - when:
      data_depends_on: true
    text: >-
      Remove `depends_on` from the data block. If the order matters, refer to an attribute of that resource
      through a local. Otherwise it is then read before that resource changes.
    verified: {tool: Terraform 0.12.31, scenarios: [deferred_read]}
  - text: >-
      Remove any `depends_on` from the data block or its module, and pass in the values instead; it is then read while
      planning. Otherwise
      settle the change that it waits for.
    verified: {tool: Terraform 1.15.5, scenarios: [deferred_read_pending]}
avoid: 'Do not apply without reading the plan: an unknown value can force a replacement.'

links:
  - title: hashicorp/terraform#26383
    url: https://github.com/hashicorp/terraform/issues/26383

examples:
  match:
    - |
      Every plan shows this again:

        # data.example_lookup.main will be read during apply
       <= data "example_lookup" "main" {
            + address = (known after apply)
          }

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ address = "10.0.0.1" -> (known after apply)
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ address = "10.0.0.1" -> (known after apply)
          }
