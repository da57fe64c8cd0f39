import type { Context, MiddlewareHandler } from "hono";
import { validator } from "hono/validator";
import { z } from "zod";
import { type Genre, genreNamed } from "../labels/genres.ts";
import { refuse } from "./failure.ts";
import type { Visit } from "./guard.ts";

/** Checks a request's query or body, and tells the client's types what it must hold. */
export function taking<Part extends "query" | "json", Shape extends z.ZodRawShape>(
  part: Part,
  shape: Shape,
): MiddlewareHandler<
  Visit,
  string,
  { in: Record<Part, z.input<z.ZodObject<Shape>>>; out: Record<Part, z.output<z.ZodObject<Shape>>> }
> {
  const schema = z.object(shape);
  return validator(part, (value) => {
    const { data, error } = schema.safeParse(value);
    return error
      ? refuse(
          400,
          z
            .prettifyError(error)
            .replace(/✖ /g, "")
            .replace(/\n\s+→/g, ""),
        )
      : data;
  }) as never;
}

export const text = z.string().max(4000);
export const count = z.coerce.number<number>().int().min(0);
export const patterns = z.array(text).max(500);

/** The genre that the query's `genre` names. Every route that works in a genre takes it there. */
export function genreOf(context: Context<Visit>): Genre {
  return genreNamed(context.var.bench.project, context.req.query("genre") ?? "");
}

export const inGenre = { genre: text };
