name: tf-triage schedule
on:
  schedule:
    - cron: "17 */6 * * *"
  workflow_dispatch:

permissions: {}

concurrency:
  group: tf-triage-index

jobs:
  triage:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      issues: write # comments, labels and reactions
      contents: read # the settings file, the changelog and the provider's source
    steps:
      - uses: OWNER/tf-triage@COMMIT
