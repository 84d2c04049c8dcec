"""A course's languages, and their catalogues."""
