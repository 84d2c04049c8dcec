"""Writing the site's pages from compiled lessons."""
