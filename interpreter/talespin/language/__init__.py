"""The `.tale` language, from text to a `Program` that the kernel runs. It knows no game.

The passes, in order (`compiler` drives them):

  parser, tree_builder    text to the syntax tree of `nodes`
  overlays                layers of declarations to one definition of each name
  declarations, cards     definitions to typed `symbols`
  expressions, statements, rules, routines
                          check names and types, and lower to the intermediate form of `ir`
  linker                  weave each action's and value's listeners into it
  codegen                 intermediate form to resumable Python functions
"""
