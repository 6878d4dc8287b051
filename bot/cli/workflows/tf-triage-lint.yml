name: tf-triage lint
on:
  pull_request:

permissions: {}

concurrency:
  group: tf-triage-lint-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read # the settings file and the two commits
    steps:
      - uses: OWNER/tf-triage@COMMIT
        with:
          fail-on-flaws: false
