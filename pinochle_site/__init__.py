"""The site: settings, root URLs, accounts and the `pinochle` command."""

__version__ = "1.1.0"
