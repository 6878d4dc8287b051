# yaml-language-server: $schema=../rule.schema.json
id: elements-changed
signatures: [inconsistent-result]
cause: elements-changed
priority: 540
confidence: medium
owner: provider

when:
  - reason: [element-appeared, element-vanished, actual-set-element, length-changed, block-count-changed,
      block-set-length-changed]
  - resized: true
  - difference: elements
    detail: {none_of: [json-keys]}
unless:
  - reason: [actual-set-element, planned-set-element]
    attribute_reasons: planned-set-element
    resized: false
  # No block came back at all.
  - reason: [block-count-changed, block-set-length-changed]
    actual: zero
high_when:
  reason: [element-appeared, element-vanished]
  path_end: index

headline:
  - when:
      reason: [element-appeared, actual-set-element]
    text: '{attribute} came back with more entries'
  - when:
      reason: element-vanished
    text: entries of {attribute} did not come back
  - '{attribute} came back with different entries'
explanation:
  - when:
      reason: [element-appeared, actual-set-element]
    text: It came back with entries that you did not configure.
  - The service or the provider added, dropped or respelled entries.
workaround:
  - text: See which entries the service holds. If you want them all, list exactly those. They alone are then in force.
    verified: {tool: Terraform 1.15.5, scenarios: [elements_changed]}
avoid: 'Do not hide this with `ignore_changes`: the object itself may be wrong.'

fix_kinds:
  - when: {reason: element-appeared}
    kinds: [normalize-response, keep-prior-value]
  - when: {reason: planned-set-element, planned_by_code: true}
    kinds: [keep-prior-value, plan-logic]
  - when: {left_unsent: true}
    kinds: [send-in-request]
  - kinds: [keep-prior-value, normalize-response, add-computed]
fixes:
  - text: >-
      Check that every entry is sent. Leave entries that the service owns out of state, in Create, Read and
      Update alike.
    code:
      map: |
        func dropServiceKeys[V any](response map[string]V, prefix string) {
        	maps.DeleteFunc(response, func(key string, _ V) bool { return strings.HasPrefix(key, prefix) })
        }
    verified: {tool: Terraform 1.15.5, scenarios: [elements_changed]}
links:
  - title: hashicorp/terraform-provider-google#14380
    url: https://github.com/hashicorp/terraform-provider-google/issues/14380

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .routes: new element 2 has appeared.
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .route: block count changed from 1 to 2.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .routes[1]: was cty.StringVal("a"), but now cty.StringVal("b").
