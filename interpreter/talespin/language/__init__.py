"""The `.tale` language, from text to a `Program` that the kernel runs. It knows no game.

The passes, in order (`compiler` drives them):

  parser, tree_builder    text to the syntax tree of `nodes`
  overlays                layers of declarations to one definition of each name
  declarations, cards     definitions to typed `symbols`
  expressions, statements, rules, routines
                          check names and types, and lower to the intermediate form of `ir`
  linker                  weave each action's and value's listeners into it
  codegen                 intermediate form to resumable Python functions

A new statement is usually a verb, which is one function in `verbs`. One with a syntax of its own
takes a rule in `tale.lark`, a node in `nodes_statements`, a method of the rule's name in
`tree_builder`, a case in `statements`, and its first word in `words`.
"""
