"""The game-independent machine that compiled scripts run on.

A `Program` is the immutable result of compiling; a `State` is one game of it, as flat data.
Turns, priority windows and the effect stack are written in the language itself, in `core.tale`.

Only the kernel and generated code touch a state's slots and frames. Other code uses the public
members of `State`, reads `state.program`, and calls these:

- `api` to read a state, take a step, or arrange a position;
- `search` for what a bot needs in order to look ahead;
- `tasks` to carry out a plugin's steps;
- `narration` to put a value into words, and `decisions` to find the choice that a text means.

The other modules are the operations that generated code calls, each taking the state first.

At run time every script value is plain data. Cards, seats and zones are small integers, enum
members are their names, `none` is 0 whatever its type, and a list is never changed once made.
"""
