name: Save a folder in $CACHES
description: Stands in for actions/cache/save under act.
inputs:
  path: {description: The folder, required: true}
  key: {description: Its name, required: true}
runs:
  using: composite
  steps:
    - shell: bash
      env: {FOLDER: "${{ inputs.path }}", KEY: "${{ inputs.key }}"}
      run: mkdir -p "$CACHES" && cp -a "$FOLDER" "$CACHES/$KEY"
