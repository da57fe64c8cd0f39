/** How the Internet Archive's names for a book's OCR end, best first: those with pages before those without. */
export const DERIVED_TEXTS = ["_djvu.xml", "_hocr.html", "_abbyy.gz", "_djvu.txt"];
