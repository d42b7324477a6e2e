"""Lets `python -m playfield.mcp_server` stand for `playfield-mcp`."""

from playfield.mcp_server import main

main()
