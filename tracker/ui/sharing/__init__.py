"""The GM's side of sharing a game with the players' phones. It loads only when the GM shares."""
