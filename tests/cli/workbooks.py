"""Workbooks from their XML, for what no ordinary writer produces."""

import zipfile

KIND = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def inline(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


def write_workbook(path, sheets, strings=(), name="workbook.xml"):
    """`sheets` maps a name to the XML of its rows. Style 1 is a date. Without strings, their part is only listed."""

    def links(parts):
        each = (f'<Relationship Id="{key}" Type="{KIND}/{role}" Target="{target}"/>' for key, role, target in parts)
        return f"<Relationships>{''.join(each)}</Relationships>"

    tabs = "".join(f'<sheet name="{sheet}" r:id="{sheet}"/>' for sheet in sheets)
    parts = [(sheet, "worksheet") for sheet in sheets] + [("strings", "sharedStrings"), ("styles", "styles")]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", links([("book", "officeDocument", f"xl/{name}")]))
        book.writestr(f"xl/{name}", f'<workbook xmlns:r="{KIND}"><sheets>{tabs}</sheets></workbook>')
        book.writestr(f"xl/_rels/{name}.rels", links((key, role, f"{key}.xml") for key, role in parts))
        if strings:
            book.writestr("xl/strings.xml", "<sst>" + "".join(f"<si>{text}</si>" for text in strings) + "</sst>")
        book.writestr("xl/styles.xml", '<styleSheet><cellXfs><xf/><xf numFmtId="14"/></cellXfs></styleSheet>')
        for sheet, rows in sheets.items():
            book.writestr(f"xl/{sheet}.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
