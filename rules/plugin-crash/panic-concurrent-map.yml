# yaml-language-server: $schema=../rule.schema.json
id: panic-concurrent-map
signatures: [plugin-crash]
cause: concurrent-map-access
priority: 540
confidence: high
owner: provider

when:
  panic: concurrent-map-access

headline: '{function} used a map while another operation was writing to it'
explanation: >-
  Terraform handles ten resources at once, and here they share a map without a lock, often in the API client. So the
  crash comes and goes.
workaround:
  - text: Run plan and apply with `-parallelism=1`.
    verified: {tool: Terraform 1.15.5, scenarios: [concurrent_map]}
ask:
  - when:
      has_trace: false
    text: Please paste the first twenty lines after `fatal error:`.

fixes:
  - text: Guard every read and write of that map with one mutex, or give each call its own map.
    code: |
      client.mutex.Lock()
      defer client.mutex.Unlock()
    verified: {tool: Terraform 1.15.5, scenarios: [concurrent_map]}
links:
  - title: lxc/terraform-provider-incus#469
    url: https://github.com/lxc/terraform-provider-incus/issues/469

examples:
  match:
    - |
      fatal error: concurrent map read and map write

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/client.(*Client).header(0x0)
          internal/client/client.go:88 +0x1c
    - |
      fatal error: concurrent map iteration and map write
  no_match:
    - |
      panic: assignment to entry in nil map
