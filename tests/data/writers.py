"""Workbooks written by libraries other than the one that reads them.

Each takes rows by sheet name, and `stray`, the row and column of one more cell, counted from 1.
"""

import io
from datetime import date


def xlsx(sheets, stray=None):
    import openpyxl

    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if stray:
            sheet.cell(*stray, "stray")
    return saved(workbook)


def xls(sheets, stray=None):
    import xlwt

    workbook = xlwt.Workbook()
    as_date = xlwt.easyxf(num_format_str="DD/MM/YYYY")
    for name, rows in sheets.items():
        sheet = workbook.add_sheet(name)
        for line, row in enumerate(rows):
            for place, value in enumerate(row):
                sheet.write(line, place, value, *([as_date] if isinstance(value, date) else []))
        if stray:
            sheet.write(stray[0] - 1, stray[1] - 1, "stray")
    return saved(workbook)


def ods(sheets, stray=None):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow

    def add_row(sheet, cells, repeats=1):
        sheet.addElement(row := TableRow(numberrowsrepeated=repeats))
        for cell in cells:
            row.addElement(cell)

    workbook = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        workbook.spreadsheet.addElement(sheet := Table(name=name))
        for row in rows:
            add_row(sheet, map(_ods_cell, row or [None]))
        # LibreOffice pads a sheet that has formatting to its full size.
        height, width = stray or (1_048_576, 16_384)
        add_row(sheet, [TableCell(numbercolumnsrepeated=width)], height - len(rows) - 1)
        if stray:
            add_row(sheet, [TableCell(numbercolumnsrepeated=width - 1), _ods_cell("stray")])
    return saved(workbook)


def _ods_cell(value):
    from odf.table import TableCell
    from odf.text import P

    match value:
        case None:
            return TableCell()
        case bool():
            return TableCell(valuetype="boolean", booleanvalue=value)
        case date():
            return TableCell(valuetype="date", datevalue=value.isoformat())
        case str():
            cell = TableCell(valuetype="string")
            cell.addElement(P(text=value))
            return cell
    return TableCell(valuetype="float", value=value)


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


WORKBOOKS = {"xlsx": xlsx, "xls": xls, "ods": ods}
