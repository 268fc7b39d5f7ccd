"""Posting a campaign's public play to a Discord channel."""
