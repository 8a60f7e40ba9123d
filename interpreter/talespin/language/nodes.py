"""The syntax tree, under one name. Every node knows where it was written."""

from talespin.language.nodes_declarations import *  # noqa: F403
from talespin.language.nodes_expressions import *  # noqa: F403
from talespin.language.nodes_statements import *  # noqa: F403
