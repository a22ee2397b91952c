"""An HTML table as a plain grid, since pandoc knows one row of headings and no merged cells."""

from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag

_WIDEST_SPAN = 100


@dataclass(frozen=True)
class Cell:
    tag: Tag
    row: int
    column: int
    rows: int
    columns: int


class Grid:
    def __init__(self, markup: str) -> None:
        soup = BeautifulSoup(markup, "lxml")  # which knows that </td> may be left out
        lines = [row for row in soup.select("tr:not(table table *)") if row.find(["td", "th"])]
        self.heading_rows = sum(row.find_parent("thead") is not None for row in lines)
        self.cells: list[Cell] = []
        taken: set[tuple[int, int]] = set()
        for row, line in enumerate(lines):
            column = 0
            for tag in line.select(":scope > :is(td, th)"):
                while (row, column) in taken:
                    column += 1
                rows, columns = min(_span(tag, "rowspan"), len(lines) - row), _span(tag, "colspan")
                self.cells.append(Cell(tag, row, column, rows, columns))
                taken |= {(row + r, column + c) for r in range(rows) for c in range(columns)}
        self.rows, self.columns = len(lines), 1 + max((c for _, c in taken), default=0)

    def html(self) -> str:
        """With every place filled, and the headings in bold."""
        places = [[""] * self.columns for _ in range(self.rows)]
        for cell in self.cells:
            content = cell.tag.decode_contents()
            places[cell.row][cell.column] = (
                f"<b>{content}</b>" if cell.tag.name == "th" else content
            )
        rows = ("".join(f"<td>{content}</td>" for content in row) for row in places)
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _span(cell: Tag, name: str) -> int:
    value = str(cell.get(name, ""))
    return min(max(int(value), 1), _WIDEST_SPAN) if value.isdecimal() else 1
