"""Community cube votes.

durations    "3d" and "12h"
rules        a vote's settings, and which cards may be nominated
pages        the candidates, section by section
closing      the jobs that count a vote and make its cube
result       what they found
count        the count itself, and the one module here that needs numpy
ballot_file  anonymous ballots, from which anyone can repeat a count

Private: _starting, _nominating, _route and _steps are a vote's rules from start to end, and
_choosing finds the vote that a command means.
"""
