"""The site: settings, root URLs, accounts and the `pinochle` command."""
