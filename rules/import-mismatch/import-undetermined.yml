# yaml-language-server: $schema=../rule.schema.json
id: import-undetermined
signatures: [import-mismatch]
cause: undetermined
priority: 0
confidence: medium
owner: unknown

headline: the imported state differs from the created one
explanation: The paste does not show how.
ask: Please paste the difference that the test prints after this line.

links:
  - title: Import in SDKv2
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/import#importstateverifyignore
  - title: Import in the framework
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/import

examples:
  match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
  no_match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
      The - symbol indicates attributes missing after import.

        map[string]string{
      -   "tier": "gold",
        }
