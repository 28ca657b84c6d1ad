"""The games on offer, and the files that plug-ins bring for the browser."""
