import { GleanerError } from "../../basics/errors.ts";
import { didYouMean } from "../../basics/wording.ts";
import { plainHeading, recogniseColumns } from "./columns.ts";

const words = (list: string): string[] => list.split(/\s+/);

const CATALOGUE_HEADINGS = {
  id: words(`filename file dateiname datei id itemid bookid textid documentid docid volumeid htid identifier
    identifikator kennung barcode barcodes strichcode tcp gutenbergid recordid mmsid systemnummer systemnumber datensatznummer
    idn ppn lccn controlnumber recordnumber key nummer number nr no shelfmark callnumber signatur`),
  title:
    words(`title titel haupttitel maintitle hauptsachtitel sachtitel fulltitle booktitle buchtitel titles shorttitle
    kurztitel werktitel uniformtitle einheitstitel`),
  author: words(`author authors autor autorin autoren autorinnen verfasser verfasserin verfasserinnen creator creators
    urheber urheberin mainauthor authorname writer`),
  year: words(`year jahr erscheinungsjahrnormiert erscheinungsjahrsortierform erscheinungsjahr publicationyear
    yearofpublication pubyear druckjahr publicationdate dateofpublication pubdate dateissued erscheinungsdatum date datum
    issued published erschienen datierung imprintdate`),
  language: words("language languages sprache sprachen lang languagecode sprachcode"),
  subjects: words(`subjects subject subjectheadings subjectheading schlagworte schlagwort schlagworter keywords keyword
    terms topics topic stichworte stichworter themen thema sachgebiet artdesinhalts`),
  link: words("link url permalink volltext fulltext digitalisat uri purl handle urn doi"),
};

export type CatalogueColumn = keyof typeof CATALOGUE_HEADINGS;

/** Headings that the user chose, in place of those that Gleaner would recognise. */
export type ColumnNames = Partial<Record<CatalogueColumn, string>>;

export function knownHeadings(named: ColumnNames): string[] {
  const chosen = Object.values(named).flatMap((name) => (name ? plainHeading(name) : []));
  return [...Object.values(CATALOGUE_HEADINGS).flat(), ...chosen];
}

export function catalogueColumns(header: readonly string[], named: ColumnNames): Record<CatalogueColumn, number[]> {
  const columns = recogniseColumns(header, CATALOGUE_HEADINGS);
  for (const [meaning, name] of Object.entries(named)) {
    if (!name) continue;
    const { chosen } = recogniseColumns(header, { chosen: [plainHeading(name)] });
    if (chosen.length === 0) {
      throw new GleanerError(
        `it has no column "${name}".${didYouMean(name, header)} Its columns are: ${header.join(", ")}`,
      );
    }
    columns[meaning as CatalogueColumn] = chosen.slice(0, 1);
  }
  return columns;
}
