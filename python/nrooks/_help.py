"""Keeps the output of `help` readable."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])


def short_signature(function: _Function) -> _Function:
    """Makes `help` and Jupyter show the parameters of `function` without their types.

    The types of twenty parameters would fill a screen, and the docstring says in words what each
    takes. Type checkers and `typing.get_type_hints` still see the annotations.
    """
    typed = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in typed.parameters.values()]
    vars(function)["__signature__"] = inspect.Signature(parameters)
    return function
