"""The fifth edition: d20 tests, death saves, conditions, concentration, legendary creatures and rests.

This work includes material from the System Reference Document 5.2.1 (“SRD 5.2.1”) by Wizards of the Coast
LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons
Attribution 4.0 International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.
"""

from tracker.rules.fifth.ruleset import FifthEdition

FIFTH_EDITION = FifthEdition()
