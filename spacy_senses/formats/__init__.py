"""The file formats that the command line reads and writes."""
