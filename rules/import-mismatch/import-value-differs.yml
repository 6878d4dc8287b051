# yaml-language-server: $schema=../rule.schema.json
id: import-value-differs
signatures: [import-mismatch]
cause: value-overridden
priority: 500
confidence: medium
owner: provider

when:
  difference: unrelated

headline: '{attribute} has one value after the create and another after the import'
explanation: Either the state never matched the API, or the value changed between the two steps.
avoid: Do not hide it with `ImportStateVerifyIgnore`.

fix_kinds: [keep-prior-value, send-in-request, normalize-response]
fixes:
  - text: >-
      Check that {attribute} is sent, and fill state from a read made once the write has settled.
links:
  - title: Import in SDKv2
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/import#importstateverifyignore
  - title: Import in the framework
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/import

examples:
  match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
      The - symbol indicates attributes missing after import.

        map[string]string{
      -   "tier": "gold",
      +   "tier": "basic",
        }
  no_match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
      The - symbol indicates attributes missing after import.

        map[string]string{
      -   "tier": "gold",
        }
