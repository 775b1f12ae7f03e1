"""The time between fights: turns, lights, wandering checks, timers and pinned notes."""
