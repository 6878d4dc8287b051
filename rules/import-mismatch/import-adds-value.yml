# yaml-language-server: $schema=../rule.schema.json
id: import-adds-value
signatures: [import-mismatch]
cause: server-default
priority: 520
confidence: medium
owner: provider

when:
  - difference: presence
    expected: [null, empty]
  - difference: elements

headline: the import finds a value for {attribute} that the create did not store
explanation: >-
  Either the API fills it in after Create has returned, or Read stores it only when there is no prior state.
avoid: Do not hide it with `ImportStateVerifyIgnore`.

fix_kinds: [add-computed, keep-prior-value]
fixes:
  - text: >-
      Store {attribute} the same way in Create and Read, and mark it `Computed` if the server may choose it. A framework
      block has no such flag.
links:
  - title: hashicorp/terraform-plugin-testing#269
    url: https://github.com/hashicorp/terraform-plugin-testing/issues/269
  - title: Import in the framework
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/import

examples:
  match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
      The - symbol indicates attributes missing after import.

        map[string]string{
      +   "port": "80",
        }
  no_match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
      The - symbol indicates attributes missing after import.

        map[string]string{
      -   "port": "80",
        }
