"""A class's files in, a gradebook and a page out. Pyodide runs all of it but `texts` and `page`."""
