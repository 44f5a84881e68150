"""What both components stand on, and the command line."""
