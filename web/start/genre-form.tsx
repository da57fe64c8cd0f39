import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { PRESETS } from "../../src/labels/genre-kinds.ts";
import type { Genre } from "../../src/labels/genres.ts";
import { answer, api } from "../api/client.ts";
import { queries } from "../api/queries.ts";
import { useApp } from "../frame/app-context.ts";
import { addressOf, go } from "../frame/route.tsx";
import { Choice, Field, Form } from "../parts/form.tsx";
import { joinPatterns, splitPatterns } from "../parts/patterns.ts";
import { Problem } from "../parts/states.tsx";

const STARTS = {
  text: "My own genre, judged by the text of books",
  image: "My own genre, judged by the look of pages",
  "travel-en": "Travel writing in English",
  "travel-de": "Travel writing in German",
  verse: "Verse on newspaper pages",
};

/** Defines a genre, or with `genre` changes one. */
export function GenreForm({ genre, onSaved }: { genre?: Genre; onSaved?: () => void }): ReactNode {
  const { items, withoutText, pages } = useApp().session;
  const [start, setStart] = useState(withoutText === items && pages > 0 ? "verse" : "text");
  const preset = start in PRESETS ? start : undefined;
  const given = genre ?? PRESETS[start];
  const byImage = (given?.judgedBy ?? start) === "image";
  const save = useMutation({
    async mutationFn({ name, definition, patterns = "" }: Record<string, string>): Promise<void> {
      const json = { definition, patterns: splitPatterns(patterns) };
      const saved = await answer(
        genre
          ? api.genres.$put({ query: { genre: genre.name }, json })
          : api.genres.$post({ json: { ...json, name, preset, byImage } }),
      );
      await queries.invalidateQueries({ queryKey: ["collection"] });
      onSaved?.();
      if (!genre) go(addressOf("review", { genre: saved.name }));
    },
  });
  return (
    <Form onSubmit={save.mutate}>
      {!genre && <Choice label="Start from" value={start} onChange={setStart} options={STARTS} />}
      <div className="stack" key={start}>
        {!genre && (
          <Field label="Name">
            <input name="name" defaultValue={preset?.split("-")[0]} required maxLength={100} autoComplete="off" />
          </Field>
        )}
        <Field label="Definition" hint="What counts, and what does not. Everyone who judges has it before them.">
          <textarea name="definition" rows={4} defaultValue={given?.definition} />
        </Field>
        {!byImage && (
          <Field
            label="Words to search the catalogue for"
            hint="They find your first examples. * stands for any letters, as in voyag*."
          >
            <textarea name="patterns" rows={2} spellCheck={false} defaultValue={joinPatterns(given?.patterns ?? [])} />
          </Field>
        )}
      </div>
      <Problem of={save.error} />
      <div className="actions">
        <button type="submit" className="primary">
          {genre ? "Save" : "Add the genre"}
        </button>
      </div>
    </Form>
  );
}
