"""Where candidate turns come from. A source is a function of an `Outlook`, and is listed in `choosing.SOURCES`."""
