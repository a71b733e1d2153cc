"""`python -m tracewind`."""

from tracewind.cli.app import main

main()
