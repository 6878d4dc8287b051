# yaml-language-server: $schema=../rule.schema.json
id: import-incomplete
signatures: [import-mismatch]
cause: import-incomplete
priority: 600
confidence: medium
owner: provider

when:
  - difference: presence
    actual: [null, empty]
  - expected: zero
    actual: null
  - expected: hidden
    actual: null
high_when:
  expected: {none_of: [zero]}

headline: Read does not fill in {attribute}, so an import lacks it
explanation: >-
  After a create the value is left over from the configuration. An import starts from the id alone.
avoid: Do not hide it with `ImportStateVerifyIgnore`, unless the API never holds the value.

fix_kinds: [map-field, add-default]
fixes:
  - sdk: sdkv2
    when:
      read_back: {none_of: [true]}
    text: >-
      Call `d.Set` on {attribute} in Read. If it exists only in the provider, give it its default in the
      importer.
    code: |
      if err := d.Set("{go_key}", response.{go_field}); err != nil {
      	return err
      }
    verified: {tool: Terraform 1.15.5, scenarios: [import_incomplete]}
  - sdk: framework
    when:
      read_back: {none_of: [true]}
    text: >-
      Map {attribute} from the response in Read. If it exists only in the provider, give it its default in
      `ImportState`.
    code:
      string: |
        data.{go_field} = types.StringValue(response.{go_field})
    verified: {tool: Terraform 1.15.5, scenarios: [import_incomplete]}
links:
  - title: hashicorp/terraform-plugin-testing#269
    url: https://github.com/hashicorp/terraform-plugin-testing/issues/269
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
      -   "note": "kept",
        }
  no_match:
    - |
      Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below.
      The - symbol indicates attributes missing after import.

        map[string]string{
      +   "note": "auto",
        }
