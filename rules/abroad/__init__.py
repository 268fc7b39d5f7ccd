"""A character away from this table: on paper, or in another tool."""
