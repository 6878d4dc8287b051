"""From a paste to the text that Terraform printed. Start at `output.py`."""
