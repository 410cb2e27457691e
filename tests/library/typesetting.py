"""PDFs whose every line is placed by the test, in any order of drawing."""

from itertools import accumulate

from reportlab.pdfgen.canvas import Canvas

from tests.library.making import FONT

TOP, LEFT, SIZE, LEADING = 760, 60, 12, 16


def drawn(path, *pages, **options):
    """A page is a list of (x, y, text), and of functions that draw on the canvas."""
    canvas = Canvas(str(path), **options)
    for page in pages:
        canvas.setFont(FONT, SIZE)
        for item in page:
            item(canvas) if callable(item) else canvas.drawString(*item)
        canvas.showPage()
    canvas.save()
    return path


def rule(*ends):
    return lambda canvas: canvas.line(*ends)


def wrapped(text, width):
    return [part[at : at + width] for part in text.split("\n") for at in range(0, len(part), width)]


def table(rows, widths, top=TOP, *, order="cell", level="top", align="left", padding=8, gutter=24, rules=""):
    """What draws the table, and the height below it. `widths` are in characters; `rules` has h, v or neither."""
    lefts = list(accumulate((SIZE * width + gutter for width in widths), initial=LEFT))
    pieces, tops = [], [top]
    for row in rows:
        cells = [wrapped(cell, width) for cell, width in zip(row, widths, strict=True)]
        height = max(map(len, cells))
        for left, width, lines in zip(lefts, widths, cells, strict=False):
            drop = (height - len(lines)) * {"top": 0, "middle": 0.5, "bottom": 1}[level]
            for at, line in enumerate(lines):
                shift = (width - len(line)) * SIZE * {"left": 0, "centre": 0.5, "right": 1}[align]
                y = tops[-1] - padding / 2 - SIZE - LEADING * (drop + at)
                pieces.append((left, (left + gutter / 2 + shift, y, line)))
        tops.append(tops[-1] - LEADING * height - padding)
    keys = {"cell": lambda _: 0, "line": lambda piece: -piece[1][1], "column": lambda piece: piece[0]}
    items = [piece for _, piece in sorted(pieces, key=keys[order])]
    items += [rule(lefts[0], y, lefts[-1], y) for y in (tops if "h" in rules else (tops[0], tops[1], tops[-1]))]
    items += [rule(x, tops[0], x, tops[-1]) for x in lefts if "v" in rules]
    return items, tops[-1] - 24


def worded(rows):
    header, *body = rows
    return "\n".join(
        "；".join(f"{name}：{cell}" for name, cell in zip(header, row, strict=True) if cell) for row in body
    )
