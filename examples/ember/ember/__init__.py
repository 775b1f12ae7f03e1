"""Ember: little lantern spirits fight off the dark, with a handful of sparks and one d12."""

from ember.rules import Ember

EMBER = Ember()
