"""The site's name, and who may enter, register and chat."""
