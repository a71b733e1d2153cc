"""The stages, chained into the jobs that the command line and the server offer."""
