"""Packing Pyodide, NumPy and learnloop for the browser."""
