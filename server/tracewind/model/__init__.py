"""Ask a model over the Messages API. Only `client` and `failures` import the SDK, which is slow to load."""
