"""Between an encounter's rows and its game's pure functions, and what each member may see of the result."""
