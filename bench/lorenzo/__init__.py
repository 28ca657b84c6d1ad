"""What Lorenzo il Magnifico costs the server, and how well the computer plays it."""
