# yaml-language-server: $schema=../rule.schema.json
id: old-terraform-rejects-plan
signatures: [invalid-plan]
cause: core-version
priority: 700
confidence: medium
owner: core

when:
  reason: not-computed
  terraform_version: {at_least: '0.15', below: '1.2'}
  error_count: {at_least: 3}
unless:
  in_test: true
possible_when:
  reason: not-computed
  error_count: {at_least: 2}
unsafe_when:
  terraform_version: {at_least: '1.2'}

headline: this Terraform version is too old for this provider release
explanation: >-
  The error blames the provider, but older Terraform releases reject some plans that newer ones accept.
workaround: Upgrade Terraform, or pin the last provider version that worked.

fixes:
  - text: State the oldest supported Terraform version in the release notes.
links:
  - title: cloudflare/terraform-provider-cloudflare#2195
    url: https://github.com/cloudflare/terraform-provider-cloudflare/issues/2195

examples:
  match:
    - |
      Terraform v1.0.5

      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.paused: planned value cty.False
      for a non-computed attribute.

      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.proxied: planned value cty.False
      for a non-computed attribute.

      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.locked: planned value cty.False
      for a non-computed attribute.
  no_match:
    - |
      Terraform v1.9.5

      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.paused: planned value cty.False
      for a non-computed attribute.

      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.proxied: planned value cty.False
      for a non-computed attribute.

      Error: Provider produced invalid plan
      Provider "example" planned an invalid value for example_thing.main.locked: planned value cty.False
      for a non-computed attribute.
