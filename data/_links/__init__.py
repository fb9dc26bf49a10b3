"""Lists on deck sites: tell a link (`sites`), then ask the site for its list (`fetching`)."""
