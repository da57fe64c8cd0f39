import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { whole } from "../../src/publishing/figures.ts";
import { answer, api } from "../api/client.ts";
import { useRequest } from "../api/use-request.ts";
import { useApp, useGenre } from "../frame/app-context.ts";
import { addressOf, go, Link } from "../frame/route.tsx";
import { Field } from "../parts/form.tsx";
import { Panel } from "../parts/panel.tsx";
import { Problem } from "../parts/states.tsx";

/** `canDraw` unless a sample is still being judged. */
export function StoppingPanel({ canDraw }: { canDraw: boolean }): ReactNode {
  const { query } = useGenre();
  const { isOwner } = useApp().session;
  const [typed, setTyped] = useState("90");
  const target = Number(typed) / 100;
  const isValid = target > 0 && target <= 1;
  const { data, error } = useQuery({
    queryKey: ["labels", "stopping", query, target],
    queryFn: () => answer(api.stopping.$get({ query: { ...query, target } })),
    enabled: isValid,
    placeholderData: keepPreviousData,
  });
  const draw = useRequest(
    () => answer(api.recall.$post({ query, json: { fresh: true, target } })),
    () => go(addressOf("review", { queue: "sample" })),
  );
  const advice = isValid ? data : undefined;
  return (
    <Panel title="When to stop" about="From the run of your verdicts so far, with no further reading.">
      <Field label="The recall that you want to claim, in percent">
        <input type="number" min={1} max={100} step="any" value={typed} onChange={({ target }) => setTyped(target.value)} />
      </Field>
      <Problem of={isValid ? (error ?? draw.error) : "Give a number from 1 to 100."} />
      {advice && <p className="prose">{advice.summary}</p>}
      {advice?.supported !== undefined && <small className="muted">{advice.assumption}</small>}
      {advice?.ways && (
        <div className="actions">
          <Link className="button" to={addressOf("review", { queue: "model" })}>
            Read on
          </Link>
          {isOwner && canDraw && (
            <button type="button" disabled={draw.isPending} onClick={() => draw.send()}>
              Draw a sample of {whole(advice.ways.sample)}
            </button>
          )}
        </div>
      )}
    </Panel>
  );
}
