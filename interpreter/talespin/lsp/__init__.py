"""The language server. Only `server` needs pygls; the rest counts lines and columns from 1.

workspace     the open files, and what checking each one finds
lookup        what the word under the cursor means, and where it is defined
completion    what may be written at the cursor
descriptions  a meaning, put into words
"""
