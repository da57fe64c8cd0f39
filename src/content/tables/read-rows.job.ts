import { fileProblem } from "../../sources/open-file.ts";
import { type CountedDocument, countDocument } from "../count-document.ts";
import type { FileToRead } from "../read-files.job.ts";
import { openTable } from "./open-table.ts";
import type { TableAccess } from "./table-access.ts";

/** The rows of a table of texts from `first` up to `end`. */
export interface RowsToRead {
  file: FileToRead & { table: TableAccess };
  first: number;
  end: number;
}

export interface ReadRows {
  documents: CountedDocument[];
  faults: string[];
}

export default async function readRows({ file, first, end }: RowsToRead): Promise<ReadRows> {
  const read: ReadRows = { documents: [], faults: [] };
  const onFault = (cause: string): void => void read.faults.push(cause);
  try {
    for (
      let row = first, table = first < end && (await openTable(file.location, file.table));
      table && row < end;
      row++
    ) {
      const document = table.document(row, onFault);
      if (document) read.documents.push(await countDocument(document, file));
    }
  } catch (error) {
    onFault(`from row ${first + read.documents.length + 1}: ${fileProblem(error)}`);
  }
  return read;
}
