"""Compiles a layout's values as Jinja and works them out, counting every step.

Only the project's own text is ever compiled; cells are passed in as data.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from jinja2 import (
    Environment,
    StrictUndefined,
    Template,
    TemplateSyntaxError,
    Undefined,
    UndefinedError,
    nodes,
    pass_context,
)
from jinja2.parser import Parser
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from generator.errors import PrintplayError
from generator.messages import Message, nearest
from generator.projects.expressions import operations
from generator.projects.expressions.chance import Chance
from generator.projects.expressions.operations import BY_CHANCE, FILTERS, FUNCTIONS, LARGEST_NUMBER, TESTS
from generator.projects.expressions.values import (
    MadeText,
    PastTheEnd,
    TextValue,
    as_number,
    as_printed,
    as_text,
    is_key,
    set_apart,
    with_digits,
    with_latin_words,
    with_plain_names,
)
from generator.projects.translated import has_words
from generator.read.markdown.model import NOTHING

#: A step is one term worked out, one item of a list, or this many characters made.
_CHARACTERS_A_STEP, _STEPS_TO_COMPILE_A_TERM = 20, 50
#: For one value in one row, and for a whole project.
MOST_STEPS, MOST_STEPS_IN_ALL = 20_000, 10_000_000
_LOOP_NAMES = ("index", "index0", "first", "last", "length")
#: Names, numbers, operators and stretches of text, in one value.
MOST_TERMS = 500
#: Filters that are put into every template. No user can type these names.
_PRINT, _WORDS, _JOIN, _LOOP, _CALL = "<print>", "<words>", "<join>", "<loop>", "<call>"
_KEEP, _AS_TYPED, _AS_CELL = "<keep>", "<as typed>", "<as cell>"
_SPELLING = {_PRINT, _JOIN, "join", "upper", "lower", "title", "capitalize", "trim", "string", "replace"}
#: The functions, each with a call as it should be.
_EXAMPLES = {
    **{"range": "range(1, 7)", "shuffle": "shuffle([1, 2, 3])", "pick": "pick([1, 2, 3])", "roll": "roll(6)"},
    **{"count": "count('M')", "connected": "connected('.')", "apart": "apart('W')"},
    "steps": "steps('S', 'E', '.')",
}
#: A condition gives `1` or nothing. A value keeps its type, so it may be a list. Neither needs braces.
Form = Literal["text", "condition", "value"]
_ALLOWED = (
    *(nodes.Output, nodes.TemplateData, nodes.If, nodes.For, nodes.CondExpr),
    *(nodes.Name, nodes.Const, nodes.List, nodes.Tuple, nodes.Dict, nodes.Pair),
    *(nodes.Getitem, nodes.Getattr, nodes.Slice, nodes.Filter, nodes.Test, nodes.Call),
    *(nodes.BinExpr, nodes.UnaryExpr, nodes.Concat, nodes.Compare, nodes.Operand),
)


class Expression(NamedTuple):
    template: Template
    terms: int
    #: As typed, in order.
    names: tuple[str, ...]
    #: Those of `names` that need not exist: a loop's own, and any before `default` or `is defined`.
    optional: frozenset[str]
    #: What it asks `row` for by name.
    headers: tuple[str, ...]
    loop_names: frozenset[str]
    #: Whether it can print words of its own, which a translator must see.
    has_words: bool
    #: Whether it is one name in braces and no more, as most are.
    is_name: bool
    #: The functions that it calls.
    calls: frozenset[str]
    #: Each name that it compares with a fixed word or number, and that.
    compared: tuple[tuple[str, str | float], ...]
    #: The same, of `'word' in name`.
    searched: tuple[tuple[str, str], ...]

    @property
    def is_random(self) -> bool:
        return not self.calls.isdisjoint(BY_CHANCE)


class TooMuchWork(PrintplayError):
    """The value is not tried on any other row."""


class Cells(NamedTuple):
    """What `row` is in an expression."""

    under: Callable[[str], object]


def has_expression(text: str) -> bool:
    return "{{" in text or "{%" in text


def is_one_expression(text: str) -> bool:
    """Whether it is all in one pair of braces."""
    text = text.strip()
    return text.startswith("{{") and text.endswith("}}") and "{{" not in text[2:]


class Sandbox(ImmutableSandboxedEnvironment):
    """One for a project, since it counts the work of all its values."""

    intercepted_binops = operations.OPERATORS
    intercepted_unops = frozenset("+-")

    def __init__(self) -> None:
        # No comments, since `{#` is more likely a slip for an icon or a colour, and would swallow text.
        super().__init__(undefined=StrictUndefined, optimized=False, comment_start_string="\0")
        own: dict[str, Callable[..., Any]] = {
            _PRINT: self._print,
            _WORDS: self._words,
            _JOIN: lambda values: operations.join(values, markup_of=self._text),
            _LOOP: self._loop,
            _CALL: self._call,
            _KEEP: self._keep,
            _AS_TYPED: self._as_typed,
            _AS_CELL: TextValue,
        }
        self.filters = {
            name: self._counted(name, work) for name, work in {**operations.FILTERS, **own}.items()
        }
        self.tests, self.globals = dict(operations.TESTS), {}
        self._compiled: dict[tuple[str, Form], Expression] = {}
        self._left_in_all = MOST_STEPS_IN_ALL
        self._left = self._steps_a_turn = 0
        self._digits: str | None = None
        self._kept: list[object] = []
        #: What the last expression put into its text, as against what it compared or looked up.
        self.spelt: list[object] = []
        self._chance: Sequence[str | int] = ()
        self._functions = FUNCTIONS
        #: How often each call of chance has been made, by its place in the expression.
        self._draws = Counter[int]()
        self._past_the_end: list[tuple[PastTheEnd, int, int]] = []

    @property
    def is_spent(self) -> bool:
        return self._left_in_all < 0

    @property
    def missed(self) -> Message | None:
        """If the last expression used a place past the end of a list."""
        for value, index, length in self._past_the_end:
            if not value.is_tested:
                return Message("project.past_the_end", index=index, count=length)
        return None

    def expression(self, text: str, form: Form = "text") -> Expression:
        if (text, form) not in self._compiled:
            self.charge(0)
            self._compiled[text, form] = expression = _compile(self, text, form)
            self._left_in_all -= expression.terms * _STEPS_TO_COMPILE_A_TERM
        return self._compiled[text, form]

    def compared_with(self, name: str | None = None) -> list[str]:
        """The words that the project's expressions compare that name with, or any name."""
        pairs = (pair for one in self._compiled.values() for pair in one.compared)
        return [word for own, word in pairs if isinstance(word, str) and name in (None, own)]

    def charge(self, steps: int) -> None:
        """Starts a new piece of work, which takes at least this many steps."""
        self._left = MOST_STEPS
        self.spend(steps)

    def work_out(
        self,
        expression: Expression,
        names: dict[str, object],
        digits: str | None = None,
        chance: Sequence[str | int] = (),
        functions: Mapping[str, Callable[..., object]] = FUNCTIONS,
    ) -> object:
        """With `digits`, the result is text to be printed in a language that has those.

        `chance` is all that its rolls follow from, but for their places in it.
        """
        self._steps_a_turn, self._digits = expression.terms, digits
        self._chance, self._functions, self._kept, self._past_the_end = chance, functions, [], []
        self._draws, self.spelt = Counter(), [*names.values()] if expression.is_name else []
        self.charge(expression.terms)
        template = expression.template
        try:
            if expression.is_name and names:
                text = self._print(*names.values())
            else:
                text = "".join(template.root_render_func(template.new_context(names, shared=True)))
                text = with_latin_words(text) if digits and not digits.isascii() else text
        except UndefinedError as error:
            raise PrintplayError("project.no_value", detail=error.message) from None
        except (TypeError, ValueError, OverflowError) as error:
            raise PrintplayError("project.wrong_values", detail=str(error).rpartition(") ")[2]) from None
        operations.check_length(len(text))
        return self._kept[0] if self._kept else with_plain_names(text).strip()

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        return self._paid(operations.calculate(operator, left, right))

    def call_unop(self, context: Context, operator: str, arg: Any) -> Any:
        return operations.calculate(operator, 0, arg)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, LoopContext) and attribute in _LOOP_NAMES:
            return getattr(obj, attribute)
        if isinstance(obj, Cells | dict):
            return self.getitem(obj, attribute)
        raise PrintplayError("project.no_attributes", name=attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        """Never an attribute, which Jinja would fall back on, whatever a cell says."""
        if isinstance(obj, Cells):
            return obj.under(as_text(argument))
        if isinstance(obj, Mapping):
            for key, value in obj.items():
                if is_key(argument, key):
                    return value
            # `default` can stand in for what a table of choices lacks. Any other use of it is a mistake.
            word = as_text(argument)[:40]
            wrong = PrintplayError("project.unlisted", value=word, choices=list(map(as_text, obj)))
            return StrictUndefined("unlisted", exc=lambda _: wrong)  # type: ignore[arg-type]
        items = operations.sequence_of(obj)
        # A typed `[-1]` is the last. A sum that falls below 0 has missed the list.
        index, lowest = int(as_number(argument)), -len(items) if type(argument) is int else 0
        if lowest <= index < len(items):
            return items[index]
        self._past_the_end.append((nothing := PastTheEnd(""), index, len(items)))
        return nothing

    def spend(self, steps: int) -> None:
        self._left -= steps
        self._left_in_all -= min(steps, MOST_STEPS)
        if self._left < 0:
            raise TooMuchWork("project.too_much_work", limit=MOST_STEPS)
        if self.is_spent:
            raise TooMuchWork("project.too_much_work_in_all", limit=MOST_STEPS_IN_ALL)

    def _paid(self, value: object) -> object:
        if isinstance(value, str):
            self.spend(len(value) // _CHARACTERS_A_STEP)
        elif isinstance(value, list | tuple):
            self.spend(len(value))
        return value

    def _counted(self, name: str, work: Callable[..., Any]) -> Callable[..., Any]:
        # Jinja would call a filter of constants while it compiles, unless the filter takes the context.
        @pass_context
        def counted(_: Context, value: object, *arguments: object) -> object:
            if name in _SPELLING:
                self.spelt += value if isinstance(value, list | tuple) else [value]
            return self._paid(work(self._paid(value), *arguments))

        return counted

    def _text(self, value: object) -> str:
        return as_text(value) if self._digits is None else as_printed(value, self._digits)

    def _print(self, value: object) -> str:
        if isinstance(value, TextValue) and not isinstance(value, MadeText) and self._digits is not None:
            return set_apart(value, self._digits) or NOTHING
        return self._text(value) or ("" if self._digits is None else NOTHING)

    def _words(self, text: str) -> str:
        return text if self._digits is None else with_digits(text, self._digits)

    def _loop(self, value: object) -> Sequence[object]:
        items = operations.items_of(value)
        self.spend(len(items) * self._steps_a_turn)
        return items

    def _call(self, arguments: Sequence[object], name: str, place: int) -> object:
        if name not in BY_CHANCE and name not in self._functions:
            raise PrintplayError("project.only_in_requirements", name=name)
        if name in BY_CHANCE and not self._chance:
            raise PrintplayError("project.no_chance_here", name=name)
        try:
            if name in self._functions:
                return self._functions[name](*arguments)
            self._draws[place] += 1
            return BY_CHANCE[name](Chance(*self._chance, place, self._draws[place]), *arguments)
        except TypeError:
            raise PrintplayError("project.wrong_call", name=name, example=_EXAMPLES[name]) from None

    def _keep(self, value: object) -> str:
        self.spend(operations.size_of(value))
        self._kept.append("" if isinstance(value, Undefined) else value)
        return ""

    def _as_typed(self, value: object) -> object:
        """`No` is false, and yet `answer or 'none'` prints it."""
        return str(value) if self._digits is not None and type(value) is TextValue and len(value) else value


def _compile(environment: Environment, text: str, form: Form) -> Expression:
    text = re.sub(r"\{\{-(?=\S)", "{{ -", text)  # Jinja would take the minus of `{{-cost}}` to trim spaces.
    try:
        tree = environment.parse(text) if form == "text" else _bare(environment, text, form)
        terms = list(tree.find_all(nodes.Node))
    except TemplateSyntaxError as error:
        raise _syntax_error(text, error.message or "") from None
    except (RecursionError, ValueError):
        raise PrintplayError("project.too_complex", limit=MOST_TERMS) from None
    if len(terms) > MOST_TERMS:
        raise PrintplayError("project.too_complex", limit=MOST_TERMS)
    for term in terms:
        _check(term)
    for term in reversed(terms):
        _complete(term)
    optional, headers = frozenset(_optional(terms)), tuple(_headers(terms))
    loop_names = frozenset(["loop", *(n.name for n in tree.find_all(nodes.Name) if n.ctx == "store")])
    is_worded, compared = any(map(has_words, _printed(tree))), tuple(_compared(tree))
    searched = tuple(_searched(tree))
    calls = frozenset(call.node.name for call in tree.find_all(nodes.Call))  # type: ignore[attr-defined]
    is_name = form == "text" and list(map(type, terms)) == [nodes.Output, nodes.Name]
    for choice in list(_fallbacks(tree)):
        choice.left = _through(_AS_TYPED, choice.left)
    tree = (
        _Counting(_KEEP if form == "value" else _PRINT).visit(tree).set_lineno(1).set_environment(environment)
    )
    names = tuple(dict.fromkeys(name.name for name in tree.find_all(nodes.Name)))
    try:
        template = environment.from_string(tree)
    except (SyntaxError, RecursionError, MemoryError):  # Python's own limits on nesting
        raise PrintplayError("project.too_complex", limit=MOST_TERMS) from None
    return Expression(
        template,
        len(terms),
        names,
        optional,
        headers,
        loop_names,
        is_worded,
        is_name,
        calls,
        compared,
        searched,
    )


def _bare(environment: Environment, text: str, form: Form) -> nodes.Template:
    text = text.strip()[2:-2] if is_one_expression(text) else text.strip()
    if "{{" in text:
        raise PrintplayError("project.braces_in_condition")
    parser = Parser(environment, text, state="variable")
    test = parser.parse_expression()
    if not parser.stream.eos:
        raise TemplateSyntaxError(f"unexpected {parser.stream.current.value!r}", 1)
    if form == "value":
        return nodes.Template([nodes.Output([test])])
    return nodes.Template([nodes.If(test, [nodes.Output([nodes.TemplateData("1")])], [], [])])


def _syntax_error(text: str, detail: str) -> PrintplayError:
    causes = {
        "equals": "'='" in detail,
        "logic": "'&'" in detail or "'!'" in detail or "||" in text,
        "curly": any(repr(quote) in detail for quote in "“”‘’«»"),
        "three_braces": "{{{" in text,
        "unclosed": text.count("{{") > text.count("}}") or "end of template" in detail,
        "space": "expected token 'end of print statement'" in detail or detail.startswith("unexpected '"),
    }
    return PrintplayError(
        "project.syntax_" + next((name for name, holds in causes.items() if holds), "other"), detail=detail
    )


def _check(term: nodes.Node) -> None:
    if isinstance(term, nodes.Keyword):
        raise PrintplayError("project.named_value", name=term.key)
    is_odd_loop = isinstance(term, nodes.For) and (term.recursive or not isinstance(term.target, nodes.Name))
    is_odd_loop |= isinstance(term, nodes.Name) and (term.name, term.ctx) == ("loop", "store")
    if not isinstance(term, _ALLOWED) or is_odd_loop:
        raise PrintplayError("project.not_allowed")
    if isinstance(term, nodes.Call | nodes.Filter | nodes.Test) and (term.dyn_args or term.dyn_kwargs):
        raise PrintplayError("project.not_allowed")
    if isinstance(term, nodes.Call) and not (
        isinstance(term.node, nodes.Name) and term.node.name in _EXAMPLES
    ):
        name = getattr(term.node, "attr", None) or getattr(term.node, "name", "")
        raise PrintplayError("project.no_calls", name=name, hint=nearest(name, [*FILTERS, *_EXAMPLES]))
    if isinstance(term, nodes.Filter) and term.name not in FILTERS:
        raise PrintplayError("project.unknown_filter", name=term.name, hint=nearest(term.name, FILTERS))
    if isinstance(term, nodes.Test) and term.name not in TESTS:
        raise PrintplayError("project.unknown_test", name=term.name, choices=list(TESTS))
    if isinstance(term, nodes.Const) and isinstance(term.value, int | float) and term.value >= LARGEST_NUMBER:
        raise PrintplayError("project.number_too_large")


def _complete(term: nodes.Node) -> None:
    """People write `type == 'Beast' or 'Event'` for either, and the same with `!=` for neither."""
    if isinstance(term, nodes.Or | nodes.And) and isinstance(term.right, nodes.Const):
        last = term.left.right if isinstance(term.left, nodes.Or | nodes.And) else term.left
        if isinstance(last, nodes.Compare) and isinstance(last.expr, nodes.Name):
            if (sign := last.ops[0].op) == "ne":
                term.__class__ = nodes.And
            if sign == ("eq" if isinstance(term, nodes.Or) else "ne"):
                term.right = nodes.Compare(last.expr, [nodes.Operand(sign, term.right)])


def _compared(tree: nodes.Node) -> Iterator[tuple[str, str | float]]:
    for term in tree.find_all(nodes.Compare):
        if isinstance(term.expr, nodes.Name):
            is_search = term.ops[0].op in ("in", "notin")
            others = getattr(term.ops[0].expr, "items", []) if is_search else [term.ops[0].expr]
            yield from ((term.expr.name, one.value) for one in others if isinstance(one, nodes.Const))


def _searched(tree: nodes.Node) -> Iterator[tuple[str, str]]:
    for term in tree.find_all(nodes.Compare):
        if isinstance(term.expr, nodes.Const) and isinstance(name := term.ops[0].expr, nodes.Name):
            yield from [(name.name, str(term.expr.value))] if term.ops[0].op in ("in", "notin") else ()


def _optional(terms: list[nodes.Node]) -> Iterator[str]:
    for term in terms:
        if isinstance(term, nodes.For) and isinstance(term.target, nodes.Name):
            yield from (term.target.name, "loop")
        if isinstance(term, nodes.Filter | nodes.Test) and term.name in ("default", "defined"):
            yield from [term.node.name] if isinstance(term.node, nodes.Name) else []


def _headers(terms: list[nodes.Node]) -> Iterator[str]:
    for term in terms:
        if isinstance(term, nodes.Getitem | nodes.Getattr) and getattr(term.node, "name", "") == "row":
            if isinstance(term, nodes.Getattr):
                yield term.attr
            elif isinstance(term.arg, nodes.Const):
                yield str(term.arg.value)


def _printed(node: nodes.Node) -> Iterator[str]:
    """Its fixed text, without what it only compares, looks up or takes for an icon's name."""
    if isinstance(node, nodes.TemplateData):
        yield node.data
    elif isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, nodes.Filter) and node.name == "icon"):
        for child in node.iter_child_nodes(exclude=("test", "arg", "key", "ops")):
            yield from _printed(child)


def _fallbacks(node: nodes.Node) -> Iterator[nodes.Or]:
    """Each `or` that chooses what to print, and is no part of a test."""
    if isinstance(node, nodes.Or) and not isinstance(node.left, nodes.And):
        yield node
    if not isinstance(node, nodes.Not | nodes.And | nodes.Compare):
        for child in node.iter_child_nodes(exclude=("test",)):
            yield from _fallbacks(child)


def _through(name: str, node: nodes.Node, *constants: object) -> nodes.Filter:
    return nodes.Filter(node, name, list(map(nodes.Const, constants)), [], None, None)


class _Counting(NodeTransformer):
    """Sends what Jinja would do by itself through filters that count the work."""

    def __init__(self, output: str) -> None:
        self._output, self._chances = output, 0

    def generic_visit(self, node: nodes.Node, *args: object, **kwargs: object) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.Output):
            node.nodes = [
                _through(_WORDS if isinstance(n, nodes.TemplateData) else self._output, n) for n in node.nodes
            ]
        elif isinstance(node, nodes.If) and not node.else_ and self._output == _PRINT:
            # A block that is skipped leaves no gap, as an empty cell leaves none.
            node.else_ = [nodes.Output([_through(_PRINT, nodes.Const(""))])]
        elif isinstance(node, nodes.For):
            node.iter = _through(_LOOP, node.iter)
        elif isinstance(node, nodes.Getitem) and isinstance(minus := node.arg, nodes.Neg):
            if isinstance(minus.node, nodes.Const) and type(minus.node.value) is int:
                node.arg = nodes.Const(-minus.node.value)
        elif isinstance(node, nodes.Operand) and isinstance(getattr(node.expr, "value", None), str):
            node.expr = _through(_AS_CELL, node.expr) if node.op in ("in", "notin") else node.expr
        elif isinstance(node, nodes.Mul | nodes.Div | nodes.Add | nodes.Sub):
            # Jinja would round only the 1.5 of `price * 1.5 | round`.
            outer = inner = node.right
            while isinstance(inner, nodes.Filter) and inner.name in ("round", "int", "abs") and inner.node:
                if isinstance(inner.node, nodes.Const):
                    node.right, inner.node = inner.node, node
                    return outer
                inner = inner.node
        elif isinstance(node, nodes.Concat):
            return _through(_JOIN, nodes.List(node.nodes))
        elif isinstance(node, nodes.Call):
            assert isinstance(node.node, nodes.Name)
            self._chances += node.node.name in BY_CHANCE
            return _through(_CALL, nodes.List(node.args), node.node.name, self._chances)
        return node
