"""The log as a story: searched, recapped, counted and exported."""
