"""Views: functions from a game and a size to lines of text with tones."""
