name: tf-triage
on:
  issues:
    types: [opened, edited, closed, reopened, unlabeled, deleted, transferred]
  issue_comment:
    types: [created, edited, deleted]

permissions: {}

concurrency:
  group: tf-triage-${{ github.event.issue.number }}

jobs:
  triage:
    if: ${{ !github.event.issue.pull_request }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      issues: write # comments, labels and reactions
      contents: read # the settings file, the changelog and the provider's source
    steps:
      - uses: OWNER/tf-triage@COMMIT
