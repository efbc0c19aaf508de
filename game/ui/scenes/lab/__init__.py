"""The lab screen: a file for each view, panel and dialog."""
