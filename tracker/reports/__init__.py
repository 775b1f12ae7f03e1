"""What can be said about a game: its public state, the players' view, sheets, the recap, Markdown."""
