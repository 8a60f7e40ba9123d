"""The game-independent machine that compiled scripts run on.

A `Program` is the immutable result of compiling; a `State` is one game of it, as flat data.
The other modules are the operations that generated code calls, each taking the state first.
Turns, priority windows and the effect stack are written on top of those in `core.tale`.

At run time every script value is plain data. Cards, seats and zones are small integers, enum
members are their names, `none` is 0 whatever its type, and a list is never changed once made.
"""
