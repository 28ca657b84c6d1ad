"""Invite links: the address that friends can open, and what a chat app shows for one."""
