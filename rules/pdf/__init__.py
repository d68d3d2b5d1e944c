"""HTML to PDF. `press` is for the server; `typesetter` does the work and is slow to import."""
