"""What a paste holds beside the failure: configuration, Go code, versions and secrets."""
