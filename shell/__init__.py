"""Everything that touches the outside: sockets, MCP, HTTP and the command line."""
