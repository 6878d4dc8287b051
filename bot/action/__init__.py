"""The GitHub Action: the pipeline for one event, with a cache folder in place of the server's database."""
