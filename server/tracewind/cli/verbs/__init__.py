"""Each command with its options. They import the pipeline only when run, so that `--help` is quick."""
