"""The players' page, and the server behind it. Nothing here loads until the GM shares a game."""
