name: Restore a folder from $CACHES
description: Stands in for actions/cache/restore under act.
inputs:
  path: {description: The folder, required: true}
  key: {description: Its name, required: true}
  restore-keys: {description: One prefix, default: ""}
outputs:
  cache-hit: {description: Whether the key itself was found, value: "${{ steps.copy.outputs.hit }}"}
runs:
  using: composite
  steps:
    - id: copy
      shell: bash
      env: {FOLDER: "${{ inputs.path }}", KEY: "${{ inputs.key }}", PREFIX: "${{ inputs.restore-keys || inputs.key }}"}
      run: |
        found=$(ls -dt "$CACHES/$PREFIX"* 2>/dev/null | head -1) || true
        if [ -d "$CACHES/$KEY" ]; then found="$CACHES/$KEY"; echo hit=true >>"$GITHUB_OUTPUT"; fi
        if [ -n "$found" ]; then cp -a "$found" "$FOLDER"; fi
