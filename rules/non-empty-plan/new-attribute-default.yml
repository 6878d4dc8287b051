# yaml-language-server: $schema=../rule.schema.json
id: new-attribute-default
signatures: [non-empty-plan]
cause: new-attribute-default
priority: 600
confidence: medium
owner: provider

when:
  - expected: [value, zero]
    actual: null
    configured: false
    topics: {none_of: [import, recurrence]}
    in_test: false
  - topics: upgrade
    expected: [value, zero]
    actual: null
    configured: false
  - topics: upgrade
    expected: [value, zero]
    actual: null
    configured: {none_of: [true]}
    path_end: [name, element-member]
    whole_block: false
unless:
  - topics: recurrence
    configured: {none_of: [false]}
    expected: value
    forces_replacement: false
  - has_default: false
    required: true
possible_when:
  - {expected: [value, zero], actual: null, configured: {none_of: [true]}, required: {none_of: [true]}}

headline:
  - when:
      topics: upgrade
    text: the new provider version gives {attribute} a default that older state lacks
  - the provider gives {attribute} a default that your state lacks
explanation: Terraform reads the default as a change to every object that was made before that default was added.
other_cause:
  - when:
      configured: {none_of: [false]}
    text: you set {attribute}, and it is not saved or not read back
    check: see whether your configuration sets it. If so, check that the service has your value.
workaround:
  - when:
      forces_replacement: true
      topics: {none_of: [upgrade]}
    text: >-
      Add {attribute} to `ignore_changes`; the object then keeps its present value. If this began with a provider
      upgrade, you can also pin the previous version.
  - when:
      forces_replacement: true
    text: Pin the previous provider version until this is fixed.
    verified: {tool: Terraform 1.15.5, scenarios: [new_attribute_default_replaces]}
  - text: If the default is what you want, apply once; if the line comes back, that value is not in force.
    verified: {tool: Terraform 1.15.5, scenarios: [new_attribute_default]}

fix_kinds: [map-field, remove-default]
fixes:
  - text: Give {attribute} its value for existing objects, in Read or in a state upgrader.
    verified: {tool: Terraform 1.15.5, scenarios: [new_attribute_default]}
links:
  - title: Framework defaults
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/default

examples:
  match:
    - |
      I upgraded the provider to 3.1.0 and changed nothing else.

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            + auto_renew = false
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            + auto_renew = false
          }
