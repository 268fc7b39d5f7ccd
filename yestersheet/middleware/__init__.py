"""What happens to every request, around its view. `settings.MIDDLEWARE` gives the order."""
