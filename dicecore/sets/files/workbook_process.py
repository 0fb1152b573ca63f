"""A script that reads a workbook from its input, and writes a line of JSON for each sheet.

It imports nothing of dicecore, so that it starts quickly. It exits with 2 past the limit of cells.
"""

import json
import sys

import fastexcel


def main(cells_left: int) -> None:
    book = fastexcel.read_excel(sys.stdin.buffer.read())
    for title in book.sheet_names:
        cells_left -= 100  # a sheet costs something, even if empty
        sheet = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
        rows: list[list[str | None]] = []
        if sheet.visible == "visible" and sheet.width:
            margin = sheet.selected_columns[0].absolute_index
            cells_left -= sheet.total_height * (margin + sheet.width)
            if cells_left < 0:
                sys.exit(2)
            cells, errors = sheet.to_arrow_with_errors()
            rows = [[None] * margin + list(row.values()) for row in cells.to_pylist()]
            for error in errors.errors if errors else ():  # else it would pass for an empty cell
                row, column = error.offset_position
                rows[row][margin + column] = "#ERROR"
        print(json.dumps([title, sheet.visible != "visible", rows]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
