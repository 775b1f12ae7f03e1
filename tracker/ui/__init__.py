"""The screen. Keys are routed and views are drawn without Textual; the app only paints them."""
