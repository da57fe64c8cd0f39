import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { counted } from "../../src/wording.ts";
import { useGenre } from "../frame/desk.ts";
import { answer, api } from "../link/client.ts";
import { Form } from "../parts/form.tsx";
import { Problem } from "../parts/states.tsx";
import { PathField } from "./path-field.tsx";

export function LabelFileForm(): ReactNode {
  const { query } = useGenre();
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: ({ path }: Record<string, string>) => answer(api["label-file"].$post({ query, json: { path } })),
  });
  return (
    <Form onSubmit={mutate}>
      <PathField
        name="path"
        label="Label file"
        required
        hint="A spreadsheet or CSV file with the columns id and label."
      />
      <Problem of={error} />
      <div className="actions">
        <button type="submit" className="primary" disabled={isPending}>
          Add the labels
        </button>
        <span role="status">
          {data &&
            `Added ${counted(data.added, "label")}${data.known > 0 ? `; the project had ${data.known} already` : ""}.`}
        </span>
      </div>
    </Form>
  );
}
