"""The lab screen: a file for each panel and dialog."""
