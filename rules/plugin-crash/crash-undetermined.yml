# yaml-language-server: $schema=../rule.schema.json
id: crash-undetermined
signatures: [plugin-crash]
cause: undetermined
priority: 0
confidence: medium
owner: provider

headline:
  - when:
      has_trace: true
    text: '{function} crashed'
  - the provider stopped in the middle of a request
explanation:
  - when:
      has_trace: true
    text: The panic is not one of the common kinds.
  - >-
    It crashed or was killed, for example for lack of memory. Only a stack trace can tell which.
ask:
  - when:
      has_trace: true
    text: Please share the resource's configuration, with secrets masked.
  - text: >-
      If the output has a line starting `panic:`, please paste it and the twenty lines after it. OpenTofu prints
      them only with `TF_LOG_PROVIDER=ERROR`.

links:
  - title: grafana/terraform-provider-grafana#1900
    url: https://github.com/grafana/terraform-provider-grafana/issues/1900

examples:
  match:
    - |
      panic: unreachable state

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
  no_match:
    - |
      panic: assignment to entry in nil map

      goroutine 41 [running]:
      example.com/terraform-provider-example/internal/provider.flattenThing(0x0)
          internal/provider/thing.go:88 +0x1c
