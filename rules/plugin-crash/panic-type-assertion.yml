# yaml-language-server: $schema=../rule.schema.json
id: panic-type-assertion
signatures: [plugin-crash]
cause: type-assertion
priority: 510
confidence: high
owner: provider

when:
  panic: type-assertion

headline: '{function} crashed on a value of an unexpected type'
explanation:
  - when:
      asserted_on: error
    text: That line takes an error to be of one type, and the error was of another. The crash hides what it said.
  - when:
      asserted_on: undeclared-key
    text: That line reads a key that the resource's schema does not have, so it got nil.
  - when:
      asserted_on: answer
    text: That line takes a part of the API's answer to be of one type, and it was of another, or missing.
  - when:
      asserted_on: key
      asserted: [nil, nil-block]
    text: That line got nil from a key that is absent or null.
  - when:
      asserted_on: element
      asserted: nil
    text: That line got nil from an element of a list. A null or an empty string in the list does that.
  - when:
      asserted: nil-block
    text: It got nil where it expects a map. Often that is a nested block without arguments.
  - when:
      asserted: nil
    text: It got nil where it expects a value. A null list element does that, and so does a key that is absent.
  - The code asserts one Go type, and the value had another.
workaround:
  - when:
      asserted: nil-block
      asserted_on: {none_of: [error, undeclared-key, answer, key]}
    text: >-
      If the resource has an empty nested block, try setting one of its arguments. Or remove it, though whatever it
      turns on is then off.
    verified: {tool: Terraform 1.15.5, scenarios: [empty_block]}
ask:
  - when:
      has_trace: false
    text: Please paste the first twenty lines after `panic:`.

fix_kinds: [nil-check]
fixes:
  - when:
      asserted_on: undeclared-key
    text: Correct the key, or declare it in the schema.
  - when:
      asserted: value
      asserted_on: [key, element]
    text: Assert the type that the panic names first, and convert it. The two-value form would only hide the mistake.
  - when:
      - asserted_on: {none_of: [undeclared-key, key, element]}
      - {asserted_on: [key, element], asserted: {none_of: [value]}}
    text: >-
      Check the type assertion in {function}. Correct it if it can never hold. Otherwise use the two-value form, and
      handle the case in which it fails.
    verified: {tool: Terraform 1.15.5, scenarios: [empty_block, type_assertion]}
links:
  - title: hashicorp/terraform-provider-aws#19780
    url: https://github.com/hashicorp/terraform-provider-aws/issues/19780

examples:
  match:
    - |
      panic: interface conversion: interface {} is nil, not string

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
  no_match:
    - |
      panic: runtime error: invalid memory address or nil pointer dereference

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
