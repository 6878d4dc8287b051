# yaml-language-server: $schema=../rule.schema.json
id: import-null-vs-empty
signatures: [import-mismatch]
cause: null-vs-empty
priority: 450
confidence: medium
owner: provider

when:
  difference: null-vs-empty
high_when:
  expected: null
  error_count: 1

headline: '{attribute} is null on one side of the import and {empty} on the other'
explanation: >-
  Create and Read store an unset value differently. Version 1.6.0 of the testing module dropped a refresh
  that used to hide this.

fix_kinds: [keep-prior-value, add-default]
fixes:
  - text: When {attribute} is unset, store the same form in Create and in Read.
links:
  - title: hashicorp/terraform-plugin-testing#269
    url: https://github.com/hashicorp/terraform-plugin-testing/issues/269
  - title: Data consistency errors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

examples:
  match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
      The - symbol indicates attributes missing after import.

        map[string]string{
      +   "port": "0",
        }
  no_match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
      The - symbol indicates attributes missing after import.

        map[string]string{
      +   "port": "80",
        }
