"""The server behind `learnloop serve`."""
