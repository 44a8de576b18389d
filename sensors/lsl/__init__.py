"""Lab Streaming Layer. liblsl is loaded only in a child process, which `link.py` talks to in lines of JSON."""
