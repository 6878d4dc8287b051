# yaml-language-server: $schema=../rule.schema.json
id: object-vanished
signatures: [inconsistent-result, invalid-result]
cause: object-vanished
priority: 900
confidence: high
owner: provider

when:
  reason: object-absent
  path_end: root

headline: after writing {resource_type}, the provider could not find it
explanation: >-
  Usually the API had not caught up yet, or it rejected the input.
workaround:
  - when:
      operation: update
    text: Look at it in the service, and read the next plan. If that plan creates it again, import it instead.
  - when:
      prose:
        matches: parallelism
    text: Look for it in the service. If it is there, import it and read the next plan.
  - text: >-
      Look for it in the service. If it is there, import it and read the next plan. If only parallel writes fail, try
      `-parallelism=1`.
    verified: {tool: Terraform 1.15.5, scenarios: [object_lost_in_parallel, object_vanished]}
avoid: 'Do not apply again before looking: that can duplicate the object.'

fix_kinds: [retry-after-write, other]
fixes:
  - sdk: sdkv2
    text: >-
      Retry the first read after a write with `retry.RetryContext`, and never call `d.SetId("")` while
      `d.IsNewResource()`.
    code: |
      return retry.RetryContext(ctx, d.Timeout(schema.TimeoutCreate), func() *retry.RetryError {
      	_, err := client.Get(d.Id())
      	if errors.Is(err, ErrNotFound) {
      		return retry.RetryableError(err)
      	} else if err != nil {
      		return retry.NonRetryableError(err)
      	}
      	return nil
      })
    verified: {tool: Terraform 1.15.5, scenarios: [object_vanished]}
  - sdk: framework
    text: Retry the first read after a write, and never call `RemoveResource` from Create or Update.
    code: |
      remote, err := client.Get(id)
      for wait := time.Second / 4; errors.Is(err, ErrNotFound) && wait < time.Minute; wait *= 2 {
      	time.Sleep(wait)
      	remote, err = client.Get(id)
      }
    verified: {tool: Terraform 1.15.5, scenarios: [object_vanished]}
links:
  - title: hashicorp/terraform-provider-google#18642
    url: https://github.com/hashicorp/terraform-provider-google/issues/18642
  - title: hashicorp/terraform-provider-tfe#840
    url: https://github.com/hashicorp/terraform-provider-tfe/issues/840
  - title: Retries in SDKv2
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/retries-and-customizable-timeouts

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      Root object was present, but now absent.
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .note: was cty.StringVal("a"), but now null.
