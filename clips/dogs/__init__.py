"""Motion for four legs. A clip is a table of channels that any dog can be posed from."""
