"""Who is on a socket: a guest, who is whoever holds a token, or a member, by one of theirs."""
