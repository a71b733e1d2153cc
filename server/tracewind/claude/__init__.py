"""The Claude engine: it starts from the local engine's draft, and takes a model's section only if that is no worse."""
