"""Reading a course's Markdown and TOML, running its labs, and checking both."""
