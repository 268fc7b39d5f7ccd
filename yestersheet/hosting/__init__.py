"""The commands for whoever runs a server, and the processes that they start."""
