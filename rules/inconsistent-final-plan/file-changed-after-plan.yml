# yaml-language-server: $schema=../rule.schema.json
id: file-changed-after-plan
signatures: [inconsistent-final-plan]
cause: input-changed
priority: 820
confidence: medium
owner: configuration
grouping: related

when:
  - reason: function-result
  - difference: [unrelated, hidden]
    reason: value-changed
    functions: [filebase64sha256, filebase64sha512, filemd5, filesha1, filesha256, filesha512]
  - difference: [unrelated, hidden]
    reason: value-changed
    functions: [file, filebase64, fileset, templatefile, fileexists]
    has_upstream: false
  - difference: [unrelated, hidden]
    reason: value-changed
    attribute:
      matches: (source_(code_)?hash|source_md5|content_md5|md5hash|(file|zip|code|archive)_?(hash|checksum|sha\d*|md5))$
  - difference: unrelated
    expected_shape: digest
    actual_shape: digest
    has_upstream: false
    computed: {none_of: [true]}
    configured: {none_of: [false]}
high_when:
  - reason: function-result
  - functions: [filebase64sha256, filebase64sha512, filemd5, filesha1, filesha256, filesha512]
    has_upstream: false
  - attribute: source_code_hash
possible_when:
  - {reason: value-changed, difference: [unrelated, hidden], configured: {none_of: [false]}}

headline:
  - when:
      reason: function-result
    text: a file changed between plan and apply
  - the file behind {attribute} changed between plan and apply
explanation: >-
  Functions such as `filemd5()` run again during apply, and see a file that was rewritten meanwhile.
workaround:
  - when:
      references: [archive_file, local_file]
      functions:
        none_of: [file, filebase64, filebase64sha256, filebase64sha512, filemd5, filesha1, filesha256, filesha512,
          fileset, templatefile, fileexists]
    text: Build the file before planning, and apply with the same copy.
  - text: >-
      Build the file before planning, and apply with the same copy. If Terraform makes it, take the checksum
      from a data source that depends on that step, such as `archive_file` or `local_file`.
    verified: {tool: Terraform 1.15.5, scenarios: [input_changed]}
avoid: 'Do not add `depends_on`: it does not delay functions.'

fixes:
  - text: >-
      Usually none. If the provider hashes the file itself, plan the hash as unknown while the file may still
      be written.
links:
  - title: hashicorp/terraform#22036
    url: https://github.com/hashicorp/terraform/issues/22036

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .source_code_hash: was
      cty.StringVal("0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a0a"), but now
      cty.StringVal("1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b1b").
    - |
      ```hcl
      resource "example_thing" "main" {
        content = file("motd.txt")
      }
      ```

      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .content: was cty.StringVal("hello"), but now
      cty.StringVal("goodbye").
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .content: was cty.StringVal("hello"), but now
      cty.StringVal("goodbye").
