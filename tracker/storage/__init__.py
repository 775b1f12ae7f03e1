"""Files: the game, the library, exports, and the saves folder that holds them."""
