"""The program around the core: settings, command line, wiring and HTTP routes."""
