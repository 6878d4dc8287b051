# The GitHub App's manifest. The first-run page adds the addresses and hands it to GitHub.
# GitHub never reads this file, so change an App that already exists in its settings there.
name: tf-triage
description: Explains Terraform provider errors in new issues, with their likely cause, a safe workaround and the fix.
public: false # only the account that owns the App can install it

default_permissions:
  issues: write # comments, labels, reactions and the weekly summary
  contents: read # .github/tf-triage.yml, the changelog and the provider's source
  metadata: read # who may use /explain

# Events about installations are always sent, and cannot be listed here.
default_events:
  - issues
  - issue_comment
  - repository
