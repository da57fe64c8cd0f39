import type { ReactNode } from "react";

interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  /** Each heading with what stands under it. The first column names the row; the others are figures. */
  columns: Record<string, (row: Row) => ReactNode>;
}

export function FigureTable<Row>({ label, rows, columns }: TableProps<Row>): ReactNode {
  return (
    <table className="figures" aria-label={label}>
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={JSON.stringify(row)}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td key={heading}>{cell(row)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
